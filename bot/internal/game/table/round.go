package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Round opens and closes rounds, by the clock or at someone's word.
type Round struct {
	attendance
	orders Orders
	saves  Saves
	timer  Timer
}

// nudgeGap is the least time between two nudges in one round.
const nudgeGap = 10 * time.Minute

// Resolve closes the round now, with defaults for the missing.
func (a Round) Resolve() error {
	if err := cmp.Or(a.CheckGM("deed.resolve"), a.checkTimely()); err != nil {
		return err
	}
	if a.Scene.Between {
		return a.NextRound()
	}
	// A combat has no reveal to show that the round was cut short.
	a.Log.Note(journal.TypeGM, "round.resolves", a.actor(), a.Scene.Round).Silent = a.Scene.HasOrders()
	a.closeRound()
	return nil
}

// NextRound moves on from a round that has no person to wait for.
func (a Round) NextRound() error {
	if err := cmp.Or(a.CheckGM("deed.next_round"), a.checkTimely()); err != nil {
		return err
	}
	if a.Scene.Between {
		a.nextRound()
		return nil
	}
	if len(a.Waits()) > 0 {
		return refusal.Illegal.Say("round.still_waiting", a.Awaited())
	}
	a.closeRound()
	return nil
}

// mayPass refuses a seat that has no call or attack to pass up.
func (v Visitor) mayPass(seat *scene.Seat) error {
	switch name := v.Cast.Get(seat.Character).Name; {
	case slices.Contains(v.Waits(), scene.Wait{Seat: seat, Need: scene.NeedAction}):
		return nil
	case v.Field().GivesOrders(seat) && !v.Field().Decided():
		return refusal.Illegal.Say("round.done_driving", name)
	case len(v.Scene.SavesOf(seat)) > 0:
		return refusal.Illegal.Say("round.done_saving", name)
	default:
		return refusal.Illegal.Say("round.done_already", name)
	}
}

// Done passes up this round's calls and attack: one character's, or by default
// those of everyone whom the actor plays.
func (a Round) Done(ref sheet.Ref) error {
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
	a.Log.NoteSilently(journal.TypeScene, "round.done", a.Scene.Round, a.Field().Names(seats))
	return nil
}

// Lower agrees to lower Difficulty, for every driver whom the actor owns. A GM
// agrees for the NPCs.
func (a Round) Lower() error {
	if err := a.checkRound(); err != nil {
		return err
	}
	seats := a.Scene.Where(func(s *scene.Seat) bool { return s.Racing() && a.runs(a.User.ID, a.Cast.Get(s.Character)) })
	if len(seats) == 0 {
		return refusal.Forbidden.Say("lower.not_driving")
	}
	if err := a.play().Vote(seats); err != nil {
		return err
	}
	if undecided := a.Scene.Undecided(); len(undecided) > 0 {
		a.Log.Note(journal.TypeScene, "lower.votes",
			a.Scene.Difficulty-1, a.Field().Names(seats), a.Field().Names(undecided))
	}
	return nil
}

// Nudge pings those who are awaited, other than the actor.
func (a Round) Nudge() error {
	if err := a.checkTimely(); err != nil {
		return err
	}
	others := without(a.Awaited(), a.User.ID)
	switch next := a.Clock.Nudged.Add(nudgeGap); {
	case !a.PlaysHere():
		return refusal.Forbidden.Say("nudge.stranger")
	case len(others) == 0:
		return refusal.Illegal.Say("nudge.nobody")
	case a.Log.Now.Before(next):
		return refusal.Limit.Say("nudge.too_soon", nudgeGap, next)
	}
	a.Clock.Nudged, a.Recheck = a.Log.Now, true
	a.Log.Note(journal.TypeClock, "nudge.sent", a.persons(others), a.Scene.Round, a.Scene.Name).Pings = others
	return nil
}
