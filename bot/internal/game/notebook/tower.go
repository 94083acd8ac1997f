package notebook

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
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

// towerKey tells towers apart. A notebook has one that stands, and each closed case keeps its own.
type towerKey struct {
	filed    bool
	caseName string
}

func (e Entry) tower() towerKey {
	if !e.Filed {
		return towerKey{}
	}
	return towerKey{filed: true, caseName: typed.Fold(e.Case)}
}

// TowerWith returns those of some entries who have a floor in the same tower as another.
func TowerWith(e Entry, entries []Entry) []Entry {
	key := e.tower()
	return Where(entries, func(o Entry) bool { return o.Floor != 0 && o.tower() == key })
}

// CheckFloorsSince refuses a book in which someone has come to a full floor since an earlier copy of it.
func (b Book) CheckFloorsSince(earlier Book) error {
	for _, e := range b.Entries {
		if e.Floor == 0 {
			continue
		}
		if was, _ := earlier.Entry(e.ID); was.Floor == e.Floor && was.tower() == e.tower() {
			continue
		}
		if len(Where(TowerWith(e, b.Entries), func(o Entry) bool { return o.Floor == e.Floor })) > MaxOnFloor {
			return refusal.Limit.Say("tower.would_overfill", e.Floor, MaxOnFloor)
		}
	}
	return nil
}

// CloseGaps returns entries whose floors are counted from 1 in each tower, with none
// missing. A gap would tell a player of a floor that is still hidden.
func CloseGaps(entries []Entry) []Entry {
	taken := map[towerKey][]int{}
	for _, e := range entries {
		if e.Floor != 0 {
			taken[e.tower()] = append(taken[e.tower()], e.Floor)
		}
	}
	for key, floors := range taken {
		slices.Sort(floors)
		taken[key] = slices.Compact(floors)
	}
	entries = slices.Clone(entries)
	for i, e := range entries {
		if e.Floor != 0 {
			entries[i].Floor = 1 + slices.Index(taken[e.tower()], e.Floor)
		}
	}
	return entries
}
