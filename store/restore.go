package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/jehu/jehu/migrations"
)

// Restore replaces the database at dbPath with a copy of a backup, and returns
// where it has kept the old one, or "" if there was none. It changes nothing if a
// bot is using the database, or if the backup is not sound.
func Restore(ctx context.Context, dbPath, backupPath string) (keptAt string, err error) {
	keptAt, err = restore(ctx, dbPath, backupPath)
	if err != nil {
		return "", fmt.Errorf("restore %s from %s: %w", dbPath, backupPath, explain(err))
	}
	return keptAt, nil
}

func restore(ctx context.Context, path, from string) (keptAt string, err error) {
	from, err = resolve(from)
	if err != nil {
		return "", err
	}
	if sameFile(path, from) {
		return "", errors.New("that is the database itself: name a file that jehu backup made")
	}
	if err := checkSound(ctx, from); err != nil {
		return "", err
	}
	path, err = create(path)
	if err != nil {
		return "", err
	}
	lock, err := lockFile(path)
	if errors.Is(err, ErrInUse) {
		return "", errors.New("the bot is running: stop it first")
	}
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	err = withDraft(ctx, from, path, func(draft string) (err error) {
		keptAt, err = swapIn(draft, path)
		return err
	})
	return keptAt, err
}

// checkSound reads the whole of a database, and refuses one that this program can't play from.
func checkSound(ctx context.Context, path string) (err error) {
	if err := checkHeader(path); err != nil {
		return err
	}
	db := connect(path, readerOptions)
	defer func() { err = errors.Join(err, db.Close()) }()
	verdict, err := first(list(ctx, db, column[string], `PRAGMA integrity_check(1)`))
	if err != nil {
		return err
	}
	if verdict != "ok" || !hasOurTables(ctx, db) {
		return errors.New("that file is damaged or is not a backup of Jehu's: name another")
	}
	version, err := first(list(ctx, db, column[int], `SELECT max(version_id) FROM goose_db_version`))
	if err != nil {
		return err
	}
	if version > latestVersion() {
		return errors.New("that backup is newer than this program: upgrade, or name an older one")
	}
	return nil
}

// latestVersion is the schema's, which is the number of the last migration.
func latestVersion() int {
	names, _ := fs.Glob(migrations.FS(), "*.sql")             // It fails only for a bad pattern.
	version, _ := goose.NumericComponent(names[len(names)-1]) // Open fails on a name without one.
	return int(version)
}

// swapIn moves the database at path aside, with its log, and draft into its
// place. If a step fails, it takes back the others.
func swapIn(draft, path string) (keptAt string, err error) {
	keptAt = path + ".replaced-" + time.Now().UTC().Format("20060102-150405.000")
	var moved []string
	moveAside := func(suffix string) error {
		info, err := os.Stat(path + suffix)
		if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
			return nil
		}
		moved = append(moved, suffix)
		return os.Rename(path+suffix, keptAt+suffix)
	}
	err = errors.Join(moveAside(""), moveAside("-wal"), moveAside("-shm"), moveAside("-journal"))
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		for _, suffix := range moved {
			err = errors.Join(err, os.Rename(keptAt+suffix, path+suffix))
		}
		return "", err
	}
	if len(moved) == 0 {
		return "", nil
	}
	return keptAt, nil
}

// WithoutSecret lists the keys that have a document and no secret, as every
// key of a restored backup does.
func (s *Store) WithoutSecret(ctx context.Context) ([]string, error) {
	return list(ctx, s.readers, column[string], `SELECT key FROM documents EXCEPT SELECT key FROM secrets`)
}
