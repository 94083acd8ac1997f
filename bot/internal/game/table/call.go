package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Mayhem makes calls and attacks, and moves people between vehicles.
type Mayhem struct{ attendance }

// Calling is a call as someone makes it.
type Calling struct {
	Character, Target sheet.Ref
	Hazard            string
	scene.Demand
}

// Callers returns the visitor's seats that can call, one for each pool. A
// faction calls through the preferred member, or else one who is still running.
func (v Visitor) Callers(preferred sheet.ID) ([]*scene.Seat, error) {
	able, err := v.AbleNow(v.Field().CheckCaller)
	var callers []*scene.Seat
	for _, seat := range able {
		switch at := slices.IndexFunc(callers, func(c *scene.Seat) bool { return v.Scene.PoolOf(c) == v.Scene.PoolOf(seat) }); {
		case at < 0:
			callers = append(callers, seat)
		case seat.Character == preferred, callers[at].Character != preferred && !callers[at].Running() && seat.Running():
			callers[at] = seat
		}
	}
	return callers, err
}

// Call spends a double to make someone save.
func (a Mayhem) Call(c Calling) error {
	if callers, _ := a.Callers(0); c.Character == (sheet.Ref{}) && len(callers) == 1 {
		c.Character.ID = callers[0].Character
	}
	caller, err := a.acting(c.Character, a.Field().CheckDouble)
	if err != nil {
		return err
	}
	target, targetErr := a.target(c.Target)
	hazard, hazardErr := a.Prose("what.hazard", c.Hazard)
	terms, termsErr := a.Scene.TermsFor(c.Demand, a.IsGM())
	if err := cmp.Or(targetErr, hazardErr, termsErr); err != nil {
		return err
	}
	return a.callOnWeakness(caller, target, hazard, terms)
}

func (v Visitor) target(ref sheet.Ref) (*scene.Seat, error) {
	if ref == (sheet.Ref{}) {
		return nil, refusal.Unreadable.Say("call.no_target")
	}
	return v.AnySeat(ref)
}
