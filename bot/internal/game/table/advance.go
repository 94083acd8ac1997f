package table

import (
	"github.com/jehu/jehu/bot/internal/game/scene"
)

// These move a scene on from round to round, once nobody is awaited.

// advance takes one step that needs nobody, and reports whether it took one.
func (a Round) advance() bool {
	play := a.play()
	play.Tidy()
	a.orders.keepOrders()
	switch {
	case a.saves.rollUnattended():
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
	a.Scene.Idle = a.Scene.Idle || a.when.opened
	if a.Scene.Idle || a.Clock.Paused != "" {
		return false
	}
	a.closeRound()
	return true
}

func (a Round) closeRound() {
	a.resolveRound()
	a.nextRound()
}

// resolveRound ends the round with what has come in, and defaults for the rest.
func (a Round) resolveRound() {
	play := a.play()
	play.DefaultSaves()
	play.CrashFallen()
	a.orders.keepOrders()
	switch {
	case play.Decided():
		play.Conclude()
	case a.Scene.HasOrders():
		play.Reveal(a.orders.openEnvelopes())
	}
}

func (a Round) nextRound() {
	a.newEpoch()
	switch {
	case !a.Scene.Underway():
	case a.Scene.Pace == scene.GMPace && a.Scene.Round > 0 && !a.Scene.Between:
		a.Scene.Rest()
	default:
		a.play().OpenRound()
	}
}

// newEpoch starts a new epoch, with no orders and a full clock.
func (a Round) newEpoch() {
	a.Epoch = max(a.Epoch+1, a.when.stamp)
	a.Opened = max(a.when.stamp, a.orders.emptyEnvelopes())
	a.when.opened, a.Feed = true, Feed{}
	a.timer.resetClock()
}
