package store

import (
	"context"
	"sync"
	"time"
)

const (
	// wipeEvery is how often a wipe that nobody waits for is begun.
	wipeEvery = 2 * time.Second
	// A wipe that has been prevented for stalledAfter is no longer waited for.
	stalledAfter = time.Second
	// Within busyFor of a commit, each stretch is followed by a rest that is
	// restRatio times as long, so that most commits never meet one.
	busyFor   = time.Second
	restRatio = 9
	maxRest   = 250 * time.Millisecond
)

// wiper passes over the file in the background. One pass serves every commit
// that came before it began.
type wiper struct {
	writer  *writer
	hurry   chan struct{}
	open    context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	rest    time.Duration // before the next step

	mu    sync.Mutex
	state wipeState
}

type wipeState struct {
	owed, served int // commits
	stalls       int
	changed      chan struct{} // closed when served or stalls grows
}

func startWiper(w *writer, unwiped bool) *wiper {
	p := &wiper{writer: w, hurry: make(chan struct{}, 1), state: wipeState{changed: make(chan struct{})}}
	if unwiped {
		p.owe()
	}
	p.open, p.cancel = context.WithCancel(context.Background())
	p.running.Go(p.run)
	return p
}

// stop leaves an unfinished wipe to the next Open.
func (p *wiper) stop() {
	p.cancel()
	p.running.Wait()
}

func (p *wiper) owe() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state.owed++
}

func (p *wiper) now() wipeState {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
}

func (p *wiper) announce(change func(*wipeState)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.state)
	close(p.state.changed)
	p.state.changed = make(chan struct{})
}

// AwaitWipe returns when all that earlier commits removed is overwritten. It
// returns sooner if ctx ends or a backup is in the way, and the wipe goes on.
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
		case <-p.open.Done():
			return
		}
	}
}

func (p *wiper) run() {
	for {
		select {
		case <-p.open.Done():
			return
		case <-p.hurry:
		case <-time.After(wipeEvery):
		}
		if state := p.now(); state.served < state.owed {
			p.pass(state.owed)
		}
	}
}

// pass wipes the whole file, and so serves that many commits.
func (p *wiper) pass(owed int) {
	w, buffer := p.writer, make([]byte, wipeStretch)
	p.rest = 0
	for offset, last := int64(0), false; !last; offset += wipeStretch {
		if !p.persist(func() (err error) { last, err = w.wipe(offset, buffer); return err }) {
			return
		}
	}
	p.rest = 0 // A small file is done at once.
	finished := p.persist(func() error {
		if err := w.file.Sync(); err != nil || p.now().owed > owed {
			return err
		}
		return w.exec(`DELETE FROM unwiped WHERE id = 1`)
	})
	if finished {
		p.announce(func(s *wipeState) { s.served = owed })
	}
}

// persist takes turns at a step until it works, or else the store closes.
func (p *wiper) persist(step func() error) (worked bool) {
	w := p.writer
	for first := time.Now(); !worked; {
		select {
		case <-p.open.Done():
			return false
		case <-time.After(p.rest):
		}
		w.turn <- struct{}{}
		began := time.Now()
		worked = step() == nil
		took, busy := time.Since(began), time.Since(w.lastCommit) < busyFor
		<-w.turn
		p.rest = 0
		if busy || !worked {
			p.rest = min(restRatio*took, maxRest)
		}
		if !worked && time.Since(first) > stalledAfter {
			p.announce(func(s *wipeState) { s.stalls++ })
			p.rest = maxRest
		}
	}
	return worked
}
