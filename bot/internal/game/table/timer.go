package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Timer runs the round's clock.
type Timer struct {
	scope
	reminders Reminders
	when      *timing
}

const (
	// shortestReminded is the shortest deadline that gets a reminder.
	shortestReminded = 10 * time.Minute
	// silencesUntilPause is how many rounds without a person pause a scene.
	silencesUntilPause = 2
	// stalledRecheck is how often an overdue round asks whether its card is out.
	stalledRecheck = time.Minute
	// lastLook is how long before the deadline a round's card is touched, which
	// finds a thread that has been locked meanwhile. A short round's is a quarter.
	lastLook = time.Minute
	// longestClock bounds what extensions add up to.
	longestClock = 365 * 24 * time.Hour
)

// Pause is why a scene is paused. It is empty for one that isn't.
type Pause string

// The reasons for a pause.
const (
	PausedByGM      Pause = "gm"
	PausedBySilence Pause = "silence"
)

// Clock is the round's deadline. It is outside what undo restores.
type Clock struct {
	// While the clock runs it has been running Since, towards Due. While it is
	// stopped, Left is the time that remains.
	Since    time.Time     `json:"since,omitzero"`
	Due      time.Time     `json:"due,omitzero"`
	Left     time.Duration `json:"left,omitempty"`
	RemindAt time.Time     `json:"remind_at,omitzero"`
	Reminded bool          `json:"reminded,omitempty"`
	// Quarter is when a quarter of the round is left, and everyone whose own
	// reminder fell by RemindedTo has had it.
	Quarter    time.Time `json:"quarter,omitzero"`
	RemindedTo time.Time `json:"reminded_to,omitzero"`
	// Dawn is when the first night ends for which a DM is held.
	Dawn time.Time `json:"dawn,omitzero"`
	// Stretched says that a late save or a veto has extended the round.
	Stretched bool      `json:"stretched,omitempty"`
	LookAt    time.Time `json:"look_at,omitzero"`
	Nudged    time.Time `json:"nudged,omitzero"`
	// Stalled is when to look again at a deadline that passed with posts undelivered.
	Stalled time.Time `json:"stalled,omitzero"`

	Paused Pause `json:"paused,omitempty"`
	// Parked says that the channel takes no posts.
	Parked Blockage `json:"parked,omitempty"`
	// Heard says that a person has acted this round. Silences counts the
	// deadlines in a row at which none had.
	Heard    bool `json:"heard,omitempty"`
	Silences int  `json:"silences,omitempty"`
}

// Wake is when the round next needs looking at, or the zero time.
func (c Clock) Wake() time.Time {
	return cmp.Or(c.Stalled, c.RemindAt, c.LookAt, c.Due)
}

func (a Timer) resetClock() {
	old := a.Clock
	a.Clock = Clock{Parked: old.Parked, Dawn: old.Dawn}
	if a.Scene.Underway() {
		a.Clock.Left, a.Clock.Paused, a.Clock.Silences = a.Scene.Deadline.Duration(), old.Paused, old.Silences
	}
}

// stopClock keeps the time that is left. Finish starts it again if it should run.
func (a Timer) stopClock() {
	if c := &a.Clock; !c.Due.IsZero() {
		var none time.Time
		c.Left = a.Quiet.Between(a.Log.Now, c.Due)
		c.Since, c.Due, c.RemindAt, c.LookAt, c.Stalled = none, none, none, none, none
	}
}

func (a Timer) syncClock() {
	c, now := &a.Clock, a.Log.Now.UTC()
	if !a.Scene.Underway() || a.Scene.Deadline == 0 || a.Scene.Idle || c.Paused != "" || c.Parked != "" {
		a.stopClock()
		return
	}
	if !c.Due.IsZero() {
		return
	}
	whole := a.Scene.Deadline.Duration()
	c.Since, c.Due = now, a.Quiet.Add(now, c.Left).UTC()
	if !c.Reminded && whole >= shortestReminded && c.Left > whole/4 {
		c.Quarter, c.RemindedTo = a.Quiet.Add(now, c.Left-whole/4).UTC(), now
		c.RemindAt = a.reminders.nextReminder()
	}
	if ahead := min(lastLook, whole/4); c.Left > ahead {
		c.LookAt = c.Due.Add(-ahead)
	}
	c.Left = 0
}

// pingAwaited pings those who are awaited, who are the sentence's first argument.
// There may be nobody: an NPC's order is the GM's, and a table can lose its GM.
func (a Timer) pingAwaited(key words.Key, more ...any) {
	if awaited := a.Awaited(); len(awaited) > 0 {
		a.Log.Note(journal.TypeClock, key, append([]any{a.persons(awaited)}, more...)...).Pings = awaited
	}
}

// allowForSaves leaves a quarter of a round for a save that this action called, or
// a double that it gave back. It extends a round once at most.
func (a Timer) allowForSaves() {
	if !a.Scene.Underway() || a.Scene.Deadline == 0 || a.Clock.Stretched || a.when.opened || !slices.ContainsFunc(a.Log.Events, a.awaitsAnswer) {
		return
	}
	left, quarter := a.Clock.Left, a.Scene.Deadline.Duration()/4
	if !a.Clock.Due.IsZero() {
		left = a.Quiet.Between(a.Log.Now, a.Clock.Due)
	}
	if left >= quarter {
		return
	}
	a.stopClock()
	a.Clock.Left, a.Clock.Stretched = quarter, true
	a.syncClock()
	if !a.Clock.Due.IsZero() {
		a.Log.Note(journal.TypeClock, "clock.stretched", a.Scene.Round, a.Clock.Due)
	}
}

// awaitsAnswer reports whether an event is a call whose save is still open, or a veto that left someone a double to use.
func (a Timer) awaitsAnswer(e journal.Event) bool {
	if call, ok := e.(*journal.Call); ok {
		return a.Scene.OpenSave(call.ID) != nil
	}
	return e.Header().Type == journal.TypeVeto && a.Scene.First(func(s *scene.Seat) bool { return s.Owed }) != nil
}

// resetDeadline gives the round the whole of a deadline that has changed.
func (a Timer) resetDeadline() {
	a.stopClock()
	a.Clock.Left, a.Clock.Reminded = a.Scene.Deadline.Duration(), false
}
