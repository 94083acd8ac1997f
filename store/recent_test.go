package store

import (
	"bytes"
	"fmt"
	"testing"
)

func TestALoadGivesWhatWasLastSaved(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	expect := func(body []byte, version int) {
		t.Helper()
		for range 2 {
			doc := must(s.Load(ctx, "k"))
			equal(t, doc, Document{Version: version, Body: body})
			clear(doc.Body)
		}
	}
	expect(nil, 0)
	reused := []byte("one")
	ok(t, s.Commit(ctx, Change{Action: 1, Key: "k", Version: 1, Body: reused}))
	clear(reused)
	expect([]byte("one"), 1)
	is(t, s.Commit(ctx, Change{Action: 1, Key: "k", Version: 2, Body: []byte("repeat")}), ErrRepeat)
	ok(t, s.Commit(ctx, Change{Key: "k", Secret: []byte("no document")}))
	expect([]byte("one"), 1)
	large := bytes.Repeat([]byte("x"), largestRecent+1)
	ok(t, s.Commit(ctx, Change{Key: "k", Version: 3, Body: large}))
	expect(large, 3)
	ok(t, s.Commit(ctx, Change{Key: "k", Purge: true, Version: 4, Body: []byte("anew")}))
	expect([]byte("anew"), 4)
	ok(t, s.Commit(ctx, Change{Key: "k", Purge: true}))
	expect(nil, 0)
}

func TestAReadThatACommitOvertakesIsNotKept(t *testing.T) {
	for _, c := range []Change{{Key: "k", Body: []byte("new")}, {Key: "k", Purge: true}} {
		var r recent
		must(r.load("k", func() (Document, error) {
			r.committed(&c)
			return Document{Body: []byte("old")}, nil
		}))
		equal(t, must(r.load("k", func() (Document, error) { return Document{Body: c.Body}, nil })).Body, c.Body)
	}
}

func TestFewDocumentsStayInMemory(t *testing.T) {
	var r recent
	for i := range 10_000 {
		r.committed(&Change{Key: fmt.Sprint("saved", i), Body: make([]byte, 1000)})
		must(r.load(fmt.Sprint("absent", i), func() (Document, error) { return Document{}, nil }))
	}
	weight := 0
	for _, c := range r.kept {
		weight += keyWeight + len(c.Body)
	}
	if weight != r.weight || weight > recentBytes || weight < recentBytes/2 {
		t.Errorf("it keeps %d bytes, and counts %d", weight, r.weight)
	}
}
