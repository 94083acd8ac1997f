package ruletest

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// Check is rapid.Check, seeded and with more cases unless rapid's flags say otherwise.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for _, setting := range [][2]string{{"rapid.seed", "1"}, {"rapid.checks", "500"}} {
		if f := flag.Lookup(setting[0]); f.Value.String() == f.DefValue {
			if err := f.Value.Set(setting[1]); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

// AnyDice draws a stream of dice.
func AnyDice(t *rapid.T) dice.Roller {
	return dice.Link{rapid.Byte().Draw(t, "dice"), rapid.Byte().Draw(t, "dice")}.Roller()
}

// AnyRacer draws a racer short of the given position.
func AnyRacer(t *rapid.T, length int) race.Racer {
	seldom := func(label string) bool { return rapid.IntRange(0, 5).Draw(t, label) == 3 }
	return race.Racer{
		Position: rapid.IntRange(0, length-1).Draw(t, "position"),
		Pool:     rapid.IntRange(0, 12).Draw(t, "pool"), Rating: rapid.IntRange(0, 20).Draw(t, "rating"),
		Speed: rapid.IntRange(1, 2).Draw(t, "speed"), Maneuver: rapid.IntRange(1, 2).Draw(t, "maneuver"),
		Hurt: seldom("hurt"), Attacked: seldom("attacked"), Out: seldom("out"), Setbacks: max(0, rapid.IntRange(-12, 2).Draw(t, "setbacks")),
	}
}

// AnyOrders draws an order, legal or not, for each of so many drivers.
func AnyOrders(t *rapid.T, drivers int) []race.Order {
	orders := make([]race.Order, drivers)
	for i := range orders {
		orders[i] = race.Order{
			Spend: rapid.IntRange(-1, 14).Draw(t, "spend"), Raise: rapid.Bool().Draw(t, "raise"),
			Move:   rapid.SampledFrom([]race.Move{race.Ram, race.Dash, race.Push, race.Swerve, race.NoMove, "fly"}).Draw(t, "move"),
			Target: rapid.IntRange(-1, drivers).Draw(t, "target"), Push: rapid.IntRange(1, 7).Draw(t, "push"),
			Defaulted: rapid.Bool().Draw(t, "defaulted"),
		}
	}
	return orders
}

// Choices is what race.State and chase.State have in common.
type Choices interface {
	Running() []int
	Check(driver int, o race.Order) error
	Fit(driver int, o race.Order) race.Order
	Moves(driver int) []race.Move
	Targets(driver int) []int
	MaxSpend(driver int, move race.Move) int
}

// OffersMatchCheck fails unless every choice on offer is accepted, every order
// accepted was on offer, and Fit always makes an order legal without changing a
// legal one.
func OffersMatchCheck(t *rapid.T, s Choices, orders []race.Order) {
	for _, i := range s.Running() {
		moves := append(s.Moves(i), race.NoMove)
		for _, m := range moves {
			targets := []int{0}
			if m == race.Ram {
				targets = s.Targets(i)
			}
			for _, target := range targets {
				o := race.Order{Spend: s.MaxSpend(i, m), Move: m, Target: target, Push: fury.MaxPush}
				if err := s.Check(i, o); err != nil {
					t.Fatalf("driver %d is offered %+v: %v", i, o, err)
				}
				o.Spend++
				if s.Check(i, o) == nil {
					t.Fatalf("driver %d may spend past the most on offer: %+v", i, o)
				}
			}
		}
		o, fitted := orders[i], s.Fit(i, orders[i])
		if err := s.Check(i, fitted); err != nil {
			t.Fatalf("driver %d's %+v fits as %+v: %v", i, o, fitted, err)
		}
		if s.Check(i, o) != nil {
			continue
		}
		if !slices.Contains(moves, o.Move) || o.Move == race.Ram && !slices.Contains(s.Targets(i), o.Target) {
			t.Fatalf("driver %d's %+v is accepted but not offered", i, o)
		}
		if fitted.Spend != o.Spend || fitted.Raise != o.Raise || fitted.Move != o.Move {
			t.Fatalf("driver %d's legal %+v fits as %+v", i, o, fitted)
		}
	}
}
