package notebook

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// The limits of a tower, which keep its picture readable on a phone.
const (
	MaxFloor   = 12
	MaxOnFloor = 4
)

// CheckFloor refuses a floor that no tower has.
func CheckFloor(floor int) error { return refusal.Range("what.floor", floor, 1, MaxFloor) }

// Floor is one floor of the tower, and the people on it.
type Floor struct {
	Number int
	People []Entry
}

// Tower returns the floors that some entries make, from the bottom. It has no empty floor.
func Tower(entries []Entry) (floors []Floor) {
	people := Where(entries, func(e Entry) bool { return e.Floor != 0 })
	slices.SortStableFunc(people, func(a, b Entry) int { return a.Floor - b.Floor })
	for _, e := range people {
		if len(floors) == 0 || floors[len(floors)-1].Number != e.Floor {
			floors = append(floors, Floor{Number: e.Floor})
		}
		top := &floors[len(floors)-1]
		top.People = append(top.People, e)
	}
	return floors
}

// CloseGaps returns entries whose floors are counted from 1, with none missing.
// A gap would tell a player of a floor that is still hidden.
func CloseGaps(entries []Entry) []Entry {
	counted := map[int]int{}
	for i, floor := range Tower(entries) {
		counted[floor.Number] = i + 1
	}
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Floor = counted[entries[i].Floor]
	}
	return entries
}
