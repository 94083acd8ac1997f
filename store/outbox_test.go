package store

import "testing"

func bodies(pending []Pending) (all []string) {
	for _, p := range pending {
		all = append(all, string(p.Body))
	}
	return all
}

func post(t *testing.T, s *Store, key, lane, text string, merge bool) {
	t.Helper()
	commit(t, s, Change{Key: key, Messages: []Message{{Key: key, Lane: lane, Merge: merge, Body: []byte(text)}}})
}

func TestEachLaneHasAHead(t *testing.T) {
	ctx := t.Context()
	s, _ := fresh(t)
	for _, text := range []string{"y1", "x1", "y2", "z1", "x2"} {
		post(t, s, "a", text[:1], text, false)
	}
	post(t, s, "b", "zz", "other", false)
	equal(t, bodies(must(s.Heads(ctx, "a", ""))), []string{"x1", "y1", "z1"})
	equal(t, bodies(must(s.Lane(ctx, "a", "y"))), []string{"y1", "y2"})
	equal(t, must(s.Heads(ctx, "c", "")), nil)
	for after, next := range map[string]string{"": "a", "a": "b", "b": ""} {
		equal(t, must(s.NextPending(ctx, after)), next)
	}
}

func TestMessagesMergeUntilOneIsTried(t *testing.T) {
	ctx := t.Context()
	s, _ := fresh(t)
	post(t, s, "a", "card", "1", true)
	post(t, s, "a", "card", "2", true)
	must(s.Record(ctx, Progress{Key: "a", ID: must(s.Heads(ctx, "a", ""))[0].ID, State: []byte("tried")}))
	post(t, s, "a", "card", "3", true)
	post(t, s, "a", "card", "4", true)
	post(t, s, "a", "card", "5", false)
	post(t, s, "a", "card", "6", true)
	equal(t, bodies(must(s.Lane(ctx, "a", "card"))), []string{"1", "3", "5", "6"})
}

func TestProgressIsSavedWhole(t *testing.T) {
	ctx := t.Context()
	s, _ := fresh(t)
	post(t, s, "a", "x", "1", false)
	id := must(s.Heads(ctx, "a", ""))[0].ID
	equal(t, must(s.Record(ctx, Progress{Key: "a", ID: id, State: []byte("s"), Lane: "y", Notes: map[string][]byte{"n": {1}}})), true)
	equal(t, must(s.Heads(ctx, "a", "")), []Pending{{Message{"a", "y", false, []byte("1")}, id, []byte("s")}})
	equal(t, must(s.Note(ctx, "a", "n")), []byte{1})

	then := []Message{{Key: "a", Lane: "x", Body: []byte("2")}}
	must(s.Record(ctx, Progress{Key: "a", ID: id, Done: true, Notes: map[string][]byte{"n": nil}, Then: then}))
	equal(t, bodies(must(s.Heads(ctx, "a", ""))), []string{"2"})
	equal(t, must(s.Note(ctx, "a", "n")), nil)
}

func TestProgressOnAPurgedMessageChangesNothing(t *testing.T) {
	ctx := t.Context()
	s, _ := fresh(t)
	post(t, s, "a", "x", "old", false)
	id := must(s.Heads(ctx, "a", ""))[0].ID
	commit(t, s, Change{Key: "a", Purge: true})
	post(t, s, "a", "x", "new", false)
	equal(t, must(s.Record(ctx, Progress{Key: "a", ID: id, Done: true, Notes: map[string][]byte{"n": {1}}})), false)
	equal(t, bodies(must(s.Heads(ctx, "a", ""))), []string{"new"})
	equal(t, must(s.Note(ctx, "a", "n")), nil)
}
