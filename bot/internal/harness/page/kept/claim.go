// Package kept stores the threads and messages of "jehu try" in the bot's own
// database, so that one file holds a whole game.
package kept

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "github.com/mattn/go-sqlite3" // the driver that store uses
)

// A file's mark is its SQLite application id, which has a fixed place in the header.
const (
	mark   = "Jtry"
	markAt = 68
)

// Claim makes a marked database, or accepts one that it made before. Any other
// file is refused untouched: the stand-in has none of a real bot's channels, so
// that bot's posts would be lost and its tables parked.
func Claim(ctx context.Context, path string) (made bool, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return false, err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		if Marked(path) {
			return false, nil
		}
		return false, fmt.Errorf("%s was not made by jehu try, and is left as it is: name a new file, or one from an earlier try", path)
	}
	if err != nil {
		return false, err
	}
	if err := errors.Join(file.Close(), setMark(context.WithoutCancel(ctx), path)); err != nil {
		return false, errors.Join(err, os.Remove(path))
	}
	return true, nil
}

// Marked reports whether Claim made a file. Call it before this process opens
// the database, since closing a file drops SQLite's locks on it.
func Marked(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	found := make([]byte, len(mark))
	_, err = file.ReadAt(found, markAt)
	return err == nil && string(found) == mark
}

func setMark(ctx context.Context, path string) error {
	db, err := connect(path)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf(`PRAGMA application_id = 0x%x`, mark))
	return errors.Join(err, db.Close())
}

func connect(path string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=rw&_busy_timeout=30000&_secure_delete=on"}
	return sql.Open("sqlite3", uri.String())
}
