package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/clock"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
)

// nudgeGap is the least time between two nudges in one round.
const nudgeGap = 10 * time.Minute

// Finish does all that follows from the action: saves that roll themselves,
// the reveal once nobody is awaited, the next round, the ending and the clock.
func (a *Action) Finish() {
	for a.Scene.Underway() && a.advance() {
	}
	a.keepOrders()
	a.warnOfCuts()
	a.remindOfSaves()
	a.reportStandingOrders()
	a.promoteSecretKeeper()
	a.syncClock()
	a.countActor()
	if len(a.Log.Events) > 0 && a.Log.Events[0].Header().Seq == 1 {
		a.Born = a.stamp
	}
}

// advance takes one step that needs nobody, and reports whether it took one.
func (a *Action) advance() bool {
	play := a.play()
	play.Tidy()
	a.keepOrders()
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
	a.keepOrders()
	switch {
	case play.Decided():
		play.Conclude()
	case a.Scene.Kind != scene.Combat:
		play.Reveal(a.openEnvelopes())
	}
}

func (a *Action) nextRound() {
	a.turnPage()
	if a.Scene.Underway() {
		a.play().OpenRound()
	}
}

// turnPage starts a new epoch, with no orders and a full clock.
func (a *Action) turnPage() {
	a.Epoch, a.Opened = max(a.Epoch+1, a.stamp), a.stamp
	for _, e := range a.table.secrets.Orders {
		a.Opened = max(a.Opened, e.Stamp)
		*e = envelope{By: e.By, Standing: e.Standing}
	}
	a.opened = true
	a.resetClock()
}

// Resolve closes the round now, with defaults for the missing.
func (a *Action) Resolve() error {
	if err := cmp.Or(a.CheckGM("resolve a round"), a.checkRound()); err != nil {
		return err
	}
	// A combat has no reveal to show that the round was cut short.
	a.Log.Note(journal.TypeGM, "🛠️ %s resolves round %d.", a.actor(), a.Scene.Round).Silent = a.Scene.Kind != scene.Combat
	a.closeRound()
	return nil
}

// NextRound moves on from a round that has no person to wait for.
func (a *Action) NextRound() error {
	if err := cmp.Or(a.CheckGM("move to the next round"), a.checkRound()); err != nil {
		return err
	}
	if len(a.Waits()) > 0 {
		return refusal.Illegal.Say("This round is still waiting for %s. Use `/gm resolve` to go on without them.", a.Awaited())
	}
	a.closeRound()
	return nil
}

// mayPass is the Fitness to be Done.
func (v Visitor) mayPass(seat *scene.Seat) error {
	switch name := v.Cast.Get(seat.Character).Name; {
	case v.Field().GivesOrders(seat) && !v.Field().Decided():
		return refusal.Illegal.Say("%s is driving, and ends the round by sealing an order. Press `Order`.", name)
	case slices.Contains(v.Waits(), scene.Wait{Seat: seat, Need: scene.NeedAction}):
		return nil
	case len(v.Scene.SavesOf(seat)) > 0:
		return refusal.Illegal.Say("%s has nothing left to pass up, but a save is still open, and that can't be passed up.", name)
	default:
		return refusal.Illegal.Say("%s is already done: the round isn't waiting for a call or an attack from them.", name)
	}
}

// Done passes up this round's calls and attack: one character's, or by default
// those of everyone whom the actor plays.
func (a *Action) Done(ref Ref) error {
	if err := a.checkRound(); err != nil {
		return err
	}
	seats, err := a.seats(ref, a.mayPass)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		seat.Done = true
		a.attend(seat)
	}
	a.Log.Jot(journal.TypeScene, "Done for round %d: %s.", a.Scene.Round, a.Field().Names(seats))
	return nil
}

// seats returns the named seat, or by default all that are Able.
func (v Visitor) seats(ref Ref, fit Fitness) ([]*scene.Seat, error) {
	if ref == (Ref{}) {
		return v.Able(fit)
	}
	seat, err := v.Seat(ref, fit)
	return []*scene.Seat{seat}, err
}

// Lower agrees to lower Difficulty, for every driver whom the actor owns. A GM
// agrees for the NPCs.
func (a *Action) Lower() error {
	if err := a.checkRound(); err != nil {
		return err
	}
	seats := a.Scene.Where(func(s *scene.Seat) bool { return s.Racing() && a.runs(a.User.ID, a.Cast.Get(s.Character)) })
	if len(seats) == 0 {
		return refusal.Forbidden.Say("Only those who are still driving have a say in lowering Difficulty.")
	}
	if err := a.play().Vote(seats); err != nil {
		return err
	}
	if undecided := a.Scene.Undecided(); len(undecided) > 0 {
		a.Log.Note(journal.TypeScene, "🤝 For lowering Difficulty to %d: %s. Still to agree, with `Lower` or `/scene lower`: %s.",
			a.Scene.Difficulty-1, a.Field().Names(seats), a.Field().Names(undecided))
	}
	return nil
}

// Nudge pings those who are awaited, other than the actor.
func (a *Action) Nudge() error {
	if err := a.checkRound(); err != nil {
		return err
	}
	others := slices.DeleteFunc(slices.Clone(a.Awaited()), func(u chat.UserID) bool { return u == a.User.ID })
	switch next := a.Clock.Nudged.Add(nudgeGap); {
	case !a.Sits():
		return refusal.Forbidden.Say("Only those who play at this table can nudge.")
	case len(others) == 0:
		return refusal.Illegal.Say("The round isn't waiting for anyone else.")
	case a.Log.Now.Before(next):
		return refusal.Limit.Say("They were nudged less than %s ago. You can nudge again %s.", clock.Words(nudgeGap), next)
	}
	a.Clock.Nudged, a.Recheck = a.Log.Now, true
	a.Log.Note(journal.TypeClock, "👋 %s: round %d of **%s** is waiting for you.", a.persons(others), a.Scene.Round, a.Scene.Name).Pings = others
	return nil
}

// persons gives users the names by which the log knows them.
func (o *Open) persons(users []chat.UserID) []journal.Person {
	people := make([]journal.Person, len(users))
	for i, user := range users {
		people[i] = journal.Person{ID: user, Name: "a player"}
		if c := o.Cast.Active(user); c != nil {
			people[i].Name = c.Name
		} else if slices.Contains(o.Masters(), user) {
			people[i].Name = "the GM"
		}
	}
	return people
}
