package table

import (
	"maps"

	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// Finish does all that follows from the action: saves that roll themselves,
// the reveal once nobody is awaited, the next round, the ending and the clock.
// It refuses an action whose outcome breaks a limit, or a rule of the campaign.
func (a *Action) Finish() error {
	a.lendStats(a.before)
	for a.Scene.Underway() && a.advance() {
	}
	a.Orders().keepOrders()
	a.Orders().warnOfCuts()
	a.Mayhem().remindOfSaves()
	a.Orders().reportStandingOrders()
	if err := a.Campaign().recordCast(); err != nil {
		return err
	}
	a.GM().recordSecrets()
	a.GM().promoteSecretKeeper()
	a.Campaign().greet()
	a.Mayhem().keepBraces()
	a.Timer().allowForSaves()
	a.Timer().holdPrompts()
	a.Timer().syncClock()
	a.table.countActor(a.User.ID)
	if len(a.Log.Events) > 0 && a.Log.Events[0].Header().Seq == 1 {
		a.Born = a.stamp
	}
	return a.Campaign().report()
}

// advance takes one step that needs nobody, and reports whether it took one.
func (a *Action) advance() bool {
	play := a.play()
	play.Tidy()
	a.Orders().keepOrders()
	switch {
	case a.Mayhem().rollUnattended():
		return true
	case a.Scene.Between && !play.Decided():
		return false
	case len(a.Waits()) > 0:
		a.Scene.Idle = false
		return false
	case play.Decided():
		a.closeRound()
		return true
	}
	a.Scene.Idle = a.Scene.Idle || a.opened
	if a.Scene.Idle || a.Clock.Paused != "" {
		return false
	}
	if a.Scene.Holding {
		a.unleash()
	} else {
		a.closeRound()
	}
	return true
}

// unleash lets the NPCs that have held back act, and decide their orders afresh.
func (a *Action) unleash() {
	if play := a.play(); a.Scene.Holding && !play.Decided() {
		play.Unleash()
		maps.DeleteFunc(a.table.secrets.Orders, func(_ sheet.ID, e *envelope) bool { return e.By == "" })
		play.Tidy()
		a.Mayhem().rollUnattended()
	}
}

func (a *Action) closeRound() {
	a.resolveRound()
	a.nextRound()
}

// resolveRound ends the round with what has come in, and defaults for the rest.
func (a *Action) resolveRound() {
	play := a.play()
	a.unleash()
	play.DefaultSaves()
	play.CrashFallen()
	a.Orders().keepOrders()
	switch {
	case play.Decided():
		play.Conclude()
	case a.Scene.HasOrders():
		play.Reveal(a.Orders().openEnvelopes())
	}
}

func (a *Action) nextRound() {
	switch a.newEpoch(); {
	case !a.Scene.Underway():
	case a.Scene.Pace == scene.GMPace && a.Scene.Round > 0 && !a.Scene.Between:
		a.Scene.Rest()
	default:
		a.play().OpenRound()
	}
}

// newEpoch starts a new epoch, with no orders and a full clock.
func (a *Action) newEpoch() {
	a.Epoch, a.Opened = max(a.Epoch+1, a.stamp), a.stamp
	for _, e := range a.table.secrets.Orders {
		a.Opened = max(a.Opened, e.Stamp)
		*e = envelope{By: e.By, Standing: e.Standing}
	}
	a.opened, a.Feed = true, Feed{}
	a.Timer().resetClock()
}
