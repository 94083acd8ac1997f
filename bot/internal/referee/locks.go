package referee

import "sync"

// locks is a mutex for each key that is in use. To rule out deadlock, they are taken
// in this order: a channel's defaults, then tables in the order of their keys, and
// then at most one campaign. Nothing else is locked while a person is.
type locks struct {
	mu   sync.Mutex
	held map[string]*keyLock
}

type keyLock struct {
	sync.Mutex
	users int
}

// lock waits for a key, and keeps anyone else from changing what it holds.
func (l *locks) lock(key string) (unlock func()) {
	l.mu.Lock()
	if l.held == nil {
		l.held = map[string]*keyLock{}
	}
	k := l.held[key]
	if k == nil {
		k = new(keyLock)
		l.held[key] = k
	}
	k.users++
	l.mu.Unlock()

	k.Lock()
	return func() {
		k.Unlock()
		l.mu.Lock()
		defer l.mu.Unlock()
		k.users--
		if k.users == 0 {
			delete(l.held, key)
		}
	}
}
