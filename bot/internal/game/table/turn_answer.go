package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Done answers a turn with no post and no roll.
func (a Turns) Done(id int) error {
	waiting := turnDuties(a.Open)
	switch {
	case len(waiting) == 0 || a.Turn.ID != id:
		return refusal.Stale.Say("turn.over")
	case len(waiting.On(a.User.ID)) == 0:
		return refusal.Forbidden.Say("turn.not_yours", a.peopleOf(waiting))
	}
	a.Log.NoteSilently(journal.TypeTable, "turn.done", a.peopleOf(waiting.On(a.User.ID)))
	a.answer("")
	return nil
}

// answer records the actor's answer. It counts for the holder who has the given name,
// as when a GM rolls for a player, or else for all that the actor holds.
func (a Turns) answer(name string) {
	holding := holderDuties(a.Open)
	if len(holding) == 0 && a.IsGM() {
		a.Turn.GMAnswer = cmp.Or(a.Turn.GMAnswer, a.Seq)
		return
	}
	answered := holding.On(a.User.ID)
	if c := a.Cast.Named(name); c != nil && a.Controls(c) {
		if named := holding.Where(func(d Duty) bool { return d.Character == c.ID }); len(named) > 0 {
			answered = named
		}
	}
	for i, h := range a.Turn.Holders {
		if slices.Contains(answered, Duty{Task: Task{Need: NeedTurn, Character: h.Character, Item: a.Turn.ID}, User: a.playerOf(h)}) {
			a.Turn.Holders[i].Answer = a.Seq
		}
	}
}

// speakerOf reports whether an event answers a turn, and in whose name it was made.
func speakerOf(event journal.Event) (name string, answers bool) {
	switch e := event.(type) {
	case *journal.Say:
		return e.Name, e.Written.IsZero() // A message that is added may be old, or someone else's.
	case *journal.Roll:
		return e.Name, true
	case *journal.Test:
		return e.Name, true
	case *journal.Check:
		return e.Name, true
	case *journal.Screened, *journal.Adrenaline:
		return "", true
	case *journal.Note:
		return "", e.Ask != 0 && e.Type == journal.TypeNoir // a GM who asks for a roll has moved on
	}
	return "", false
}

// follow ends an action. It takes a post or a roll as an answer, closes the turn at
// its deadline, and tells the GM when it has come back to them. A scene ends the turn.
func (a Turns) follow() {
	if a.Scene.Live() {
		a.Turn = nil
	}
	if a.Turn == nil || a.before.Turn == nil || a.before.Turn.ID != a.Turn.ID {
		return
	}
	for _, event := range a.Log.Events {
		if name, answers := speakerOf(event); answers && a.User.ID != "" {
			a.answer(name)
			break
		}
	}
	vacated := a.dropPlayerless()
	back := words.Say("turn.unheld")
	if slices.ContainsFunc(a.Turn.Holders, func(h Holder) bool { return h.Answer != 0 }) {
		back = words.Say("turn.all_answered")
	}
	if a.due(a.TurnDue()) {
		var late []words.Phrase
		for _, p := range a.peopleOf(holderDuties(a.Open)) {
			late = append(late, p.Name)
		}
		back = words.Say("turn.time_up", late)
		a.Turn.Expired = true
	}
	wasHeld := vacated || len(holderDuties(a.before)) > 0
	if !wasHeld || len(holderDuties(a.Open)) > 0 {
		return
	}
	gms := turnDuties(a.Open)
	note := a.Log.Announce(journal.TypeClock, words.Sentences(back, words.If(len(gms) > 0, "turn.back", a.peopleOf(gms))))
	if len(gms) > 0 {
		note.Pings, note.Turn = without(gms.Users(), a.User.ID), a.Turn.ID
	}
}

// dropPlayerless takes out those who were still awaited and now have no player, which
// may have come about at another table. It reports whether there were any.
func (a Turns) dropPlayerless() bool {
	before := len(a.Turn.Holders)
	a.Turn.Holders = slices.DeleteFunc(a.Turn.Holders, func(h Holder) bool { return !a.Turn.Expired && h.Answer == 0 && a.playerOf(h) == "" })
	return len(a.Turn.Holders) < before
}

// keepAnswers follows an undo. It carries over from the undone turn the answers that
// the step didn't give, and gives a turn that comes back too late its time again.
func (a Turns) keepAnswers(undone *Turn, step *Step) {
	if a.Turn == nil {
		return
	}
	if undone != nil && undone.ID == a.Turn.ID {
		a.Turn.Expired, a.Turn.GMAnswer = undone.Expired, step.outlasting(undone.GMAnswer)
		for i, h := range a.Turn.Holders {
			if at := slices.IndexFunc(undone.Holders, h.is); at >= 0 {
				a.Turn.Holders[i].Answer = cmp.Or(h.Answer, step.outlasting(undone.Holders[at].Answer))
			}
		}
	}
	if a.due(a.TurnDue()) {
		a.startClock()
	}
	if len(holderDuties(a.Open)) > 0 {
		a.Turn.GMAnswer = 0
	}
}

// outlasting returns an entry of the log, or 0 if the step made it.
func (s *Step) outlasting(seq int64) int64 {
	if slices.Contains(s.Seqs, seq) {
		return 0
	}
	return seq
}
