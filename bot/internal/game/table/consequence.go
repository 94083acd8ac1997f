package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// Owing keeps what Hard City's checks leave to be done: the consequences that
// a GM owes, and the injuries that a player has yet to place.
type Owing struct {
	scope
	// before is the table as the action found it.
	before *Open
}

// maxConsequences is how many a table keeps. Older ones lapse.
const maxConsequences = 10

// Consequence is what a GM owes for a check that didn't simply succeed.
type Consequence struct {
	// Check is the check's entry in the log.
	Check int64 `json:"check"`
	// Character made the check. It is 0, and For is empty, if its maker had none.
	Character sheet.ID         `json:"character,omitempty"`
	For       string           `json:"for,omitempty"`
	Outcome   hardcity.Outcome `json:"outcome"`
	// Settled is the entry that gave it or waved it off. It is kept for undo, as a Turn's answers are.
	Settled int64 `json:"settled,omitempty"`
}

// Owed returns the consequences that the GM has yet to give, oldest first.
func (g *Game) Owed() []Consequence {
	return slices.DeleteFunc(slices.Clone(g.Consequences), func(c Consequence) bool { return c.Settled != 0 })
}

func consequenceDuties(o *Open) (duties Duties) {
	for _, c := range o.Owed() {
		duties = append(duties, dutiesOf(Task{Need: NeedConsequence, Character: c.Character, Item: int(c.Check)}, o.ActingGMs()...)...)
	}
	return duties
}

// WaveOff lets the check at an entry of the log go without a consequence. For 0, it lets them all go.
func (a Owing) WaveOff(check int64) error {
	if err := a.CheckGM("deed.consequences"); err != nil {
		return err
	}
	meant := func(c Consequence) bool { return check == 0 || c.Check == check }
	owed := slices.DeleteFunc(a.Owed(), func(c Consequence) bool { return !meant(c) })
	if len(owed) == 0 {
		return refusal.Stale.Say("consequence.none")
	}
	a.Log.NoteSilently(journal.TypeNoir, "consequence.waved_off", len(owed))
	a.settleEach(meant)
	return nil
}

// Settle counts what the action has just done as the oldest consequence that a character is owed, if any.
func (a Owing) Settle(character sheet.ID) {
	owed := a.Owed()
	if at := slices.IndexFunc(owed, func(c Consequence) bool { return c.Character == character }); at >= 0 {
		a.settleEach(func(c Consequence) bool { return c == owed[at] })
	}
}

func (a Owing) settleEach(meant func(Consequence) bool) {
	for i, c := range a.Consequences {
		if c.Settled == 0 && meant(c) {
			a.Consequences[i].Settled = a.Seq
		}
	}
}

// follow ends an action. A new condition or injury settles a consequence, a GM's
// post settles them all, and a check in the open may add one.
func (a Owing) follow() {
	// An undo or an import can change a sheet too, and logs no note of Hard City's first.
	played := len(a.Log.Events) > 0 && a.Log.Events[0].Header().Type == journal.TypeNoir
	before := a.before.everyone()
	for _, c := range a.everyone() {
		if !played && c.Unplaced == nil {
			continue
		}
		was := cmp.Or(before.Get(c.ID), c)
		if played && (c.Wounded > was.Wounded || len(c.Conditions) > len(was.Conditions)) {
			a.Settle(c.ID)
		}
		if c.Unplaced != nil && was.Unplaced == nil {
			a.InjuredHere = withEach(a.InjuredHere, c.ID)
		}
	}
	for _, event := range a.Log.Events {
		switch e := event.(type) {
		case *journal.Say:
			if speaker := a.Cast.Named(e.Name); a.IsGM() && e.Written.IsZero() && (speaker == nil || speaker.NPC) {
				a.settleEach(func(Consequence) bool { return true })
			}
		case *journal.Check:
			a.owe(e)
		}
	}
	a.InjuredHere = slices.DeleteFunc(a.InjuredHere, func(id sheet.ID) bool {
		c := a.everyone().Get(id)
		return c == nil || c.Unplaced == nil || c.Hidden
	})
	a.Consequences = slices.DeleteFunc(a.Consequences, func(owed Consequence) bool {
		c := a.everyone().Get(owed.Character)
		return owed.Character != 0 && (c == nil || c.NPC)
	})
}

// owe adds a check's consequence. A save has its own stakes, and a GM's bare check is nobody's.
func (a Owing) owe(e *journal.Check) {
	if e.Outcome == hardcity.Success || e.Save || len(a.ActingGMs()) == 0 || (e.Character == 0 && a.IsGM()) {
		return
	}
	owed := Consequence{Check: e.Seq, Character: e.Character, Outcome: e.Outcome}
	if e.Character != 0 {
		owed.For = e.For
	}
	if len(a.Consequences) >= maxConsequences {
		oldest := max(0, slices.IndexFunc(a.Consequences, func(c Consequence) bool { return c.Settled != 0 }))
		a.Consequences = slices.Delete(a.Consequences, oldest, oldest+1)
	}
	a.Consequences = append(a.Consequences, owed)
}

// keepSettled follows an undo. What was settled stays so, unless the step settled it.
func (a Owing) keepSettled(undone []Consequence, step *Step) {
	for i, c := range a.Consequences {
		if at := slices.IndexFunc(undone, func(other Consequence) bool { return other.Check == c.Check }); at >= 0 {
			a.Consequences[i].Settled = step.outlasting(undone[at].Settled)
		}
	}
}

// forget drops what a user's characters are owed.
func (a Owing) forget(user chat.UserID) {
	own := a.everyone().Of(user)
	a.Consequences = slices.DeleteFunc(a.Consequences, func(c Consequence) bool { return own.Get(c.Character) != nil })
}

// consequenceWords says whose check a consequence is for, and how that went.
func (o *Open) consequenceWords(c Consequence) words.Phrase {
	name := words.Say("name.player")
	if maker := o.Cast.Get(c.Character); maker != nil {
		name = words.Text(maker.Name)
	}
	return words.Say("consequence.of", name, words.Term("owed_for", string(c.Outcome)), words.Reason(c.For))
}

func (s *Saved) vetConsequences() error {
	if err := refusal.Range("what.consequences", len(s.Consequences), 0, maxConsequences); err != nil {
		return err
	}
	absent := func(id sheet.ID) bool { return s.Locals.Get(id) == nil }
	s.InjuredHere = slices.DeleteFunc(withEach(nil, s.InjuredHere[:min(len(s.InjuredHere), sheet.MaxCharacters)]...), absent)
	s.Consequences = slices.DeleteFunc(s.Owed(), func(c Consequence) bool { return c.Character != 0 && absent(c.Character) })
	for i, c := range s.Consequences {
		if !slices.Contains([]hardcity.Outcome{hardcity.Partial, hardcity.Failure, hardcity.Botch}, c.Outcome) {
			return refusal.Unreadable.Say("consequence.bad_outcome", string(c.Outcome))
		}
		reason, err := sheet.Text("what.reason", c.For)
		if err := cmp.Or(err, refusal.Range("what.key_check", int(c.Check), 1, 1<<30)); err != nil {
			return err
		}
		s.Consequences[i].For = reason
	}
	return nil
}
