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

// maxGroup is how many jobs may share one transaction, and so one sync.
const maxGroup = 64

// tempInMemory keeps a statement's own journal from spilling pages into temporary files.
const tempInMemory = `PRAGMA temp_store = MEMORY`

// writer owns the one connection that writes. Whoever finds it free commits on
// their own goroutine, together with every job that is waiting by then.
type writer struct {
	db   *sql.DB
	conn *sql.Conn

	turn  chan struct{} // a lock on conn: send to take it, and receive to free it
	wiper *wiper

	mu         sync.Mutex
	waiting    []*job
	lastActive time.Time // see idle
}

// job is one caller's writes. apply may run again after a rollback.
type job struct {
	apply func(*tx)
	wipes bool // what it deletes must leave no trace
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

// need runs a statement, and fails with otherwise if it changes no row.
func (t *tx) need(otherwise error, query string, args ...any) {
	if t.exec(query, args...) == 0 && t.err == nil {
		t.err = otherwise
	}
}

// newWriter takes over db, and closes it in the end.
func newWriter(ctx context.Context, db *sql.DB) (*writer, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	w := &writer{db: db, conn: conn, turn: make(chan struct{}, 1)}
	unwiped, err := first(list(ctx, conn, column[bool], `SELECT true FROM unwiped WHERE id = 1`))
	if err := errors.Join(err, w.exec(tempInMemory)); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	w.wiper = startWiper(w, unwiped)
	return w, nil
}

func (w *writer) close() error {
	w.wiper.stop()
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	if err := w.conn.Close(); errors.Is(err, sql.ErrConnDone) {
		return nil // It was closed before.
	}
	return w.db.Close()
}

// inTurn runs step while nothing else uses the connection.
func (w *writer) inTurn(step func() error) error {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	return step()
}

// write returns once the job is durable or has failed. A job that has begun
// is seen through whatever ctx does, so an error means that nothing was saved.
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

// serve commits the jobs that have waited longest. The caller has the turn.
func (w *writer) serve() {
	w.mu.Lock()
	n := min(len(w.waiting), maxGroup)
	group := slices.Clone(w.waiting[:n])
	w.waiting = slices.Delete(w.waiting, 0, n)
	w.mu.Unlock()

	w.commit(group)
	if slices.ContainsFunc(group, func(j *job) bool { return j.wipes && j.err == nil }) {
		w.wiper.owe()
	}
	for _, j := range group {
		close(j.done)
	}
}

// commit saves a group in one transaction, and sets each job's err. If one job
// fails, the others are saved without it.
func (w *writer) commit(group []*job) {
	if err := w.exec(`BEGIN IMMEDIATE`); err != nil {
		for _, j := range group {
			j.err = err
		}
		return
	}
	failed := slices.IndexFunc(group, func(j *job) bool { return w.apply(j) != nil })
	var err error
	if failed >= 0 {
		err = group[failed].err
	} else {
		err = w.exec(`COMMIT`)
	}
	if err == nil {
		return
	}
	_ = w.exec(`ROLLBACK`) // After some errors SQLite has already rolled back.
	if len(group) == 1 {
		group[0].err = err
		return
	}
	// Failures are rare, so this costs less than a savepoint for every job. One job
	// may also have sunk the commit itself, as a large one does on a full disk.
	parts := slices.Collect(slices.Chunk(group, 1))
	if failed >= 0 {
		parts = [][]*job{group[:failed], group[failed : failed+1], group[failed+1:]}
	}
	for _, part := range parts {
		if len(part) > 0 {
			w.commit(part)
		}
	}
}

func (w *writer) apply(j *job) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			// The value is left out, since it could quote a payload.
			err = fmt.Errorf("panic of type %T in a commit", cause)
		}
		j.err = err
	}()
	t := tx{conn: w.conn}
	j.apply(&t)
	if j.wipes {
		t.exec(`INSERT OR IGNORE INTO unwiped (id) VALUES (1)`)
	}
	return t.err
}

func (w *writer) exec(query string) error {
	t := tx{conn: w.conn}
	t.exec(query)
	return t.err
}
