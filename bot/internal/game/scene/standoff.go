package scene

import (
	"slices"

	"github.com/jehu/jehu/rules/driver"
)

// WaitingAces returns the aces of a race in which nobody moved last round. An ace that
// has nothing to gain by moving first will wait for as long as the others do.
func (s *Scene) WaitingAces() []*Seat {
	racing := s.Where((*Seat).Racing)
	if slices.ContainsFunc(racing, func(seat *Seat) bool { return !seat.stoodStill() }) {
		return nil
	}
	return slices.DeleteFunc(racing, func(seat *Seat) bool { return seat.Style != driver.Ace })
}

func (s *Seat) stoodStill() bool {
	n := len(s.Trail)
	return n > 1 && s.Trail[n-1] == s.Trail[n-2]
}
