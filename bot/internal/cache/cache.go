// Package cache keeps values in memory, within a bound.
package cache

import "sync"

// Map makes room at random. Dropping the oldest would miss every time on a round of
// keys that is just too long. Its zero value is ready, and safe for concurrent use.
type Map[K comparable, V any] struct {
	mu     sync.Mutex
	kept   map[K]entry[V]
	weight int
}

type entry[V any] struct {
	value  V
	weight int
}

// Get gives the zero value for a key that is not kept.
func (m *Map[K, V]) Get(key K) (value V, found bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	e, found := m.kept[key]
	return e.value, found
}

// Put keeps a value, and drops others until all the weights add up to room at most.
func (m *Map[K, V]) Put(key K, value V, weight, room int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.drop(key)
	for other := range m.kept {
		if m.weight+weight <= room {
			break
		}
		m.drop(other)
	}
	if m.kept == nil {
		m.kept = map[K]entry[V]{}
	}
	m.kept[key], m.weight = entry[V]{value, weight}, m.weight+weight
}

// Drop forgets a key.
func (m *Map[K, V]) Drop(key K) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.drop(key)
}

func (m *Map[K, V]) drop(key K) {
	m.weight -= m.kept[key].weight
	delete(m.kept, key)
}
