package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies the database at dbPath, without its secrets, to one file at
// toPath. It replaces only an earlier backup, and only once the copy is whole.
// A bot may be running in another process.
func Backup(ctx context.Context, dbPath, toPath string) error {
	from, err := resolve(dbPath)
	if err == nil {
		err = checkHeader(from)
	}
	if err == nil {
		err = backup(ctx, from, toPath)
	}
	if err != nil {
		return fmt.Errorf("back up %s to %s: %w", dbPath, toPath, explain(err))
	}
	return nil
}

func backup(ctx context.Context, from, to string) error {
	to, err := filepath.Abs(to)
	if err != nil {
		return err
	}
	if err := checkTarget(ctx, from, to); err != nil {
		return err
	}
	return withDraft(ctx, from, to, func(draft string) error { return os.Rename(draft, to) })
}

// withDraft copies a database, without its secrets, to a new file beside the
// name that it is meant for, and has place move it there.
func withDraft(ctx context.Context, from, to string, place func(draft string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".*.partial")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := draft.Close(); err != nil {
		return err
	}
	if err := execOnce(ctx, from, readerOptions, `VACUUM INTO ?`, draft.Name()); err != nil {
		return err
	}
	// Without the second vacuum, the secrets' bytes would stay in the file.
	if err := execOnce(ctx, draft.Name(), draftOptions, `DELETE FROM secrets; VACUUM`); err != nil {
		return err
	}
	if err := place(draft.Name()); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	_ = folder.Sync() // Not every system can sync a folder.
	return folder.Close()
}

// checkTarget refuses to write over anything but an earlier backup or an empty file.
func checkTarget(ctx context.Context, from, to string) error {
	if info, err := os.Stat(to); err == nil && info.IsDir() {
		return errors.New("that is a folder: name a file in it")
	}
	inSameFolder := sameFile(filepath.Dir(from), filepath.Dir(to))
	for _, suffix := range []string{"", "-wal", "-shm", "-journal", lockSuffix} {
		if sameFile(from+suffix, to) || inSameFolder && filepath.Base(from)+suffix == filepath.Base(to) {
			return errors.New("that would overwrite the live database: choose another name")
		}
	}
	if _, err := os.Stat(to + "-wal"); err == nil {
		return errors.New("that would overwrite a database that is in use: choose another name")
	}
	info, err := os.Stat(to)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > 0 && !isBackup(ctx, to) {
		return fmt.Errorf("%s is not a backup of Jehu's, and is left as it is: move it away, or choose another name", filepath.Base(to))
	}
	return nil
}

// isBackup is false for a backup that a bot has since played in.
func isBackup(ctx context.Context, path string) bool {
	if kind, err := kindOf(path); err != nil || kind != snapshotFile {
		return false
	}
	db := connect(path, readerOptions)
	defer func() { _ = db.Close() }()
	return hasOurTables(ctx, db)
}

func hasOurTables(ctx context.Context, db querier) bool {
	found, err := list(ctx, db, column[string], `SELECT name FROM sqlite_schema WHERE name IN ('goose_db_version', 'documents', 'secrets', 'outbox')`)
	return err == nil && len(found) == 4
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func execOnce(ctx context.Context, path, options, query string, args ...any) error {
	db := connect(path, options)
	_, err := db.ExecContext(ctx, query, args...)
	return errors.Join(err, db.Close())
}
