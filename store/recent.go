package store

import (
	"bytes"
	"sync"
)

const (
	recentBytes = 1 << 20
	// largestRecent keeps one document from pushing out many.
	largestRecent = 64 << 10
	// keyWeight is about what remembering any key takes.
	keyWeight = 200
)

// recent holds copies of some documents as they were last committed, and knows
// of some keys that they hold none. After each commit a reader must fetch its
// pages again, which would be a tenth of an action's work.
type recent struct {
	mu     sync.Mutex
	kept   map[string]*copied
	weight int
}

// copied is never changed.
type copied struct {
	Document
	// awaited marks a place that is held for a read in progress.
	awaited bool
}

// load returns a key's document, and calls read unless it has a copy.
func (r *recent) load(key string, read func() (Document, error)) (Document, error) {
	r.mu.Lock()
	place := r.kept[key]
	if place == nil {
		place = &copied{awaited: true}
		r.put(key, place)
	}
	r.mu.Unlock()
	if !place.awaited {
		return place.clone(), nil
	}
	doc, err := read()
	r.mu.Lock()
	defer r.mu.Unlock()
	// A commit that came meanwhile has taken the place away.
	if err == nil && r.kept[key] == place {
		r.keep(key, doc)
	}
	return doc, err
}

// committed is told of every change that is saved, in order.
func (r *recent) committed(c *Change) {
	if c.Body != nil || c.Purge {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.remove(c.Key); len(c.Body) > 0 {
			r.keep(c.Key, Document{Version: c.Version, Body: c.Body})
		}
	}
}

func (r *recent) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kept, r.weight = nil, 0
}

func (r *recent) keep(key string, doc Document) {
	if r.remove(key); len(doc.Body) <= largestRecent {
		r.put(key, &copied{Document: doc.clone()})
	}
}

// put makes room at random.
func (r *recent) put(key string, c *copied) {
	for r.weight += keyWeight + len(c.Body); r.weight > recentBytes; {
		for other := range r.kept {
			r.remove(other)
			break
		}
	}
	if r.kept == nil {
		r.kept = map[string]*copied{}
	}
	r.kept[key] = c
}

func (r *recent) remove(key string) {
	if c := r.kept[key]; c != nil {
		r.weight -= keyWeight + len(c.Body)
		delete(r.kept, key)
	}
}

func (d Document) clone() Document { return Document{Version: d.Version, Body: bytes.Clone(d.Body)} }
