package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup copies the database at dbPath, without its secrets, to one file at
// toPath, which it replaces only once the copy is whole. A bot may be running.
// To restore, stop the bot, remove its database with any -wal and -shm files,
// and put the copy in its place.
func Backup(ctx context.Context, dbPath, toPath string) error {
	if err := backup(ctx, dbPath, toPath); err != nil {
		return fmt.Errorf("back up %s to %s: %w", dbPath, toPath, explain(err))
	}
	return nil
}

func backup(ctx context.Context, from, to string) error {
	from, err := resolve(from)
	if err != nil {
		return err
	}
	to, err = filepath.Abs(to)
	if err != nil {
		return err
	}
	if err := checkTarget(from, to); err != nil {
		return err
	}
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
	if err := os.Rename(draft.Name(), to); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	_ = folder.Sync() // Not every system can sync a folder.
	return folder.Close()
}

// checkTarget refuses to write over any part of a live database.
func checkTarget(from, to string) error {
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
	return nil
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
