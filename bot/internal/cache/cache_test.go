package cache

import (
	"math/rand/v2"
	"testing"
)

func TestAMapStaysWithinItsRoomAndGivesWhatWasLastPut(t *testing.T) {
	const keys, room = 50, 100
	var m Map[int, int]
	random, last, fullest := rand.New(rand.NewPCG(1, 2)), map[int]int{}, 0
	for range 5000 {
		// Each value is its own weight.
		key, value := random.IntN(keys), 1+random.IntN(10)
		if random.IntN(5) == 0 {
			m.Drop(key)
			delete(last, key)
		} else {
			m.Put(key, value, value, room)
			last[key] = value
		}
		if got, _ := m.Get(key); got != last[key] {
			t.Fatalf("key %d has %d, want %d", key, got, last[key])
		}
		weight := 0
		for key := range keys {
			got, found := m.Get(key)
			if weight += got; found && got != last[key] {
				t.Fatalf("key %d has %d, want %d", key, got, last[key])
			}
		}
		fullest = max(fullest, weight)
	}
	if fullest != room {
		t.Errorf("it held %d at most, with room for %d", fullest, room)
	}
}
