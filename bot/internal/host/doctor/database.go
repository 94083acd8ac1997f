package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jehu/jehu/store"
)

func checkDatabase(ctx context.Context, r *report, path string) {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	info, err := os.Stat(path)
	fresh := errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0
	if fresh {
		err = inScratch(path, func(string) error { return nil })
	} else if err == nil {
		err = inScratch(path, func(dir string) error { return rehearse(ctx, path, filepath.Join(dir, "copy.db")) })
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		r.fail("database", "%v: give this user the file and its folder, or set JEHU_DB to another place", err)
	case err != nil:
		r.fail("database", "%v (JEHU_DB is %s)", err, path)
	case fresh:
		r.note("database", "there is none at %s, and the bot can make one; if you expected one, check JEHU_DB and the working folder", path)
	default:
		r.ok("database", "%s can be read and written, and suits this version", path)
	}
}

// inScratch lends a private folder in the nearest one to path that exists,
// which proves that the bot could write there.
func inScratch(path string, use func(dir string) error) error {
	parent := filepath.Dir(path)
	for parent != filepath.Dir(parent) {
		if _, err := os.Stat(parent); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		parent = filepath.Dir(parent)
	}
	dir, err := os.MkdirTemp(parent, "jehu-doctor-")
	if err != nil {
		return fmt.Errorf("its folder can't be written: %w", err)
	}
	return errors.Join(use(dir), os.RemoveAll(dir))
}

// rehearse reads every table by copying the database, and opens the copy as the
// bot would. Opening the file itself would migrate it, or lock the bot out.
func rehearse(ctx context.Context, path, copied string) error {
	if err := store.Backup(ctx, path, copied); err != nil {
		return errors.Unwrap(err) // without the copy's name
	}
	db, err := store.Open(ctx, copied)
	if err != nil {
		return errors.Unwrap(err)
	}
	if err := db.Close(); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return file.Close()
}
