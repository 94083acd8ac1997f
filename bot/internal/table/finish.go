package table

// Finish does all that follows from the action: saves that roll themselves,
// the reveal once nobody is awaited, the next round, the ending and the clock.
func (a *Action) Finish() {
	a.Campaign().lendPools()
	for a.Scene.Underway() && a.advance() {
	}
	a.Orders().keepOrders()
	a.Orders().warnOfCuts()
	a.Mayhem().remindOfSaves()
	a.Orders().reportStandingOrders()
	a.GM().promoteSecretKeeper()
	a.Campaign().offerToBring()
	a.Timer().syncClock()
	a.countActor()
	if len(a.Log.Events) > 0 && a.Log.Events[0].Header().Seq == 1 {
		a.Born = a.stamp
	}
}

// advance takes one step that needs nobody, and reports whether it took one.
func (a *Action) advance() bool {
	play := a.play()
	play.Tidy()
	a.Orders().keepOrders()
	switch {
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
	a.closeRound()
	return true
}

func (a *Action) closeRound() {
	a.resolveRound()
	a.nextRound()
}

// resolveRound ends the round with what has come in, and defaults for the rest.
func (a *Action) resolveRound() {
	play := a.play()
	play.DefaultSaves()
	a.Orders().keepOrders()
	switch {
	case play.Decided():
		play.Conclude()
	case a.Scene.HasOrders():
		play.Reveal(a.Orders().openEnvelopes())
	}
}

func (a *Action) nextRound() {
	a.newEpoch()
	if a.Scene.Underway() {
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
	a.opened = true
	a.Timer().resetClock()
}
