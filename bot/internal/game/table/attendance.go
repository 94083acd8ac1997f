package table

import (
	"cmp"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// attendance is the scope of a part that acts within a round. It checks that an
// action belongs to the round that is open, and notes who has turned up for it.
type attendance struct {
	scope
	when *timing
}

// checkRound refuses an action that has no open round to belong to.
func (a attendance) checkRound() error { return cmp.Or(a.checkTimely(), a.checkNotBetween()) }

// checkTimely refuses an action with no scene under way, or that was sent before
// the round opened or closed.
func (a attendance) checkTimely() error {
	if err := a.CheckUnderway(); err != nil {
		return err
	}
	// An opening that is still to come was misjudged, and must not shut everyone out.
	if a.when.stamp < a.Opened && a.Opened.Time().Sub(a.when.arrived.Time()) < time.Second {
		return refusal.Stale.Say("order.late", a.Scene.Round)
	}
	return nil
}

// acting returns the seat that acts in this round, and counts its player as present.
func (a attendance) acting(ref sheet.Ref, fit SeatCheck) (*scene.Seat, error) {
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
func (a attendance) attend(seat *scene.Seat) {
	if a.runs(a.User.ID, a.Cast.Get(seat.Character)) {
		seat.Return()
	}
	a.Scene.Idle, a.Clock.Heard, a.Clock.Silences = false, true, 0
	if a.Clock.Paused == PausedBySilence {
		a.Clock.Paused = ""
		a.Log.Note(journal.TypeClock, "pause.back", a.Cast.Get(seat.Character).Name, a.Scene.Kind)
	}
}
