package table

import (
	"cmp"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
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
