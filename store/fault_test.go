package store

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/jehu/jehu/migrations"
)

func TestAnyPathWorksAndItsFilesArePrivate(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"a b.db", "what?mode=ro.db", "#1 100%.db", "new folder/é.db", ":memory:", "file:x.db"} {
		s := openAt(t, path)
		commit(t, s, everything("a", "here"))
		equal(t, body(t, s, "a"), "here")
		equal(t, onDisk(t, path, "here"), true)
		ok(t, Backup(t.Context(), path, path+" copy"))
		for _, suffix := range []string{"", "-wal", "-shm", " copy"} {
			equal(t, must(os.Stat(path+suffix)).Mode().Perm(), ownerOnly)
		}
	}
}

func TestAPathThatNamesNoFileIsRefused(t *testing.T) {
	for _, path := range []string{"", t.TempDir()} {
		if _, err := Open(t.Context(), path); err == nil {
			t.Errorf("opened %q", path)
		}
	}
}

func TestTheConnectionsHaveTheirSettings(t *testing.T) {
	s, _ := fresh(t)
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "secure_delete": "1", "busy_timeout": "5000", "fullfsync": "1", "checkpoint_fullfsync": "1"} {
		equal(t, must(list(t.Context(), s.writer.conn, column[string], "PRAGMA "+pragma)), []string{want})
	}
	if _, err := s.readers.Exec(`DELETE FROM documents`); err == nil {
		t.Error("a reader wrote")
	}
}

func TestABackupsConnectionsSyncFully(t *testing.T) {
	_, path := fresh(t)
	for _, options := range []string{readerOptions, draftOptions} {
		db := connect(path, options)
		for _, pragma := range []string{"fullfsync", "checkpoint_fullfsync"} {
			equal(t, must(list(t.Context(), db, column[int], "PRAGMA "+pragma)), []int{1})
		}
		ok(t, db.Close())
	}
}

func TestASecondBotIsRefusedUnderAnyName(t *testing.T) {
	s, path := fresh(t)
	link := filepath.Join(t.TempDir(), "link.db")
	ok(t, os.Symlink(path, link))
	for _, name := range []string{path, link} {
		_, err := Open(t.Context(), name)
		is(t, err, ErrInUse)
	}
	commit(t, s, everything("a", "x"))
	ok(t, s.Close())
	openAt(t, link)
}

func TestAFileThatIsNotOursIsRefusedAndKept(t *testing.T) {
	text, foreign := filepath.Join(t.TempDir(), "notes.txt"), filepath.Join(t.TempDir(), "other.db")
	notes := bytes.Repeat([]byte("Buy milk. "), 100)
	ok(t, os.WriteFile(text, notes, ownerOnly))
	ok(t, execOnce(t.Context(), foreign, "", `CREATE TABLE recipes (name)`))
	for _, path := range []string{text, foreign, text} {
		_, err := Open(t.Context(), path)
		is(t, err, ErrDamaged)
	}
	equal(t, must(os.ReadFile(text)), notes)
	equal(t, onDisk(t, foreign, "documents"), false)
}

func TestDamageShowsWhereItIsMet(t *testing.T) {
	s, path := fresh(t)
	commit(t, s, everything("a", "x"))
	page := must(first(list(t.Context(), s.readers, column[int], `SELECT rootpage FROM sqlite_schema WHERE name = 'journal'`)))
	ok(t, s.Close())
	raw := must(os.ReadFile(path))
	clear(raw[(page-1)*4096 : page*4096])
	ok(t, os.WriteFile(path, raw, ownerOnly))

	s = openAt(t, path) // which shows that opening scans nothing
	_, err := s.EntriesAfter(t.Context(), "a", 0, 1)
	is(t, err, ErrDamaged)
	is(t, s.Commit(t.Context(), everything("b", "x")), ErrDamaged)
	commit(t, s, Change{Key: "b", Body: []byte("x")})

	ok(t, s.Close())
	ok(t, os.Truncate(path, 5000))
	_, err = Open(t.Context(), path)
	is(t, err, ErrDamaged)
}

func TestAnOlderDatabaseIsBackedUpAndANewerOneRefused(t *testing.T) {
	ctx := t.Context()
	s, path := fresh(t)
	commit(t, s, everything("a", "old"))
	ok(t, s.Close())
	equal(t, must(filepath.Glob(path+"*.bak")), nil)

	names := must(fs.Glob(migrations.FS(), "*.sql"))
	later := fstest.MapFS{"99999_later.sql": {Data: []byte("-- +goose Up\nUPDATE documents SET body = CAST('new' AS BLOB);")}}
	for _, name := range names {
		later[name] = &fstest.MapFile{Data: must(fs.ReadFile(migrations.FS(), name))}
	}
	s = must(open(ctx, path, later))
	equal(t, body(t, s, "a"), "new")
	ok(t, s.Close())

	_, err := Open(ctx, path)
	is(t, err, ErrNewer)
	equal(t, body(t, openAt(t, fmt.Sprintf("%s.v%d.bak", path, latestVersion())), "a"), "old")
}

func TestALockedDatabaseRefusesWritesUntilItIsFreed(t *testing.T) {
	s, path := fresh(t)
	commit(t, s, everything("a", "old"))
	ok(t, s.writer.exec(`PRAGMA busy_timeout = 1`))
	other := connect(path, writerOptions)
	defer func() { ok(t, other.Close()) }()
	lock := must(other.Begin())

	c := Change{Action: 1, Key: "a", Body: []byte("new")}
	is(t, s.Commit(t.Context(), c), ErrLocked)
	is(t, s.Beat(t.Context(), noon), ErrLocked)
	equal(t, body(t, s, "a"), "old")
	ok(t, lock.Rollback())
	commit(t, s, c)
}

// together commits changes as one group, in order, and returns their errors.
func together(t *testing.T, s *Store, changes ...Change) []error {
	errs := make([]error, len(changes))
	waiting := func() int {
		s.writer.mu.Lock()
		defer s.writer.mu.Unlock()
		return len(s.writer.waiting)
	}
	var commits sync.WaitGroup
	s.writer.turn <- struct{}{}
	for i, c := range changes {
		commits.Go(func() { errs[i] = s.Commit(t.Context(), c) })
		for waiting() <= i {
			runtime.Gosched()
		}
	}
	<-s.writer.turn
	commits.Wait()
	return errs
}

func TestOneFailureInAGroupSparesTheOthers(t *testing.T) {
	s, _ := fresh(t)
	broken := everything("b", "x")
	broken.Entries = append(broken.Entries, broken.Entries...)
	panics := everything("c", "x")
	panics.Erase, panics.Scrub = "mia", func([]byte, string) []byte { panic("bug") }
	errs := together(t, s,
		Change{Action: 1, Key: "a", Body: []byte("first")},
		Change{Action: 1, Key: "a", Body: []byte("repeat")},
		broken, panics,
		Change{Action: 2, Key: "d", Body: []byte("last")})

	is(t, errs[1], ErrRepeat)
	equal(t, errs[3].Error(), "panic of type string in a commit")
	for i, want := range []bool{true, false, false, false, true} {
		equal(t, errs[i] == nil, want)
	}
	for key, want := range map[string]string{"a": "first", "b": "", "c": "", "d": "last"} {
		equal(t, body(t, s, key), want)
	}
}

func TestAFullDiskFailsOnlyWhatDoesNotFit(t *testing.T) {
	s, _ := fresh(t)
	ok(t, s.writer.exec(`PRAGMA max_page_count = 1`)) // which SQLite takes as the present size
	large := Change{Action: 2, Key: "b", Body: make([]byte, 1<<20)}
	errs := together(t, s, Change{Action: 1, Key: "a", Body: []byte("x")}, large, Change{Action: 3, Key: "c", Body: []byte("x")})
	ok(t, errs[0])
	is(t, errs[1], ErrFull)
	ok(t, errs[2])
	equal(t, body(t, s, "a")+body(t, s, "b")+body(t, s, "c"), "xx")

	ok(t, s.writer.exec(`PRAGMA max_page_count = 100000`))
	commit(t, s, large)
}

func TestAClosedStoreRefusesCommits(t *testing.T) {
	s, _ := fresh(t)
	ok(t, s.Close())
	if s.Commit(t.Context(), everything("a", "x")) == nil {
		t.Fatal("a closed store acknowledged a commit")
	}
}
