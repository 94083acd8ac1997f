package store

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one that says %q", err, want)
	}
}

// crashed leaves what a killed bot does: a database that holds "old" and a log
// that holds "new". It also returns a backup of "old".
func crashed(t *testing.T) (path, saved string) {
	s, live := fresh(t)
	path, saved = filepath.Join(t.TempDir(), "jehu.db"), filepath.Join(t.TempDir(), "saved.db")
	commit(t, s, everything("a", "old"))
	ok(t, Backup(t.Context(), live, saved))
	commit(t, s, Change{Key: "a", Body: []byte("new")})
	for _, suffix := range []string{"", "-wal", "-shm"} {
		ok(t, os.WriteFile(path+suffix, must(os.ReadFile(live+suffix)), ownerOnly))
	}
	return path, saved
}

// otherFiles are what a host might name in place of a backup.
func otherFiles(t *testing.T) map[string][]byte {
	foreign := filepath.Join(t.TempDir(), "other.db")
	ok(t, execOnce(t.Context(), foreign, "", `CREATE TABLE goose_db_version (version_id); CREATE TABLE secrets (name)`))
	return map[string][]byte{"notes": []byte("Buy milk."), "one byte": []byte("S"), "another program's": must(os.ReadFile(foreign))}
}

func TestABackupReplacesOnlyABackup(t *testing.T) {
	_, path := fresh(t)
	stopped, stoppedPath := fresh(t)
	ok(t, stopped.Close())
	files := otherFiles(t)
	files["a stopped bot's"] = must(os.ReadFile(stoppedPath))
	for name, data := range files {
		to := filepath.Join(t.TempDir(), name)
		ok(t, os.WriteFile(to, data, ownerOnly))
		says(t, Backup(t.Context(), path, to), "is not a backup of Jehu's")
		equal(t, must(os.ReadFile(to)), data)
	}
	to := filepath.Join(t.TempDir(), "empty")
	ok(t, os.WriteFile(to, nil, ownerOnly))
	ok(t, Backup(t.Context(), path, to))
	ok(t, Backup(t.Context(), path, to))
}

func TestARestoreKeepsTheOldDatabaseWithItsLog(t *testing.T) {
	path, saved := crashed(t)
	before := must(os.ReadFile(saved))
	keptAt := must(Restore(t.Context(), path, saved))
	s := openAt(t, path)
	equal(t, body(t, s, "a"), "old")
	equal(t, must(s.WithoutSecret(t.Context())), []string{"a"})
	equal(t, must(os.ReadFile(saved)), before)

	_, err := Restore(t.Context(), path, keptAt)
	says(t, err, "the bot is running: stop it")
	ok(t, s.Close())
	must(Restore(t.Context(), path, keptAt))
	equal(t, body(t, openAt(t, path), "a"), "new")
}

func TestARestoreOnANewMachineHasNothingToKeep(t *testing.T) {
	_, saved := crashed(t)
	path := filepath.Join(t.TempDir(), "data", "jehu.db")
	equal(t, must(Restore(t.Context(), path, saved)), "")
	equal(t, body(t, openAt(t, path), "a"), "old")
}

func TestARestoreFromABadFileChangesNothing(t *testing.T) {
	path, saved := crashed(t)
	sound := must(os.ReadFile(saved))
	holed := must(os.ReadFile(saved))
	clear(holed[5*4096 : 6*4096])
	ok(t, execOnce(t.Context(), saved, "", `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`))
	files := map[string][]byte{"empty": nil, "cut": sound[:len(sound)/2], "holed": holed, "newer": must(os.ReadFile(saved))}
	maps.Copy(files, otherFiles(t))
	for name, data := range files {
		ok(t, os.WriteFile(saved, data, ownerOnly))
		_, err := Restore(t.Context(), path, saved)
		if name == "newer" {
			says(t, err, "newer than this program")
		} else {
			says(t, err, "damaged")
		}
	}
	_, err := Restore(t.Context(), path, path)
	says(t, err, "the database itself")
	equal(t, len(must(os.ReadDir(filepath.Dir(path)))), 3)
	equal(t, body(t, openAt(t, path), "a"), "new")
}

func TestABackupCopiedBesideALeftoverLogStopsTheStart(t *testing.T) {
	path, saved := crashed(t)
	ok(t, os.WriteFile(path, must(os.ReadFile(saved)), ownerOnly))
	_, err := Open(t.Context(), path)
	says(t, err, "delete jehu.db-wal and jehu.db-shm")
	is(t, Backup(t.Context(), path, saved), errStrayLog)
	equal(t, must(os.ReadFile(path)), must(os.ReadFile(saved)))

	must(Restore(t.Context(), path, saved))
	equal(t, body(t, openAt(t, path), "a"), "old")
}

func TestOnlyAMissingOrEmptyFileIsNew(t *testing.T) {
	s, path := fresh(t)
	ok(t, s.Close())
	whole := must(os.ReadFile(path))
	for _, size := range []int{1, 2, 16, 99, 100, 512, 4096, len(whole) - 4096} {
		ok(t, os.WriteFile(path, whole[:size], ownerOnly))
		_, err := Open(t.Context(), path)
		is(t, err, ErrDamaged)
		equal(t, must(os.ReadFile(path)), whole[:size])
	}
	ok(t, os.Truncate(path, 0))
	openAt(t, path)
}

func TestAnUpgradesCopyIsRemovedOnceItIsOld(t *testing.T) {
	s, path := fresh(t)
	copied := must(resolve(path)) + ".v1.bak"
	ok(t, Backup(t.Context(), path, copied))
	equal(t, must(s.RemoveUpgradeCopies(t.Context(), time.Now().Add(-time.Hour))), nil)
	equal(t, must(s.RemoveUpgradeCopies(t.Context(), time.Now().Add(time.Hour))), []string{copied})
	equal(t, must(filepath.Glob(path+"*.bak")), nil)

	ok(t, os.WriteFile(copied, []byte("the host's own"), ownerOnly))
	equal(t, must(s.RemoveUpgradeCopies(t.Context(), time.Now().Add(time.Hour))), nil)
}
