package race

import (
	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/fury"
)

// A Roll is one driver's order, paid for and rolled, in a race or a chase.
type Roll struct {
	Ran        bool  // false for a driver who was already out, and rolled nothing
	Order      Order // as paid: see State.Fit
	Die, Total int
	Difficulty int // the driver's own: with Raises, a feature, Hurt, an attack and a Dash; or the Push number
	Margin     int
	Success    bool
	Refresh    int // what a Push regained
	Pool       int // afterwards
}

// Rammable reports whether a Ram can hit the driver. It misses one who dashes
// or pushes.
func (r Roll) Rammable() bool { return r.Order.Move != Dash && r.Order.Move != Push }

// A Crash is what put a driver out of the scene. It is empty for one who drives on.
type Crash string

// The ways to crash in a round.
const (
	FailedDash Crash = "failed dash"
	BeatenDash Crash = "beaten dash" // the roll succeeded, but another dasher won
	FailedPush Crash = "failed push"
	Rammed     Crash = "rammed" // lost a collision, whoever began it, on a failed roll
)

// Roll plays the part of a round that races and chases share: every running
// racer pays, the Raises count, and each rolls one d6 in joining order. It
// returns the rolls, indexed as Racers, and the Difficulty after the Raises.
// A missing order is a spend of 0.
//
// Resolve begins with Roll, so a caller who plays whole rounds has no need of it.
func (s State) Roll(orders []Order, roll dice.Roller) (rolls []Roll, raised int) {
	rolls, raised = make([]Roll, len(s.Racers)), s.Difficulty
	for i := range min(len(orders), len(rolls)) {
		rolls[i].Order = s.Fit(i, orders[i])
		if rolls[i].Order.Raise {
			raised++
		}
	}
	for i, racer := range s.Racers {
		r := &rolls[i]
		r.Pool = racer.Pool
		if racer.Out {
			continue
		}
		test := s.test(racer, raised, r.Order)
		var result fury.PushResult
		if r.Order.Move == Push {
			result = fury.PushTheLimit(r.Order.Push, racer.Rating, roll)
		} else {
			result.Result = test.Roll(roll)
		}
		r.Ran, r.Difficulty, r.Refresh = true, test.Difficulty, result.Refresh
		r.Die, r.Total, r.Margin, r.Success = result.Die, result.Total, result.Margin, result.Success
		r.Pool += r.Refresh - r.Order.Spend - r.Order.Move.fee()
	}
	return rolls, raised
}
