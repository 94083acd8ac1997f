package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var noon = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)

// must unwraps a result that no test expects to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func is(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

func openAt(t testing.TB, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	ok(t, err)
	t.Cleanup(func() { ok(t, s.Close()) })
	return s
}

func fresh(t testing.TB) (*Store, string) {
	path := filepath.Join(t.TempDir(), "jehu.db")
	return openAt(t, path), path
}

func commit(t testing.TB, s *Store, c Change) {
	t.Helper()
	ok(t, s.Commit(t.Context(), c))
}

func body(t testing.TB, s *Store, key string) string {
	return string(must(s.Load(t.Context(), key)).Body)
}

// onDisk reports whether the database or its log holds text. Reading them drops
// this process's file locks, which matters only to other processes.
func onDisk(t testing.TB, path, text string) bool {
	for _, name := range []string{path, path + "-wal"} {
		raw, err := os.ReadFile(name)
		if !errors.Is(err, fs.ErrNotExist) {
			ok(t, err)
		}
		if bytes.Contains(raw, []byte(text)) {
			return true
		}
	}
	return false
}

// everything is a change that writes text to every table that a Change can.
func everything(key, text string) Change {
	b := []byte(text)
	return Change{
		Key: key, Version: 3, Body: b, Wake: noon, Secret: b, Users: []string{text}, PushUndo: b,
		Entries: []Entry{{Seq: 1, Body: b}}, Messages: []Message{{Key: key, Lane: "post", Body: b}},
	}
}

func TestACommitOutlastsARestart(t *testing.T) {
	ctx := t.Context()
	s, path := fresh(t)
	commit(t, s, everything("a", "x"))
	ok(t, s.Beat(ctx, noon))
	ok(t, s.Close())

	s = openAt(t, path)
	equal(t, must(s.Load(ctx, "a")), Document{Version: 3, Body: []byte("x")})
	equal(t, string(must(s.Secret(ctx, "a"))), "x")
	equal(t, string(must(s.TopUndo(ctx, "a"))), "x")
	equal(t, must(s.KeysOf(ctx, "x")), []string{"a"})
	equal(t, must(s.EntriesAfter(ctx, "a", 0, 9)), []Entry{{Seq: 1, Body: []byte("x")}})
	equal(t, must(s.Due(ctx, "", noon, 9)), []string{"a"})
	equal(t, must(s.LastBeat(ctx)), noon)
	equal(t, must(s.Backlog(ctx)), 1)
}

func TestWhatIsMissingReadsAsZero(t *testing.T) {
	ctx := t.Context()
	s, _ := fresh(t)
	equal(t, must(s.Load(ctx, "a")), Document{})
	equal(t, must(s.Secret(ctx, "a")), nil)
	equal(t, must(s.TopUndo(ctx, "a")), nil)
	equal(t, must(s.Due(ctx, "", noon, 9)), nil)
	equal(t, must(s.LastBeat(ctx)), time.Time{})

	commit(t, s, Change{Key: "a", Body: []byte{}})
	equal(t, must(s.Load(ctx, "a")).Body, []byte{})
}

func TestARepeatChangesNothing(t *testing.T) {
	s, _ := fresh(t)
	commit(t, s, Change{Action: 7, Key: "a", Body: []byte("first")})
	is(t, s.Commit(t.Context(), Change{Action: 7, Key: "a", Purge: true}), ErrRepeat)
	equal(t, body(t, s, "a"), "first")

	for _, text := range []string{"timer", "next timer"} {
		commit(t, s, Change{Key: "a", Body: []byte(text)})
		equal(t, body(t, s, "a"), text)
	}
}

func TestAFailedChangeSavesNothingAndCanBeTriedAgain(t *testing.T) {
	s, _ := fresh(t)
	commit(t, s, everything("a", "old"))
	again := everything("a", "new")
	again.Action = 7
	if s.Commit(t.Context(), again) == nil {
		t.Fatal("the journal took one Seq twice")
	}
	equal(t, body(t, s, "a"), "old")
	again.Entries = nil
	commit(t, s, again)
}

func TestIncompleteChangesAreRefused(t *testing.T) {
	s, _ := fresh(t)
	for _, c := range []Change{{Body: []byte("x")}, {Key: "a", Erase: "mia"}} {
		if s.Commit(t.Context(), c) == nil {
			t.Errorf("took %+v", c)
		}
	}
}

func TestActionsAreForgottenAfterADay(t *testing.T) {
	s, _ := fresh(t)
	const old, recent, latest = 1, uint64(actionMemory), uint64(actionMemory) + 2
	commit(t, s, Change{Action: old, Key: "a"})
	commit(t, s, Change{Action: recent, Key: "a"})
	for i := range uint64(pruneEvery) {
		commit(t, s, Change{Action: latest + i, Key: "a"})
	}
	is(t, s.Commit(t.Context(), Change{Action: recent, Key: "a"}), ErrRepeat)
	commit(t, s, Change{Action: old, Key: "a"})
}

func TestATimerIsWrittenWithItsDocument(t *testing.T) {
	ctx := t.Context()
	s, _ := fresh(t)
	for i, key := range []string{"c", "b", "a"} {
		commit(t, s, Change{Key: key, Body: []byte("x"), Wake: noon.Add(time.Duration(i))})
	}
	equal(t, must(s.Due(ctx, "", noon.Add(1), 9)), []string{"c", "b"})
	equal(t, must(s.Due(ctx, "", noon.Add(9), 1)), []string{"c"})

	commit(t, s, Change{Key: "a"})
	commit(t, s, Change{Key: "b", Body: []byte("x")})
	commit(t, s, Change{Key: "c", Body: []byte("x"), Wake: noon.Add(time.Hour)})
	equal(t, must(s.Due(ctx, "", noon.Add(time.Minute), 9)), []string{"a"})
	equal(t, must(s.Due(ctx, "", noon.Add(1), 9)), nil)
}

func keepAll(body []byte, _ string) []byte { return body }

func TestSeatsAddUpUntilErased(t *testing.T) {
	s, _ := fresh(t)
	commit(t, s, Change{Key: "b", Users: []string{"mia", "dom"}})
	commit(t, s, Change{Key: "a", Users: []string{"mia", "dom"}})
	commit(t, s, Change{Key: "a", Users: []string{"mia"}, Erase: "dom", Scrub: keepAll})
	equal(t, must(s.KeysOf(t.Context(), "mia")), []string{"a", "b"})
	equal(t, must(s.KeysOf(t.Context(), "dom")), []string{"b"})
}

func TestTheJournalPagesBothWays(t *testing.T) {
	s, _ := fresh(t)
	var all []Entry
	for seq := range int64(5) {
		all = append(all, Entry{Seq: seq + 1, Body: fmt.Append(nil, seq)})
	}
	commit(t, s, Change{Key: "a", Entries: all})
	commit(t, s, Change{Key: "b", Entries: all, Undone: []int64{4}})
	commit(t, s, Change{Key: "a", Undone: []int64{3}})
	all[2].Undone = true
	equal(t, must(s.EntriesAfter(t.Context(), "a", 1, 3)), all[1:4])
	equal(t, must(s.EntriesBefore(t.Context(), "a", 4, 2)), []Entry{all[2], all[1]})
	equal(t, must(s.EntriesBefore(t.Context(), "a", math.MaxInt64, 1)), all[4:])
}

func TestTheUndoStackKeepsTheLastTwenty(t *testing.T) {
	s, _ := fresh(t)
	for i := range byte(25) {
		commit(t, s, Change{Key: "a", PushUndo: []byte{i}})
	}
	for i := byte(24); i >= 5; i-- {
		equal(t, must(s.TopUndo(t.Context(), "a")), []byte{i})
		commit(t, s, Change{Key: "a", PopUndo: true})
	}
	equal(t, must(s.TopUndo(t.Context(), "a")), nil)

	commit(t, s, Change{Key: "a", PopUndo: true, PushUndo: []byte{1}})
	commit(t, s, Change{Key: "a", Erase: "dom", Scrub: keepAll})
	equal(t, must(s.TopUndo(t.Context(), "a")), nil)
}

func TestChangesToSeveralKeysAreSavedTogetherOrNotAtAll(t *testing.T) {
	s, _ := fresh(t)
	commit(t, s, everything("b", "old"))
	if s.CommitAll(t.Context(), Change{Key: "a", Body: []byte("new")}, everything("b", "new")) == nil {
		t.Fatal("the journal took one Seq twice")
	}
	equal(t, body(t, s, "a")+body(t, s, "b"), "old")
	is(t, s.CommitAll(t.Context(), Change{Key: "a", Body: []byte("new")}, Change{Key: "b", ClearUndo: true}), nil)
	equal(t, body(t, s, "a"), "new")
	if step, err := s.TopUndo(t.Context(), "b"); step != nil || err != nil {
		t.Errorf("the undo stack still has %q (%v)", step, err)
	}
}
