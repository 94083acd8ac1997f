package table

import (
	"cmp"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Blockage is why a channel takes no posts. It is empty for one that does.
type Blockage string

// The blockages.
const (
	NoPermission Blockage = "permission"
	LockedThread Blockage = "locked"
	ChannelGone  Blockage = "gone"
	PostsRefused Blockage = "refused" // for no reason that is known
)

// Pause stops the clock and holds the reveal. Orders still come in.
func (a Timer) Pause() error {
	if err := cmp.Or(a.CheckGM("deed.pause"), a.CheckUnderway()); err != nil {
		return err
	}
	if a.Clock.Paused == PausedByGM {
		return refusal.Illegal.Say("pause.already", a.Scene.Kind)
	}
	a.Clock.Paused = PausedByGM
	a.Log.Note(journal.TypeClock, "pause.begins", a.actor(), a.Scene.Kind)
	return nil
}

// Resume ends a pause.
func (a Timer) Resume() error {
	if err := cmp.Or(a.CheckGM("deed.resume"), a.CheckUnderway()); err != nil {
		return err
	}
	if a.Clock.Paused == "" {
		return refusal.Illegal.Say("pause.not_paused", a.Scene.Kind)
	}
	a.Clock.Paused, a.Repost = "", true
	a.Log.Note(journal.TypeClock, "pause.ends", a.actor(), a.Scene.Kind)
	return nil
}

// Extend adds a length of time to this round's deadline.
func (a Timer) Extend(d time.Duration) error {
	if err := cmp.Or(a.CheckGM("deed.extend"), a.CheckUnderway()); err != nil {
		return err
	}
	if a.Scene.Deadline == 0 {
		return refusal.Illegal.Say("clock.no_deadline", a.Scene.Kind)
	}
	a.stopClock()
	a.Clock.Left += d
	if a.Clock.Left > longestClock {
		return refusal.Limit.Say("clock.too_long", longestClock)
	}
	a.syncClock()
	if a.Clock.Due.IsZero() {
		a.Log.Note(journal.TypeClock, "clock.extended", a.actor(), a.Scene.Round, d)
		return nil
	}
	a.Log.Note(journal.TypeClock, "clock.extended_until", a.actor(), a.Scene.Round, d, a.Clock.Due)
	return nil
}

// goneGrace is how long a table is kept once its place is gone.
const goneGrace = 30 * 24 * time.Hour

// Expires is when a table whose place is gone is due to be deleted.
func (v Visitor) Expires() time.Time { return v.GoneSince.Add(goneGrace) }

// Park stops the clock while the channel takes no posts. A server that has removed
// the bot refuses posts as if for a permission, so that doesn't replace ChannelGone.
func (a Timer) Park(why Blockage) {
	if a.Clock.Parked != ChannelGone {
		a.Clock.Parked = why
	}
	if why == ChannelGone && a.GoneSince.IsZero() {
		a.GoneSince = a.Log.Now.UTC()
	}
}

// Mend starts the clock again, with at least a quarter of a round to go.
func (a Timer) Mend() {
	if a.Clock.Parked == "" {
		return
	}
	a.Clock.Parked, a.GoneSince = "", time.Time{}
	if !a.Scene.Underway() || a.Scene.Deadline == 0 {
		return
	}
	a.Clock.Left = max(a.Clock.Left, a.Scene.Deadline.Duration()/4)
	a.syncClock()
	if !a.Clock.Due.IsZero() {
		a.Log.Note(journal.TypeClock, "clock.mended", a.Scene.Round, a.Clock.Due)
	}
}
