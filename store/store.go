// Package store keeps documents in one SQLite file, each under a key with its
// journal, undo stack, timer and outgoing messages. Payloads are opaque, and
// everything that one action changes is saved by one call to [Store.Commit].
package store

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

	"github.com/gofrs/flock"

	"github.com/jehu/jehu/migrations"
)

// Settings go in the DSN, since a pragma reaches one pooled connection only.
// The driver keeps each connection's statements prepared. Some queries write a
// parameter as +?, because with a bare ? SQLite compiles them anew for each value.
// The page caches are small, since the system has the file cached as well. The
// writer's holds the rows of about 100 busy tables.
const (
	writerOptions = "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_busy_timeout=5000&_txlock=immediate&_secure_delete=on&_stmt_cache_size=64&_cache_size=-1200"
	readerOptions = "mode=ro&_busy_timeout=5000&_txlock=deferred&_stmt_cache_size=32&_cache_size=-128"
	draftOptions  = "_synchronous=FULL&_secure_delete=on" // a backup in the making

	maxReaders = 2
	lockSuffix = ".lock"
	ownerOnly  = 0o600
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	path    string
	lock    *flock.Flock
	writer  *writer
	readers *sql.DB
	actions int // how many ids were remembered since Open; guarded by the writer's turn
}

// Open creates the database at path if need be, and migrates it. An older one
// is first copied, as by [Backup], to path.vN.bak, where N is its version.
func Open(ctx context.Context, path string) (*Store, error) {
	s, err := open(ctx, path, migrations.FS())
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, explain(err))
	}
	return s, nil
}

func open(ctx context.Context, path string, schema fs.FS) (_ *Store, err error) {
	path, err = create(path)
	if err != nil {
		return nil, err
	}
	lock, err := lockFile(path)
	if err != nil {
		return nil, err
	}
	db, readers := connect(path, writerOptions), connect(path, readerOptions)
	defer func() {
		if err != nil {
			err = errors.Join(err, readers.Close(), db.Close(), lock.Unlock())
		}
	}()
	db.SetMaxOpenConns(1)
	readers.SetMaxOpenConns(maxReaders)
	readers.SetMaxIdleConns(maxReaders)
	if err := checkHeader(path); err != nil {
		return nil, err
	}
	if err := migrate(ctx, db, path, schema); err != nil {
		return nil, err
	}
	w, err := newWriter(ctx, db)
	if err != nil {
		return nil, err
	}
	s := &Store{path: path, lock: lock, writer: w, readers: readers}
	s.AwaitWipe(ctx) // A rebuild that is owed holds nobody up now.
	return s, nil
}

// lockFile keeps other bots, and Restore, away from a database.
func lockFile(path string) (*flock.Flock, error) {
	lock := flock.New(path+lockSuffix, flock.SetPermissions(ownerOnly))
	taken, err := lock.TryLock()
	if err == nil && !taken {
		return nil, ErrInUse
	}
	return lock, err
}

// Close waits for the commit in progress and releases the file.
func (s *Store) Close() error {
	return errors.Join(s.readers.Close(), s.writer.close(), s.lock.Unlock())
}

// create makes sure of a private file at path, and returns its real name.
func create(path string) (string, error) {
	if path == "" {
		return "", errors.New("the database needs a file name")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	// An existing file is never opened here: closing it would drop every lock
	// that SQLite holds on it in this process.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, ownerOnly)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	path, err = resolve(path)
	if err != nil {
		return "", err
	}
	// Some volumes have no modes, and the database works on them all the same.
	_ = os.Chmod(path, ownerOnly)
	return path, nil
}

// resolve gives the one absolute name of an existing file.
func resolve(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errors.New("that is not a file: name one, such as jehu.db")
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// connect makes a pool for an absolute path. It touches nothing until used.
func connect(path, options string) *sql.DB {
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return sql.OpenDB(connector(uri.String()))
}
