package table

import (
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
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
