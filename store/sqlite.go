package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// The errors that a caller can tell apart, with [errors.Is].
var (
	ErrRepeat  = errors.New("this action was already committed")
	ErrInUse   = errors.New("another bot is using this database: stop it, or give this one a file of its own")
	ErrNewer   = errors.New("the database is newer than this program: upgrade, or restore a backup")
	ErrDamaged = errors.New("the file is damaged or is not a Jehu database: check its name, or restore a backup")
	ErrLocked  = errors.New("another program has locked the database: close that program")
	ErrFull    = errors.New("the disk is full: free some space")
)

var errStrayLog = errors.New("a backup was copied over the database, and the old one's write-ahead log is still beside it")

// explain adds the cause that a host can act on, where there is one.
func explain(err error) error {
	var failure sqlite3.Error
	errors.As(err, &failure)
	switch {
	case failure.Code == sqlite3.ErrFull, failure.SystemErrno == syscall.ENOSPC,
		failure.SystemErrno == syscall.EDQUOT, errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("%w (%w)", ErrFull, err)
	case failure.Code == sqlite3.ErrBusy, failure.Code == sqlite3.ErrLocked:
		return fmt.Errorf("%w (%w)", ErrLocked, err)
	case failure.Code == sqlite3.ErrCorrupt, failure.Code == sqlite3.ErrNotADB:
		return fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	return err
}

// connector opens connections to the DSN that it holds.
type connector string

func (c connector) Driver() driver.Driver { return &sqlite3.SQLiteDriver{ConnectHook: syncFully} }

// syncFully makes a sync reach the disk itself, which on macOS a plain one
// doesn't. A DSN has no setting for it.
func syncFully(conn *sqlite3.SQLiteConn) error {
	_, err := conn.Exec(`PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON`, nil)
	return err
}

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.Driver().Open(string(c)) }

// querier is the pool of readers, or the writer's connection.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// list runs a query. fields gives the destinations of a row's columns.
func list[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Every query is a short seek, and watching a context costs a goroutine.
	rows, err := db.QueryContext(context.WithoutCancel(ctx), query, args...)
	if err != nil {
		return nil, explain(err)
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, explain(rows.Err())
}

// first is the first row of a list, or the zero value.
func first[T any](all []T, err error) (row T, _ error) {
	if len(all) > 0 {
		row = all[0]
	}
	return row, err
}

// column is the fields of a row that has only one.
func column[T any](value *T) []any { return []any{value} }
