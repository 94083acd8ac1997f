package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func openForFiles(t *testing.T) (_ *Store, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "jehu.db")
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s, path
}

func TestAFileLastsForAsLongAsSomethingUsesIt(t *testing.T) {
	s, _ := openForFiles(t)
	doc, uses, files := []byte("{}"), []string{"face"}, map[string][]byte{"face": []byte("pixels")}
	step := func(what string, kept bool, changes ...Change) {
		t.Helper()
		if err := s.CommitAll(t.Context(), changes...); err != nil {
			t.Fatalf("%s: %v", what, err)
		}
		if body, err := s.File(t.Context(), "face"); err != nil || (body != nil) != kept {
			t.Fatalf("%s: the file is %q: %v", what, body, err)
		}
	}
	step("given and not used", false, Change{Key: "a", Body: doc, Files: files})
	step("used", true, Change{Key: "a", Body: doc, Files: files, Uses: uses})
	step("a change with no document", true, Change{Key: "a", PushUndo: doc})
	step("moved to another key", true, Change{Key: "a", Purge: true, Wipe: WipeNever}, Change{Key: "b", Body: doc, Uses: uses})
	step("held by an undo step", true, Change{Key: "b", Body: doc}, Change{Key: "a", PushUndo: doc, UndoUses: uses})
	step("brought back by the undo", true, Change{Key: "a", PopUndo: true}, Change{Key: "b", Body: doc, Uses: uses})
	step("held again", true, Change{Key: "b", Body: doc, PushUndo: doc, UndoUses: uses})
	for left := undoDepth - 1; left >= 0; left-- {
		step("further steps", left > 0, Change{Key: "b", PushUndo: doc})
	}
	step("used again", true, Change{Key: "a", Body: doc, Files: files, Uses: uses})
	step("purged", false, Change{Key: "a", Purge: true})
}

func TestARewrittenEntryLeavesNoTrace(t *testing.T) {
	s, path := openForFiles(t)
	for _, c := range []Change{
		{Key: "a", Entries: []Entry{{Seq: 1, Body: []byte("regretted words"), Credits: []byte("regretted author")}}, Undone: []int64{1}},
		{Key: "a", Rewritten: []Entry{{Seq: 1, Body: []byte("gone")}}},
	} {
		if err := s.Commit(t.Context(), c); err != nil {
			t.Fatal(err)
		}
	}
	entries, err := s.EntriesAfter(t.Context(), "a", 0, 2)
	if err != nil || len(entries) != 1 || string(entries[0].Body) != "gone" || !entries[0].Undone {
		t.Errorf("the journal is %+v: %v", entries, err)
	}
	for _, name := range []string{path, path + "-wal"} {
		if raw, err := os.ReadFile(name); err != nil || bytes.Contains(raw, []byte("regretted")) {
			t.Errorf("%s still has the words: %v", name, err)
		}
	}
}
