package chase

import (
	"slices"

	"github.com/jehu/jehu/rules/race"
)

const ramReach = 2

// Check returns nil if the driver may seal the order now, and otherwise a
// *race.OrderError. A Dash is the runner's Sudden Escape, and a pursuer's Ram
// has the runner as its Target.
func (s State) Check(driver int, o race.Order) error {
	if s.runs(driver) {
		if o.Raise && driver != s.Runner {
			return &race.OrderError{Reason: race.PursuerRaise}
		}
		if err := s.checkMove(driver, o); err != nil {
			return err
		}
	}
	return s.level().Check(driver, o)
}

// checkMove applies the conditions that are a chase's own.
func (s State) checkMove(driver int, o race.Order) error {
	opponents := s.opponents(driver)
	switch o.Move {
	case race.Swerve:
		own, nimblest := s.Drivers[driver].Maneuver, 0
		for _, i := range opponents {
			nimblest = max(nimblest, s.Drivers[i].Maneuver)
		}
		if own < nimblest {
			return &race.OrderError{Reason: race.Outmaneuvered, Have: own, Need: nimblest}
		}
	case race.Ram:
		if !slices.Contains(opponents, o.Target) {
			return &race.OrderError{Reason: race.BadTarget}
		}
		pursuer := driver
		if driver == s.Runner {
			pursuer = o.Target
		}
		if lead := s.Drivers[pursuer].Lead; lead > ramReach {
			return &race.OrderError{Reason: race.OutOfReach, Have: lead, Need: ramReach}
		}
	case race.Dash:
		if driver != s.Runner {
			return &race.OrderError{Reason: race.PursuerDash}
		}
		shortest := MaxLead
		for _, i := range opponents {
			shortest = min(shortest, s.Drivers[i].Lead)
		}
		if shortest < DashLead {
			return &race.OrderError{Reason: race.DashTooEarly, Have: shortest, Need: DashLead}
		}
	}
	return nil
}

func (s State) opponents(driver int) []int {
	switch {
	case driver == s.Runner:
		return s.Pursuers()
	case s.runs(s.Runner):
		return []int{s.Runner}
	}
	return nil
}

// Fit returns what a sealed order becomes in the position as it is now, as
// race.State.Fit does. A pursuer's Raise is dropped too.
func (s State) Fit(driver int, o race.Order) race.Order {
	o.Raise = o.Raise && driver == s.Runner
	if s.runs(driver) && s.checkMove(driver, o) != nil {
		o.Move = race.NoMove
	}
	return s.level().Fit(driver, o)
}

// Moves returns the moves that the driver may choose now, NoMove aside.
func (s State) Moves(driver int) []race.Move {
	return slices.DeleteFunc(s.level().Moves(driver), func(m race.Move) bool {
		if m == race.Ram {
			return len(s.Targets(driver)) == 0
		}
		return s.checkMove(driver, race.Order{Move: m}) != nil
	})
}

// Targets returns those whom the driver may Ram.
func (s State) Targets(driver int) []int {
	return slices.DeleteFunc(s.opponents(driver), func(target int) bool {
		return s.Check(driver, race.Order{Move: race.Ram, Target: target}) != nil
	})
}

// MaxSpend returns the most that the driver can spend along with a legal move.
func (s State) MaxSpend(driver int, move race.Move) int { return s.level().MaxSpend(driver, move) }

// Chance returns on how many of the die's six faces the order's roll succeeds,
// if nobody else raises.
func (s State) Chance(driver int, o race.Order) int { return s.level().Chance(driver, o) }
