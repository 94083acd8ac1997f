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
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Turns hands the turn over in story play, and takes the answers.
type Turns struct {
	scope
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
	// Deadline is how long the holders have, and Due is when that ends. While the
	// channel takes no posts, Left is the time that remains instead.
	Deadline scene.Span    `json:"deadline_seconds,omitempty"`
	Due      time.Time     `json:"due,omitzero"`
	Left     time.Duration `json:"left,omitempty"`
	Expired  bool          `json:"expired,omitempty"`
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

func (h Holder) is(other Holder) bool { return h.Character == other.Character && h.User == other.User }

func (a Turns) startClock() {
	a.Turn.Due, a.Turn.Left = time.Time{}, 0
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
		case !h.User.WellFormed():
			return refusal.Unreadable.Say("import.bad_user", string(h.User))
		}
		holders = withEach(holders, h)
	}
	s.Turn.Holders = holders
	s.Turn.For, err = sheet.Text("what.reason", s.Turn.For)
	return err
}
