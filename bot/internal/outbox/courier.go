package outbox

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/store"
)

// courier decides when the letters of one key go out. It exists only while the key
// has something deliverable.
type courier struct {
	*Outbox
	key      string
	wake     chan struct{}
	hint     chan struct{} // signalled by Outbox.Hint
	lanes    map[string]*lane
	finished chan outcome

	// Set by Retry and EndHold, and guarded by Outbox.mu.
	retry   bool
	settled map[chat.Snowflake]bool // whether each reply was posted
}

// lane is what a courier knows about the first letter of a lane.
type lane struct {
	head     pendingLetter
	busy     bool
	unparked bool // a Retry is under way
	failures int
	ready    time.Time // the end of a hold or an edit's delay
	backoff  time.Time
	limited  time.Time
}

// outcome is how a delivery ended. Without an error, the letter has moved on.
type outcome struct {
	lane *lane
	err  error
}

func newCourier(o *Outbox, key string) *courier {
	return &courier{
		Outbox: o, key: key, wake: make(chan struct{}, 1), hint: make(chan struct{}, 1),
		finished: make(chan outcome), lanes: map[string]*lane{}, settled: map[chat.Snowflake]bool{},
	}
}

func (c *courier) run(ctx context.Context) {
	defer c.shutDown(context.WithoutCancel(ctx))
	c.await(ctx, nil)
	for ctx.Err() == nil {
		next, err := c.dispatch(ctx)
		if err != nil && ctx.Err() == nil {
			c.cfg.Log.Error("can't use the outbox", "key", c.key, "error", err)
			next = time.Now().Add(c.cfg.Timing.backoff(3))
		}
		var timer <-chan time.Time
		if !next.IsZero() {
			timer = time.After(time.Until(next))
		} else if err == nil && !c.busy() {
			retired := c.retire(c)
			if retired {
				return
			}
		}
		c.await(ctx, timer)
	}
}

// await returns when there may be something to start. A hint is looked
// into only once the edit that it tells of is due.
func (c *courier) await(ctx context.Context, timer <-chan time.Time) {
	var hinted <-chan time.Time
	for hint := c.hint; ; {
		select {
		case <-hint:
			hint, hinted = nil, time.After(c.cfg.Timing.EditDelay)
			continue
		case <-c.wake:
			c.gather(ctx)
		case done := <-c.finished:
			c.noteOutcome(done)
		case <-hinted:
		case <-timer:
		case <-ctx.Done():
		}
		return
	}
}

// gather lets more letters arrive while a post is in flight, since most of them
// would wait behind that post anyway. Under load, that saves reading the lanes
// again for every action.
func (c *courier) gather(ctx context.Context) {
	if posts := c.lanes[postLane]; posts == nil || !posts.busy {
		return
	}
	select {
	case done := <-c.finished:
		c.noteOutcome(done)
	case <-time.After(c.cfg.Timing.EditDelay):
	case <-ctx.Done():
	}
}

// shutDown waits for the deliveries in flight, and saves what was settled.
func (c *courier) shutDown(ctx context.Context) {
	for c.busy() {
		c.noteOutcome(<-c.finished)
	}
	if _, err := c.cancelPosted(ctx); err != nil {
		c.cfg.Log.Error("can't drop the copy of a reply", "key", c.key, "error", err)
	}
}

func (c *courier) busy() bool {
	for _, l := range c.lanes {
		if l.busy {
			return true
		}
	}
	return false
}

// dispatch starts every delivery that can start, and returns when the next can,
// or the zero time if none is waiting for a time.
func (c *courier) dispatch(ctx context.Context) (next time.Time, err error) {
	// The edits that a hint announces are about to be read from the store.
	unsignal(c.hint)
	released, err := c.cancelPosted(ctx)
	if err != nil {
		return next, err
	}
	if err := c.readLanes(ctx); err != nil {
		return next, err
	}
	posts := c.lanes[postLane]
	if posts != nil && !posts.busy && posts.head.tried {
		if err := c.dropSuperseded(ctx); err != nil {
			return next, err
		}
	}
	c.applyRetry(posts)
	for name, l := range c.lanes {
		parked := l.head.state.Parked != 0 && !l.unparked
		if l.busy || parked || posts != nil && strings.HasPrefix(name, cardLane) {
			continue
		}
		if _, ok := released[l.head.Reply]; ok {
			l.ready = time.Time{}
		}
		start := slices.MaxFunc([]time.Time{l.ready, l.backoff, l.limited, c.pacedUntil(l.head)}, time.Time.Compare)
		if !start.After(time.Now()) {
			l.busy = true
			d := c.newDelivery(ctx, l)
			go func() { c.finished <- outcome{l, d.run()} }()
		} else if next.IsZero() || start.Before(next) {
			next = start
		}
	}
	return next, nil
}

// readLanes brings the lanes that are not busy up to date. It leaves the cards' alone
// while there are posts: they wait anyway, and a backlog has one for each round.
func (c *courier) readLanes(ctx context.Context) error {
	var from string
	if c.lanes[postLane] != nil {
		from = dmLane // the first lane that sorts after the cards'
	}
	heads, err := c.cfg.Store.Heads(ctx, c.key, from)
	if err != nil {
		return err
	}
	maps.DeleteFunc(c.lanes, func(name string, l *lane) bool {
		stillFirst := slices.ContainsFunc(heads, func(p store.Pending) bool { return p.Lane == name && p.ID == l.head.id })
		return name >= from && !l.busy && !stillFirst
	})
	for _, p := range heads {
		if l := c.lanes[p.Lane]; l == nil {
			head := unpack(p)
			c.lanes[p.Lane] = &lane{head: head, ready: c.readyAt(head)}
		} else if !l.busy {
			l.head = unpack(p)
		}
	}
	if from != "" && c.lanes[postLane] == nil {
		return c.readLanes(ctx)
	}
	return nil
}

func (c *courier) readyAt(r pendingLetter) time.Time {
	var wait time.Duration
	switch {
	case r.Packed.Before(c.born): // left by an earlier run, whose replies will never be reported
	case r.Kind == kindRefresh:
		wait = c.cfg.Timing.EditDelay
	case r.Kind == kindPost && r.Reply != 0:
		wait = c.cfg.Timing.Hold
	}
	return time.Now().Add(wait - max(0, time.Since(r.Packed)))
}

// applyRetry leaves a Retry for later while a post is in flight, since that
// attempt may be older than whatever was mended.
func (c *courier) applyRetry(posts *lane) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.retry || posts != nil && posts.busy {
		return
	}
	c.retry = false
	for _, l := range c.lanes {
		l.backoff, l.unparked = time.Time{}, true
	}
}

func (c *courier) noteOutcome(done outcome) {
	l := done.lane
	l.busy = false
	switch failure := asFailure(done.err); {
	case done.err == nil:
	case failure != nil && failure.Cause == chat.Limited:
		wait := c.limitWait(failure)
		if failure.Guessed {
			l.failures++
			wait = max(wait, c.cfg.Timing.backoff(l.failures))
		}
		l.limited = time.Now().Add(wait)
	case failure != nil && parks(failure.Cause) && l.head.lane == postLane:
		l.unparked = false
	default:
		l.failures++
		l.backoff = time.Now().Add(c.cfg.Timing.backoff(l.failures))
	}
}

// cancelPosted drops the copies of replies that were posted. It returns the
// settled replies whose copies remain.
func (c *courier) cancelPosted(ctx context.Context) (map[chat.Snowflake]bool, error) {
	c.mu.Lock()
	settled := maps.Clone(c.settled)
	c.mu.Unlock()
	if len(settled) == 0 {
		return nil, nil
	}
	pending, err := c.cfg.Store.Lane(ctx, c.key, postLane)
	if err != nil {
		return nil, err
	}
	remain := map[chat.Snowflake]bool{}
	for _, p := range pending {
		r, posts := unpack(p), c.lanes[postLane]
		posted, ok := settled[r.Reply]
		inFlight := posts != nil && posts.busy && posts.head.id == r.id
		if posted && !inFlight {
			if err := c.withdraw(ctx, r); err != nil {
				return nil, err
			}
		} else if ok {
			remain[r.Reply] = posted
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for reply := range settled {
		if _, ok := remain[reply]; !ok {
			delete(c.settled, reply)
		}
	}
	return remain, nil
}

// withdraw removes a letter that is no longer wanted, and is not in flight.
func (c *courier) withdraw(ctx context.Context, l pendingLetter) error {
	return c.newDelivery(ctx, &lane{head: l}).finish(nil)
}

func (c *courier) wasPosted(reply chat.Snowflake) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.settled[reply]
}
