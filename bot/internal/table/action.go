package table

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/dice"
)

// Moment is the circumstances of one action.
type Moment struct {
	// User is who acts. The zero user is the clock.
	User chat.User
	// Stamp is when they acted, and Arrived when that reached the table, both
	// by Discord's clock. Now is by the host's, and the two are never compared.
	Stamp, Arrived chat.Snowflake
	Now            time.Time
	// Chain and Loaded are as in a journal.Log.
	Chain  func() *journal.Chain
	Loaded func(sides int) (face int, ok bool)
	// Rand is for private rolls and NPCs' decisions.
	Rand *rand.Rand
}

// Whisper is a word to one user about their own secret.
type Whisper struct {
	To   chat.UserID
	Text chat.Markup
}

// Action is one change to a table, by its methods and then Finish. After an
// error the table is half changed, and must be thrown away.
type Action struct {
	Visitor
	Log journal.Log
	// Told is for the actor alone, and Whispers are for others.
	Told     []chat.Markup
	Whispers []Whisper
	// Unlogged holds the actor's private rolls.
	Unlogged []journal.Event
	// Repost asks for the scene's card to be posted again, and Recheck for it
	// to be edited even if it looks the same, which brings back a deleted one.
	Repost, Recheck bool

	table          *Table
	stamp, arrived chat.Snowflake
	rand           *rand.Rand
	// away is who was away as the action began, and may have a standing order.
	away []absentee
	// opened says that the round opened in this action, so that nobody has yet
	// had a chance to act in it.
	opened bool
	// saved says that the actor answered a save.
	saved bool
}

// Begin starts an action.
func (t *Table) Begin(m Moment) *Action {
	a := &Action{
		Visitor: Visitor{Open: &t.Open, User: m.User},
		Log:     journal.Log{Now: m.Now, Seq: &t.Seq, Chain: m.Chain, Loaded: m.Loaded},
		table:   t, stamp: m.Stamp, arrived: max(m.Stamp, m.Arrived), rand: m.Rand, away: t.absentees(),
	}
	if t.Restored {
		a.announceRestore()
	}
	return a
}

func (a *Action) play() scene.Play {
	return scene.Play{Field: a.Field(), Log: &a.Log, Rand: a.rand, NewID: a.newID}
}

func (a *Action) newID() int {
	a.Serial++
	return a.Serial
}

func (a *Action) tell(format string, args ...any) {
	a.Told = append(a.Told, chat.Format(format, args...))
}

// privateDice are not the chain's, so a private roll leaves no trace in it.
func (a *Action) privateDice() dice.Roller {
	return func(sides int) int {
		return a.Log.Draw(func(sides int) int { return a.rand.IntN(sides) + 1 }, sides)
	}
}

// actor is who acts, as the log names them.
func (a *Action) actor() string {
	return cmp.Or(sheet.Shorten(chat.Clean(a.User.Name), sheet.MaxName), "Someone")
}

// checkRound refuses an action that has no round to belong to, or that was
// sent before this one opened.
func (a *Action) checkRound() error {
	if err := a.CheckUnderway(); err != nil {
		return err
	}
	// An opening that is still to come was misjudged, and must not shut everyone out.
	if a.stamp < a.Opened && a.Opened.Time().Sub(a.arrived.Time()) < time.Second {
		return refusal.Stale.Say("That was sent before round %d opened, so it wasn't counted. Send it again if you mean it for this round.", a.Scene.Round)
	}
	return nil
}

// acting returns the seat that acts in this round, and counts its player as present.
func (a *Action) acting(ref Ref, fit Fitness) (*scene.Seat, error) {
	if err := a.checkRound(); err != nil {
		return nil, err
	}
	seat, err := a.Seat(ref, fit)
	if err == nil {
		a.attend(seat)
	}
	return seat, err
}

// attend records that a person has acted in the round.
func (a *Action) attend(seat *scene.Seat) {
	if a.runs(a.User.ID, a.Cast.Get(seat.Character)) {
		seat.Return()
	}
	a.Scene.Idle, a.Clock.Heard, a.Clock.Silences = false, true, 0
	if a.Clock.Paused == PausedBySilence {
		a.Clock.Paused = ""
		a.Log.Note(journal.TypeClock, "▶️ **%s** is back, so the %s resumes.", a.Cast.Get(seat.Character).Name, a.Scene.Kind)
	}
}

// because words a reason, if one was given.
func because(reason string) chat.Markup {
	if reason == "" {
		return ""
	}
	return chat.Format(" (%s)", reason)
}

// countActor adds the actor to those who have acted here, and drops those who
// no longer have a place.
func (a *Action) countActor() {
	if a.User.ID != "" && !slices.Contains(a.Acted, a.User.ID) {
		a.Acted = append(a.Acted, a.User.ID)
	}
	people := a.table.People()
	a.Acted = slices.DeleteFunc(a.Acted, func(u chat.UserID) bool { return !slices.Contains(people, u) })
}
