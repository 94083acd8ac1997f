package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// SQLite's secure_delete overwrites a row as it is deleted, but copies of the row
// can remain in two places:
//
//   - the write-ahead log, which a checkpoint empties in a moment;
//   - the unused parts of pages that the row has moved out of. Only VACUUM clears
//     those. It rebuilds the whole file, and every commit waits meanwhile.
//
// So a wipe always empties the log, and rebuilds a small file too. A large file
// is rebuilt once nobody is playing, or at the next Open. The table "unwiped" has
// a row until then.

const (
	smallFile = 16 << 20 // bytes
	idleAfter = 10 * time.Minute

	// wipeEvery is how often the wiper looks for work that nobody is waiting for.
	wipeEvery = 2 * time.Second
	// A wipe is followed by a rest that is restRatio times as long, up to maxRest,
	// so that someone who keeps deleting can't keep the writer to themselves.
	restRatio = 4
	maxRest   = time.Second

	// The log can't be emptied while it is being read, as by a backup. Each try
	// waits readerWait for that, and after stalledAfter AwaitWipe gives up.
	readerWait   = 5 * time.Millisecond
	retryEvery   = 50 * time.Millisecond
	stalledAfter = time.Second
	busyWait     = 5 * time.Second // as in writerOptions
)

// wiper does wipes in the background. One serves every commit that came before it.
type wiper struct {
	writer  *writer
	hurry   chan struct{} // signalled by AwaitWipe
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	state wipeState
}

// wipeState counts the commits that have removed something since Open.
type wipeState struct {
	owed    int           // all of them
	served  int           // those that a wipe has followed
	rebuilt int           // those that a rebuild has followed
	stalls  int           // how often a reader has held a wipe up for stalledAfter
	changed chan struct{} // closed when any of these changes
}

func startWiper(w *writer, unwiped bool) *wiper {
	p := &wiper{writer: w, hurry: make(chan struct{}, 1), state: wipeState{changed: make(chan struct{})}}
	if unwiped {
		p.owe()
	}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.running.Go(p.run)
	return p
}

// stop leaves an unfinished wipe to the next Open.
func (p *wiper) stop() {
	p.cancel()
	p.running.Wait()
}

// owe counts a commit that removed something.
func (p *wiper) owe() { p.update(func(s *wipeState) { s.owed++ }) }

func (p *wiper) now() wipeState {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
}

func (p *wiper) update(change func(*wipeState)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.state)
	close(p.state.changed)
	p.state.changed = make(chan struct{})
}

// AwaitWipe returns once what earlier commits removed is overwritten, but for
// the stray copies in a large file, which wait for an idle time. It returns
// sooner if ctx ends or a backup is in the way, and the wipe goes on.
func (s *Store) AwaitWipe(ctx context.Context) {
	p := s.writer.wiper
	began := p.now()
	for state := began; state.served < began.owed && state.stalls == began.stalls; state = p.now() {
		select {
		case p.hurry <- struct{}{}:
		default:
		}
		select {
		case <-state.changed:
		case <-ctx.Done():
			return
		case <-p.ctx.Done():
			return
		}
	}
}

func (p *wiper) run() {
	for p.ctx.Err() == nil {
		p.sleep(wipeEvery, p.hurry)
		state := p.now()
		if state.served < state.owed || state.rebuilt < state.owed && p.writer.idle() {
			began := time.Now()
			p.wipe(state.owed)
			p.sleep(min(restRatio*time.Since(began), maxRest), nil)
		}
	}
}

func (p *wiper) sleep(d time.Duration, wake <-chan struct{}) {
	select {
	case <-p.ctx.Done():
	case <-wake:
	case <-time.After(d):
	}
}

// wipe serves the first so many commits, unless the store closes.
func (p *wiper) wipe(owed int) {
	if err := p.emptyLog(); err != nil {
		return
	}
	if p.writer.idle() || p.writer.small() {
		p.rebuild(owed)
	}
	p.update(func(s *wipeState) { s.served = owed })
}

func (p *wiper) rebuild(owed int) {
	w := p.writer
	if err := w.inTurn(func() error { return w.vacuum(p.ctx) }); err != nil {
		w.markActive() // so that a full disk is tried again only after another idleAfter
		return
	}
	// The rebuilt pages are in the log, and a checkpoint writes them over the old.
	if err := p.emptyLog(); err != nil {
		return
	}
	p.update(func(s *wipeState) { s.rebuilt = owed })
	// If this fails, the only cost is a needless rebuild at the next Open.
	_ = w.inTurn(func() error {
		if p.now().owed > owed {
			return nil
		}
		return w.exec(`DELETE FROM unwiped WHERE id = 1`)
	})
}

// emptyLog keeps trying, with commits in between. It fails only if the store closes.
func (p *wiper) emptyLog() error {
	for stallsAt := time.Now().Add(stalledAfter); p.ctx.Err() == nil; p.sleep(retryEvery, nil) {
		if err := p.writer.inTurn(p.writer.checkpoint); err == nil {
			return nil
		}
		if time.Now().After(stallsAt) {
			p.update(func(s *wipeState) { s.stalls++ })
		}
	}
	return p.ctx.Err()
}

// checkpoint moves the log into the file and empties it. The caller has the turn.
func (w *writer) checkpoint() error {
	const setWait = `PRAGMA busy_timeout = %d`
	if err := w.exec(fmt.Sprintf(setWait, readerWait.Milliseconds())); err != nil {
		return err
	}
	fields := func(blocked *bool) []any { return []any{blocked, new(int), new(int)} }
	blocked, err := first(list(context.Background(), w.conn, fields, `PRAGMA wal_checkpoint(TRUNCATE)`))
	if blocked {
		err = ErrLocked
	}
	return errors.Join(err, w.exec(fmt.Sprintf(setWait, busyWait.Milliseconds())))
}

// vacuum rebuilds the file. The caller has the turn.
func (w *writer) vacuum(ctx context.Context) error {
	// SQLite first makes a whole copy, which memory may not hold.
	if err := w.exec(`PRAGMA temp_store = FILE`); err != nil {
		return err
	}
	_, err := w.conn.ExecContext(ctx, `VACUUM`)
	return errors.Join(err, w.exec(tempInMemory))
}

// small reports whether a rebuild would be too brief for players to mind.
func (w *writer) small() bool {
	var size int
	err := w.inTurn(func() (err error) {
		size, err = first(list(context.Background(), w.conn, column[int], `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`))
		return err
	})
	return err == nil && size <= smallFile
}

// idle reports whether no Change has come for idleAfter, or none since Open.
func (w *writer) idle() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return time.Since(w.lastActive) > idleAfter
}

func (w *writer) markActive() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lastActive = time.Now()
}
