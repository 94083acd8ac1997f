package store

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestABackupByAnotherProcessRestoresAllButSecrets(t *testing.T) {
	const variable = "JEHU_TEST_BACK_UP"
	if path := os.Getenv(variable); path != "" {
		ok(t, Backup(t.Context(), path, path+".copy"))
		return
	}
	s, path := fresh(t)
	c := everything("a", "public")
	c.Secret = []byte("the-dice-secret")
	commit(t, s, c)
	_, yesterday := fresh(t)
	ok(t, Backup(t.Context(), yesterday, path+".copy"))

	other := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
	other.Env = append(os.Environ(), variable+"="+path)
	done := make(chan error, 1)
	go func() {
		output, err := other.CombinedOutput()
		if err != nil {
			err = fmt.Errorf("%w: %s", err, output)
		}
		done <- err
	}()
	for i := 0; len(done) == 0; i++ {
		commit(t, s, Change{Key: "busy", Body: fmt.Append(nil, i)})
	}
	ok(t, <-done)

	equal(t, must(filepath.Glob(path+".copy*")), []string{path + ".copy"})
	equal(t, onDisk(t, path+".copy", "the-dice-secret"), false)
	equal(t, must(s.Secret(t.Context(), "a")), c.Secret)
	restored := openAt(t, path+".copy")
	equal(t, body(t, restored, "a"), "public")
	equal(t, must(restored.Secret(t.Context(), "a")), nil)
	equal(t, must(restored.Due(t.Context(), "", noon, 9)), []string{"a"})
	commit(t, restored, everything("b", "goes on"))
}

func TestABackupNeverOverwritesALiveDatabase(t *testing.T) {
	s, path := fresh(t)
	_, another := fresh(t)
	commit(t, s, everything("a", "x"))
	folder := filepath.Join(t.TempDir(), "link")
	ok(t, os.Symlink(filepath.Dir(path), folder))
	for _, to := range []string{path, path + "-wal", path + "-journal", path + ".lock", filepath.Join(folder, "jehu.db"), folder, another} {
		if Backup(t.Context(), path, to) == nil {
			t.Errorf("wrote over %s", to)
		}
	}
	equal(t, string(must(s.Secret(t.Context(), "a"))), "x")
}

func TestAFailedBackupLeavesNoFile(t *testing.T) {
	path, to := filepath.Join(t.TempDir(), "jehu.db"), t.TempDir()
	is(t, Backup(t.Context(), path, filepath.Join(to, "copy")), os.ErrNotExist)
	ok(t, os.WriteFile(path, []byte("This is no database, though it is long enough to be taken for one."), ownerOnly))
	is(t, Backup(t.Context(), path, filepath.Join(to, "copy")), ErrDamaged)
	equal(t, len(must(os.ReadDir(to))), 0)
}
