package table

import (
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
)

// These are what happens to a round by the clock.

// Wake does what has fallen due: the reminder, or the deadline. Nobody is
// defaulted for the latest outage, or while the table's posts are undelivered.
func (a Round) Wake(outage Outage, undelivered bool) {
	c, now := &a.Clock, a.Log.Now
	a.timer.reminders.wakePeople()
	switch {
	case c.Due.IsZero() || now.Before(c.Wake()):
	case undelivered && !now.Before(c.Due):
		c.Stalled = now.Add(stalledRecheck).UTC()
	case !c.Stalled.IsZero():
		a.timer.makeUp(a.Scene.Deadline.Duration(), "clock.held_up")
	case a.timer.spoiledBy(outage):
		a.timer.makeUp(a.timer.lostTo(outage), "clock.offline")
	case !now.Before(c.Due):
		a.expire()
	case !c.RemindAt.IsZero():
		a.timer.reminders.remind()
	default:
		c.LookAt, a.Recheck = time.Time{}, true
	}
}

// expire closes the round at its deadline.
func (a Round) expire() {
	// An order from the deadline's own millisecond belongs to the round that ends.
	if a.Log.Now.Sub(a.Clock.Due) < time.Millisecond {
		a.when.stamp = chat.SnowflakeAt(a.when.stamp.Time().Add(time.Millisecond))
	}
	var missing []*scene.Seat
	for _, w := range a.Waits() {
		if w.Need != scene.NeedRuling && !slices.Contains(missing, w.Seat) && !slices.Contains(a.Sealed, w.Seat.Character) {
			missing = append(missing, w.Seat)
		}
	}
	if !a.Clock.Heard {
		a.Clock.Silences++
	}
	if len(missing) > 0 {
		a.Log.Note(journal.TypeClock, "clock.time_up", a.Scene.Round, a.Field().Names(missing))
	}
	// The reveal must default them before their miss marks them away, and the
	// next round must open knowing that it has.
	a.resolveRound()
	if a.Scene.Underway() {
		a.countMisses(missing)
	}
	a.nextRound()
}

func (a Round) countMisses(missing []*scene.Seat) {
	var gone []*scene.Seat
	for _, seat := range missing {
		seat.Misses++
		if seat.Absent() && seat.Running() {
			gone = append(gone, seat)
		}
	}
	if len(gone) > 0 {
		a.Log.Note(journal.TypeClock, "clock.marked_away", a.Field().Names(gone))
	}
	if a.Clock.Silences >= silencesUntilPause {
		a.Clock.Paused, a.Clock.Silences = PausedBySilence, 0
		a.Log.Note(journal.TypeClock, "pause.silence", a.Scene.Kind)
	}
}
