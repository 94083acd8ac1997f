package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Turns hands the turn over in story play, and takes the answers.
type Turns struct {
	scope
	requests Requests
	// before is the table as the action found it.
	before *Open
}

// Turn is whose move it is, outside any scene. It is with its Holders until all
// have answered or its deadline has passed, and then with the GM until they answer.
//
// A post is no step of undo, yet it answers a turn. So each answer is kept with
// its entry in the log, and an undo takes back only the answers that its step gave.
type Turn struct {
	ID      int      `json:"id"`
	For     string   `json:"for,omitempty"`
	Holders []Holder `json:"to,omitempty"`
	// Deadline is how long the holders have, and Due is when that ends.
	Deadline scene.Span `json:"deadline_seconds,omitempty"`
	Due      time.Time  `json:"due,omitzero"`
	Expired  bool       `json:"expired,omitempty"`
	// GMAnswer is the entry with which a GM ended the turn.
	GMAnswer int64 `json:"gm_answer,omitempty"`
}

// Holder is one who was handed the turn: a Character, or else a User who had none.
type Holder struct {
	Character sheet.ID    `json:"character,omitempty"`
	User      chat.UserID `json:"user,omitempty"`
	// Answer is the entry with which they answered.
	Answer int64 `json:"answer,omitempty"`
}

// Handing is a turn as someone types it.
type Handing struct {
	// To lists mentions or characters, or is "gm". Left empty, it means the table's
	// players when a GM hands the turn, and the GM when a player does.
	To, For string
	// Deadline, left empty, is the table's usual one.
	Deadline string
}

// playerOf returns who answers for a holder. It is empty if their character has no player now.
func (o *Open) playerOf(h Holder) chat.UserID {
	if c := o.Cast.Get(h.Character); c != nil {
		return c.Owner
	}
	return h.User
}

// holderDuties lists the players who have yet to answer the turn.
func holderDuties(o *Open) (duties Duties) {
	if o.Turn == nil || o.Turn.Expired {
		return nil
	}
	for _, h := range o.Turn.Holders {
		if h.Answer == 0 {
			duties = append(duties, dutiesOf(Task{Need: NeedTurn, Character: h.Character, Item: o.Turn.ID}, o.playerOf(h))...)
		}
	}
	return duties
}

func turnDuties(o *Open) Duties {
	if o.Turn == nil || o.Turn.GMAnswer != 0 {
		return nil
	}
	if duties := holderDuties(o); len(duties) > 0 {
		return duties
	}
	return dutiesOf(Task{Need: NeedGMTurn, Item: o.Turn.ID}, o.ActingGMs()...)
}

// TurnDue is when the players who hold the turn run out of time, or the zero time.
func (o *Open) TurnDue() time.Time {
	if len(holderDuties(o)) == 0 {
		return time.Time{}
	}
	return o.Turn.Due
}

// CheckHanding refuses to hand the turn during a scene. It also refuses a stranger, and
// a player while the turn is with other players only.
func (v Visitor) CheckHanding() error {
	holders := holderDuties(v.Open)
	switch {
	case v.Scene.Live():
		return refusal.Illegal.Say("turn.in_scene", v.Scene.Name)
	case v.IsGM() || len(holders.On(v.User.ID)) > 0:
		return nil
	case !v.Sits():
		return refusal.Forbidden.Say("turn.stranger")
	case len(holders) > 0 && !v.unclaimed():
		return refusal.Forbidden.Say("turn.not_yours_to_hand", v.peopleOf(holders))
	}
	return nil
}

// Hand hands the turn over, and pings whoever gets it. A GM's turn replaces the last.
// A player passes on only their own part, so the others who hold it still do.
func (a Turns) Hand(h Handing) error {
	if err := a.CheckHanding(); err != nil {
		return err
	}
	holders, err := a.readHolders(h.To)
	if err != nil {
		return err
	}
	reason, err := a.Prose("what.reason", h.For)
	if err != nil {
		return err
	}
	deadline := a.Deadline
	if h.Deadline != "" {
		deadline, err = scene.ReadDeadline(h.Deadline)
		if err != nil {
			return err
		}
	}
	if len(holders) == 0 {
		if len(a.ActingGMs()) == 0 {
			return refusal.NoGM.Say("turn.no_gm")
		}
		if h.Deadline != "" && deadline != 0 {
			return refusal.Illegal.Say("turn.gm_deadline")
		}
		if len(holderDuties(a.Open)) == 0 && len(turnDuties(a.Open)) > 0 && !a.IsGM() {
			return refusal.Illegal.Say("turn.gm_already")
		}
	}
	if holding := holderDuties(a.Open); !a.IsGM() && len(holding.On(a.User.ID)) > 0 && len(holding.Users()) > 1 {
		return a.passOn(holders, reason, h.Deadline != "")
	}
	a.Turn = &Turn{ID: a.newID(), For: reason, Holders: holders}
	if len(holders) > 0 {
		a.Turn.Deadline = deadline
	}
	a.startClock()
	a.announce(turnDuties(a.Open), reason)
	return nil
}

// passOn answers the actor's part of a turn that others hold too, and adds holders to it.
func (a Turns) passOn(holders []Holder, reason string, withDeadline bool) error {
	if withDeadline {
		return refusal.Illegal.Say("turn.shared_deadline")
	}
	if err := a.Done(a.Turn.ID); err != nil {
		return err
	}
	held := holderDuties(a.Open)
	for _, h := range holders {
		a.Turn.Holders = append(slices.DeleteFunc(a.Turn.Holders, h.is), h)
	}
	if added := holderDuties(a.Open).Where(func(d Duty) bool { return !slices.Contains(held, d) }); len(added) > 0 {
		a.announce(added, reason)
	}
	return refusal.Range("what.turn_holders", len(a.Turn.Holders), 0, scene.MaxSeats)
}

func (h Holder) is(other Holder) bool { return h.Character == other.Character && h.User == other.User }

func (a Turns) startClock() {
	a.Turn.Due = time.Time{}
	if a.Turn.Deadline != 0 {
		a.Turn.Due = a.Quiet.Add(a.Log.Now, a.Turn.Deadline.Duration()).UTC()
	}
}

// announce posts whose turn it is, with its button, and pings them.
func (a Turns) announce(duties Duties, reason string) *journal.Note {
	due := a.TurnDue()
	note := a.Log.Announce(journal.TypeTable, words.Sentences(
		words.Say("turn.handed", a.peopleOf(duties), words.Reason(reason)), words.If(!due.IsZero(), "turn.until", due)))
	note.Postscript = words.Say("turn.how")
	note.Pings, note.Turn = without(duties.Users(), a.User.ID), a.Turn.ID
	return note
}

// readHolders reads whom the turn is for. It returns none for the GM.
func (a Turns) readHolders(to string) (holders []Holder, err error) {
	if typed.Fold(to) == "" && !mention.MatchString(to) && a.Cast.Named(to) == nil {
		return a.usualHolders()
	}
	add := func(h Holder) {
		holders = withEach(holders, h)
		a.markPlayed(h.Character)
		a.invite(a.playerOf(h))
	}
	for _, m := range mention.FindAllStringSubmatch(to, -1) {
		user := chat.UserID(m[1])
		if c := a.CharacterOf(user); c != nil {
			add(Holder{Character: c.ID})
		} else {
			add(Holder{User: user})
		}
	}
	toGM := false
	for _, item := range typed.ListAmong(mention.ReplaceAllString(to, ","), a.Cast.Names()) {
		for _, name := range a.several(item) {
			if typed.KeywordOf(name) == typed.KeywordGM && a.Cast.Named(name) == nil {
				toGM = true
				continue
			}
			cast, err := a.requests.meant(name, (*sheet.Character).CheckNotTakenOut)
			if err != nil {
				return nil, err
			}
			for _, c := range cast {
				if c.NPC {
					return nil, refusal.Illegal.Say("turn.npc", c.Name)
				}
				add(Holder{Character: c.ID})
			}
		}
	}
	switch {
	case toGM && len(holders) > 0:
		return nil, refusal.Illegal.Say("turn.gm_and_players")
	case !toGM && len(holders) == 0:
		return nil, refusal.Unknown.Say("turn.nobody")
	}
	return holders, refusal.Range("what.turn_holders", len(holders), 0, scene.MaxSeats)
}

// usualHolders is whom the turn goes to when nobody is named: from a GM to those who
// play here, and from a player to the GM.
func (a Turns) usualHolders() (holders []Holder, err error) {
	if !a.IsGM() && len(a.ActingGMs()) > 0 {
		return nil, nil
	}
	for _, c := range a.Regulars() {
		if !c.NPC && !c.TakenOut && c.Owner != a.User.ID && a.CharacterOf(c.Owner) == c && a.MayMention(c.Owner) {
			holders = append(holders, Holder{Character: c.ID})
		}
	}
	if len(holders) == 0 {
		return nil, refusal.Unknown.Say("turn.nobody")
	}
	return holders, refusal.Range("what.turn_holders", len(holders), 0, scene.MaxSeats)
}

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
	if due := a.TurnDue(); !due.IsZero() && !a.Log.Now.Before(due) {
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
	if due := a.TurnDue(); !due.IsZero() && !a.Log.Now.Before(due) {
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

// handAgain follows an import. It posts the turn with a button that works in this
// channel, and a full clock. It pings nobody: they were pinged when it was handed.
func (a Turns) handAgain() {
	if len(turnDuties(a.Open)) == 0 {
		a.Turn = nil
		return
	}
	a.Turn.ID = a.newID()
	a.startClock()
	a.announce(turnDuties(a.Open), a.Turn.For).Pings = nil
}

// forget takes a user and their characters out of the turn.
func (a Turns) forget(user chat.UserID) {
	if a.Turn != nil {
		a.Turn.Holders = slices.DeleteFunc(a.Turn.Holders, func(h Holder) bool { return a.playerOf(h) == user })
	}
}

func (s *Saved) vetTurn() (err error) {
	if s.Turn == nil {
		return nil
	}
	if err := cmp.Or(refusal.Range("what.turn_holders", len(s.Turn.Holders), 0, scene.MaxSeats), s.Turn.Deadline.CheckDeadline()); err != nil {
		return err
	}
	var holders []Holder
	for _, h := range s.Turn.Holders {
		switch {
		case s.Locals.Get(h.Character) != nil:
			h.User = ""
		case h.Character != 0:
			continue
		case !userID.MatchString(string(h.User)):
			return refusal.Unreadable.Say("import.bad_user", string(h.User))
		}
		holders = withEach(holders, h)
	}
	s.Turn.Holders = holders
	s.Turn.For, err = sheet.Text("what.reason", s.Turn.For)
	return err
}
