package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

const (
	maxGroup = 64

	busyWait = 5 * time.Second // as in writerOptions
	wipeWait = time.Second
)

// writer owns the one connection that writes. Whoever finds it free commits on
// their own goroutine, together with every job that is waiting by then.
type writer struct {
	db   *sql.DB
	conn *sql.Conn

	turn    chan struct{} // holds a token while conn is in use
	unwiped bool          // the log may hold erased bytes; guarded by turn

	mu      sync.Mutex
	waiting []*job
}

// job is one caller's writes. apply may run again after a rollback.
type job struct {
	apply func(*tx)
	wipes bool // what it deletes must leave the log too
	err   error
	done  chan struct{}
}

// tx runs statements until one fails, and keeps that error.
type tx struct {
	conn *sql.Conn
	err  error
}

// exec returns how many rows changed.
func (t *tx) exec(query string, args ...any) (changed int64) {
	if t.err != nil {
		return 0
	}
	result, err := t.conn.ExecContext(context.Background(), query, args...)
	if err == nil {
		changed, err = result.RowsAffected()
	}
	t.err = explain(err)
	return changed
}

func newWriter(ctx context.Context, db *sql.DB) (*writer, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	w := &writer{db: db, conn: conn, turn: make(chan struct{}, 1)}
	// Savepoints would otherwise spill pages into temporary files.
	if err := w.exec(`PRAGMA temp_store = MEMORY`); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	w.wipe(0) // The last run may have died between an erasure and its wipe.
	return w, nil
}

func (w *writer) close() error {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	_ = w.conn.Close() // It only returns to the pool, and fails only if it has already.
	return w.db.Close()
}

// write returns once the job is durable or has failed. It heeds ctx only at
// the start, so that an error always means that nothing was saved.
func (w *writer) write(ctx context.Context, j *job) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	j.done = make(chan struct{})
	w.mu.Lock()
	w.waiting = append(w.waiting, j)
	w.mu.Unlock()
	for {
		select {
		case <-j.done:
			return j.err
		case w.turn <- struct{}{}:
			select {
			case <-j.done:
			default:
				w.serve()
			}
			<-w.turn
		}
	}
}

func (w *writer) serve() {
	w.mu.Lock()
	n := min(len(w.waiting), maxGroup)
	group := slices.Clone(w.waiting[:n])
	w.waiting = slices.Delete(w.waiting, 0, n)
	w.mu.Unlock()

	w.commit(group)
	if slices.ContainsFunc(group, func(j *job) bool { return j.wipes && j.err == nil }) {
		w.wipe(wipeWait)
	} else if w.unwiped {
		w.wipe(0)
	}
	for _, j := range group {
		close(j.done)
	}
}

// commit sets each job's err.
func (w *writer) commit(group []*job) {
	if err := w.exec(`BEGIN IMMEDIATE`); err != nil {
		for _, j := range group {
			j.err = err
		}
		return
	}
	err := w.applyAll(group)
	if err == nil {
		if err = w.exec(`COMMIT`); err == nil {
			return
		}
	}
	_ = w.exec(`ROLLBACK`) // After some errors SQLite has already rolled back.
	if len(group) == 1 {
		group[0].err = err
		return
	}
	// One job may have sunk them all, as a large one does on a full disk.
	for i := range group {
		w.commit(group[i : i+1])
	}
}

// applyAll returns an error only if the whole transaction is lost.
func (w *writer) applyAll(group []*job) error {
	if len(group) == 1 {
		return w.apply(group[0])
	}
	t := tx{conn: w.conn}
	for _, j := range group {
		if t.exec(`SAVEPOINT job`); t.err != nil {
			break
		}
		if w.apply(j) != nil {
			t.exec(`ROLLBACK TO job`)
		}
		t.exec(`RELEASE job`)
	}
	return t.err
}

func (w *writer) apply(j *job) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a commit: %v", cause)
		}
		j.err = err
	}()
	t := tx{conn: w.conn}
	j.apply(&t)
	return t.err
}

// wipe empties the log, which holds old copies of pages. A long reader, such as
// a backup, prevents that, and then each later commit tries again.
func (w *writer) wipe(patience time.Duration) {
	const setWait = `PRAGMA busy_timeout = %d`
	var busy, pages, moved int
	err := errors.Join(
		w.exec(fmt.Sprintf(setWait, patience.Milliseconds())),
		w.conn.QueryRowContext(context.Background(), `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved),
		w.exec(fmt.Sprintf(setWait, busyWait.Milliseconds())),
	)
	w.unwiped = err != nil || busy != 0
}

func (w *writer) exec(query string) error {
	t := tx{conn: w.conn}
	t.exec(query)
	return t.err
}
