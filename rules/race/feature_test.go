package race

import "testing"

func TestAFeatureChangesOnlyTheRollOfOneWhoStartsOnIt(t *testing.T) {
	s := State{Length: 10, Difficulty: 4, Features: map[int]int{2: 2, 3: -1}, Racers: []Racer{
		{Position: 1, Pool: 5}, {Position: 2, Pool: 5}, {Position: 3, Pool: 5}, {Position: 2, Rating: 20},
	}}
	orders := []Order{{}, {}, {}, {Move: Push, Push: 3}}
	result := Resolve(s, orders, func(int) int { return 4 })
	for i, want := range []struct{ difficulty, chance int }{{4, 3}, {6, 1}, {3, 4}, {3, 4}} {
		if got := result.Racers[i].Difficulty; got != want.difficulty {
			t.Errorf("racer %d rolled against %d, want %d", i, got, want.difficulty)
		}
		if got := s.Chance(i, orders[i]); got != want.chance {
			t.Errorf("racer %d has %d faces, want %d", i, got, want.chance)
		}
	}
}
