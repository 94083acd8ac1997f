package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/text/words"
)

// Side identifies those who fight together: a stock side, or a faction by its name.
type Side string

// The stock sides. Their values are stored, and their words are the catalogue's.
const (
	Players  Side = "Players"
	NPCs     Side = "NPCs"
	Rivals   Side = "Rivals"
	Runners  Side = "Runners"
	Pursuers Side = "Pursuers"
)

func (s Side) isStock() bool {
	return slices.Contains([]Side{Players, NPCs, Rivals, Runners, Pursuers}, s)
}

// Phrase implements words.Sayer.
func (s Side) Phrase() words.Phrase { return words.Term("side", string(s)) }

// Side returns the side that a participant fights for.
func (f Field) Side(seat *Seat) Side {
	switch {
	case seat.Faction != "":
		return Side(seat.Faction)
	case !seat.Drives():
		return f.Side(f.Seat(seat.With))
	}
	return f.Mode().Side(f, seat)
}

// Sides lists the sides that still have someone running.
func (f Field) Sides() []Side {
	var sides []Side
	for _, seat := range f.Where((*Seat).Running) {
		if side := f.Side(seat); !slices.Contains(sides, side) {
			sides = append(sides, side)
		}
	}
	return sides
}

// SideNames is Sides as they are stored, and typed as a faction.
func (f Field) SideNames() (names []string) {
	for _, side := range f.Sides() {
		names = append(names, string(side))
	}
	return names
}

// Allied reports whether an NPC in one seat would spare the other.
func (f Field) Allied(a, b *Seat) bool { return f.Mode().Allied(f, a, b) }
