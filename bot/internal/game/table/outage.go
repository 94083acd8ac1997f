package table

import (
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Outage is a time in which nobody could reach the bot.
type Outage struct{ From, To time.Time }

// lostTo returns how much of the round's running time fell in an outage.
func (a Timer) lostTo(o Outage) time.Duration {
	if o.From.Before(a.Clock.Since) {
		o.From = a.Clock.Since
	}
	if o.To.After(a.Clock.Due) {
		o.To = a.Clock.Due
	}
	return a.Quiet.Between(o.From, o.To)
}

// spoiledBy reports whether the deadline passed in an outage, or so soon after
// a long one that there is little time to answer. The reminder falls in such an
// outage, so the table hears of it before another can take its place.
func (a Timer) spoiledBy(o Outage) bool {
	c, quarter := a.Clock, a.Scene.Deadline.Duration()/4
	if !o.To.After(c.Since) {
		return false
	}
	return !c.Due.After(o.To) || (a.Quiet.Between(o.To, c.Due) < quarter && a.lostTo(o) > quarter)
}

// makeUp gives back lost time: at least a quarter of a round, and at most a whole one.
func (a Timer) makeUp(lost time.Duration, cause words.Key) {
	a.stopClock()
	whole := a.Scene.Deadline.Duration()
	a.Clock.Left = max(a.Clock.Left, min(max(a.Clock.Left+lost, whole/4), whole))
	a.syncClock()
	if a.Clock.Due.IsZero() {
		return
	}
	a.Log.Note(journal.TypeClock, "clock.made_up",
		cause, a.Scene.Round, a.Clock.Due)
	a.pingAwaited("clock.still_waiting")
}

// CardWasLate gives back the time that the round's card spent undelivered, if
// that was enough to matter.
func (a Timer) CardWasLate(by time.Duration) {
	if a.Clock.Due.IsZero() {
		return
	}
	whole := a.Scene.Deadline.Duration()
	if lost := min(by, a.Log.Now.Sub(a.Clock.Since)); lost > whole/10 {
		a.makeUp(lost, "clock.card_late")
	}
}

// MakeUp gives the turn back what it lost to an outage in which its deadline passed.
func (a Turns) MakeUp(o Outage) {
	if due := a.TurnDue(); a.due(due) && !due.After(o.To) {
		a.extend(a.Quiet.Between(o.From, due), "clock.offline")
	}
}

// syncClock stops the turn's clock while the channel takes no posts, and starts it again afterwards.
func (a Turns) syncClock() {
	switch parked := a.Clock.Parked != ""; {
	case parked && !a.TurnDue().IsZero():
		a.Turn.Left, a.Turn.Due = max(a.Quiet.Between(a.Log.Now, a.Turn.Due), time.Second), time.Time{}
	case !parked && len(holderDuties(a.Open)) > 0 && a.Turn.Left != 0:
		a.extend(a.Turn.Left, "clock.held_up")
	}
}

// extend leaves the turn's holders some time: at least a quarter of their deadline, and at most all of it.
func (a Turns) extend(left time.Duration, cause words.Key) {
	whole, holders := a.Turn.Deadline.Duration(), holderDuties(a.Open)
	a.Turn.Due, a.Turn.Left = a.Quiet.Add(a.Log.Now, min(max(left, whole/4), whole)).UTC(), 0
	note := a.Log.Announce(journal.TypeClock, words.Sentences(words.Say("turn.extended", cause, a.peopleOf(holders)), words.Say("turn.until", a.Turn.Due)))
	note.Pings, note.Turn = holders.Users(), a.Turn.ID
}
