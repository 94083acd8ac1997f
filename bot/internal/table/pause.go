package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/clock"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/typed"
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
func (a *Action) Pause() error {
	if err := cmp.Or(a.CheckGM("pause a scene"), a.CheckUnderway()); err != nil {
		return err
	}
	if a.Clock.Paused == PausedByGM {
		return refusal.Illegal.Say("The %s is already paused. `/gm resume` takes it up again.", a.Scene.Kind)
	}
	a.Clock.Paused = PausedByGM
	a.Log.Note(journal.TypeClock, "⏸️ %s pauses the %s. Sealed orders and the time left are kept until `/gm resume`.", a.actor(), a.Scene.Kind)
	return nil
}

// Resume ends a pause.
func (a *Action) Resume() error {
	if err := cmp.Or(a.CheckGM("resume a scene"), a.CheckUnderway()); err != nil {
		return err
	}
	if a.Clock.Paused == "" {
		return refusal.Illegal.Say("The %s isn't paused.", a.Scene.Kind)
	}
	a.Clock.Paused, a.Repost = "", true
	a.Log.Note(journal.TypeClock, "▶️ %s resumes the %s.", a.actor(), a.Scene.Kind)
	return nil
}

// Extend adds a typed length of time to this round's deadline.
func (a *Action) Extend(by string) error {
	if err := cmp.Or(a.CheckGM("extend a deadline"), a.CheckUnderway()); err != nil {
		return err
	}
	if a.Scene.Deadline == 0 {
		return refusal.Illegal.Say("This %s has no deadline to extend. Set one with `/scene settings deadline:`.", a.Scene.Kind)
	}
	d, err := typed.Duration(by)
	if err != nil {
		return err
	}
	a.stopClock()
	if a.Clock.Left += d; a.Clock.Left > longestClock {
		return refusal.Limit.Say("A round can have at most %s left. For longer, use `/gm pause`.", clock.Words(longestClock))
	}
	if a.syncClock(); a.Clock.Due.IsZero() {
		a.Log.Note(journal.TypeClock, "⏳ %s extends round %d by %s.", a.actor(), a.Scene.Round, chat.Markup(clock.Words(d)))
		return nil
	}
	a.Log.Note(journal.TypeClock, "⏳ %s extends round %d by %s. It now ends %s.", a.actor(), a.Scene.Round, chat.Markup(clock.Words(d)), a.Clock.Due)
	return nil
}

// Park stops the clock while the channel takes no posts.
func (a *Action) Park(why Blockage) { a.Clock.Parked = why }

// Mend starts the clock again, with at least a quarter of a round to go.
func (a *Action) Mend() {
	if a.Clock.Parked == "" {
		return
	}
	a.Clock.Parked = ""
	if !a.Scene.Underway() || a.Scene.Deadline == 0 {
		return
	}
	a.Clock.Left = max(a.Clock.Left, a.Scene.Deadline.Duration()/4)
	if a.syncClock(); !a.Clock.Due.IsZero() {
		a.Log.Note(journal.TypeClock, "⏳ I can post here again. The clock was stopped meanwhile, and round %d now ends %s.", a.Scene.Round, a.Clock.Due)
	}
}

// DMsClosed says, once, that a player's DM prompts have been turned off.
func (a *Action) DMsClosed(user chat.UserID) {
	if slices.Contains(a.table.People(), user) {
		users := []chat.UserID{user}
		a.Log.Note(journal.TypeTable, "📪 %s: I can't DM you, so your DM prompts are off. Everything works from here too. `/me notify` turns them back on.", a.persons(users)).Pings = users
	}
}
