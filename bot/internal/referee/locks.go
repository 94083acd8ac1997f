package referee

import (
	"sync"

	"github.com/jehu/jehu/bot/internal/cache"
	"github.com/jehu/jehu/bot/internal/game/table"
)

// locks is a mutex for each key that is in use.
type locks struct {
	mu   sync.Mutex
	held map[string]*keyLock
	// outlines and habits are good until their key is next locked for a change.
	outlines cache.Map[string, *table.Table]
	habits   cache.Map[string, table.Habits]
}

type keyLock struct {
	sync.Mutex
	users int
}

// lock holds a key for a change.
func (l *locks) lock(key string) (unlock func()) {
	unlock = l.hold(key)
	l.outlines.Drop(key)
	l.habits.Drop(key)
	return unlock
}

// hold keeps a key from changing.
func (l *locks) hold(key string) (unlock func()) {
	l.mu.Lock()
	k := l.held[key]
	if k == nil {
		if k = new(keyLock); l.held == nil {
			l.held = map[string]*keyLock{}
		}
		l.held[key] = k
	}
	k.users++
	l.mu.Unlock()
	k.Lock()
	return func() {
		k.Unlock()
		l.mu.Lock()
		defer l.mu.Unlock()
		if k.users--; k.users == 0 {
			delete(l.held, key)
		}
	}
}
