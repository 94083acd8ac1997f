// Package outbox delivers the letters that were committed: once each, in order
// within a channel, and under Discord's rate limit, whatever fails on the way.
//
// Everything that matters is in the store. A key with work to do has a courier,
// which runs one delivery at a time in each of the key's lanes.
package outbox

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/store"
)

// Discord bans an address for 10,000 refusals in 10 minutes, so parked channels
// are tried no faster than this many in each ParkedRetry.
const retriesPerSweep = 3000

// Outbox is safe for concurrent use.
type Outbox struct {
	cfg     Config
	born    time.Time
	pacer   *pacer
	pulse   pulse
	workers sync.WaitGroup
	// dms holds users' DM channels, since Discord limits how many a bot opens.
	dms *lru.Cache[chat.UserID, chat.ChannelID]
	// lastDMs holds the id of each user's latest DM, from any key.
	lastDMs *lru.Cache[chat.UserID, chat.Snowflake]
	// lastNews holds when each card was last given a Paced letter.
	lastNews *lru.Cache[cardOf, time.Time]
	// draining counts the calls of Idle that are waiting.
	draining atomic.Int32

	mu       sync.Mutex
	running  context.Context // nil before Run
	swept    bool            // every key that had rows at the start has had a courier
	couriers map[string]*courier
	changed  chan struct{} // closed and replaced when Idle should look again
}

// New makes an Outbox, which delivers nothing until Run.
func New(cfg Config) *Outbox {
	cfg = cfg.withDefaults()
	dms, _ := lru.New[chat.UserID, chat.ChannelID](dmChannelsKept) // It fails only for a size below 1.
	lastDMs, _ := lru.New[chat.UserID, chat.Snowflake](dmChannelsKept)
	lastNews, _ := lru.New[cardOf, time.Time](pacedCardsKept)
	return &Outbox{
		cfg: cfg, born: time.Now(), pacer: newPacer(cfg.Timing.PerSecond), dms: dms, lastDMs: lastDMs, lastNews: lastNews,
		couriers: map[string]*courier{}, changed: make(chan struct{}),
	}
}

// Run delivers until ctx ends, and then finishes the calls in flight. It is
// called once.
func (o *Outbox) Run(ctx context.Context) {
	o.mu.Lock()
	o.running = ctx
	for _, c := range o.couriers {
		o.workers.Go(func() { c.run(ctx) })
	}
	o.mu.Unlock()
	o.workers.Go(func() { o.pacer.run(ctx) })

	for !o.sweep(ctx, o.Kick, 0) && sleep(ctx, o.cfg.Timing.Backoff) {
	}
	o.announce(func() { o.swept = true })
	for sleep(ctx, o.cfg.Timing.ParkedRetry) {
		o.sweep(ctx, o.Retry, o.cfg.Timing.ParkedRetry/retriesPerSweep)
	}
	o.announce(func() {}) // From here on, tell starts no courier.
	o.workers.Wait()
}

// sweep visits each key that has letters, and reports whether it reached the end.
func (o *Outbox) sweep(ctx context.Context, visit func(key string), gap time.Duration) bool {
	for key := ""; sleep(ctx, gap); visit(key) {
		var err error
		key, err = o.cfg.Store.NextPending(ctx, key)
		if key == "" {
			if err != nil && ctx.Err() == nil {
				o.cfg.Log.Error("can't read the outbox", "error", err)
			}
			return err == nil
		}
	}
	return false
}

// Kick says that a commit may have added messages under key. Like EndHold and
// Retry, it never blocks.
func (o *Outbox) Kick(key string) { o.tell(key, func(c *courier) { signal(c.wake) }) }

// Hint is Kick for a commit that added only a Refresh, which is in no hurry.
func (o *Outbox) Hint(key string) { o.tell(key, func(c *courier) { signal(c.hint) }) }

// Retry tries a parked or backed-off channel now. Rate limits still hold.
func (o *Outbox) Retry(key string) {
	o.tell(key, func(c *courier) {
		c.retry = true
		signal(c.wake)
	})
}

// EndHold ends the hold on the copy of a public reply. If the reply was posted,
// the copy is dropped. If not, it goes out unless history shows the reply.
func (o *Outbox) EndHold(key string, reply chat.Snowflake, posted bool) {
	if reply != 0 {
		o.tell(key, func(c *courier) {
			c.settled[reply] = posted
			signal(c.wake)
		})
	}
}

// tell calls notify, under mu, with a key's courier, which it starts if need be.
func (o *Outbox) tell(key string, notify func(*courier)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	c := o.couriers[key]
	if c == nil {
		if o.stopped() {
			return
		}
		c = newCourier(o, key)
		o.couriers[key] = c
		if ctx := o.running; ctx != nil {
			o.workers.Go(func() { c.run(ctx) })
		}
	}
	notify(c)
}

// retire forgets a courier, unless it has been signalled since it last looked.
func (o *Outbox) retire(c *courier) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(c.wake)+len(c.hint) > 0 {
		return false
	}
	delete(o.couriers, c.key)
	if len(o.couriers) == 0 {
		o.broadcast()
	}
	return true
}

// Idle returns once nothing deliverable is left and no hook is running. What
// waits in a parked channel doesn't count, and an edit doesn't wait for its card's pace. It fails
// if Run's context ends first.
func (o *Outbox) Idle(ctx context.Context) error {
	o.draining.Add(1)
	defer o.draining.Add(-1)
	o.mu.Lock()
	for _, c := range o.couriers {
		signal(c.hint)
	}
	o.mu.Unlock()
	for {
		o.mu.Lock()
		idle, stopped, changed := o.swept && len(o.couriers) == 0, o.stopped(), o.changed
		o.mu.Unlock()
		if stopped {
			return errors.New("the outbox has stopped")
		}
		if idle {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Undelivered reports whether a public post of key is late, and still pending.
// One that is merely on its way doesn't count.
func (o *Outbox) Undelivered(ctx context.Context, key string) (bool, error) {
	pending, err := o.cfg.Store.Lane(ctx, key, postLane)
	return slices.ContainsFunc(pending, func(p store.Pending) bool {
		r := unpack(p)
		return r.Kind != kindClose && o.cfg.Now().Sub(r.At) > lateAfter
	}), err
}

// WaitingPosts counts the new messages that wait for a key's channel, with the rewritings
// of posts. Cards' edits and DMs are not among them.
func (o *Outbox) WaitingPosts(ctx context.Context, key string) (int, error) {
	pending, err := o.cfg.Store.Lane(ctx, key, postLane)
	posts := slices.DeleteFunc(pending, func(p store.Pending) bool { return !unpack(p).postsOwnMessage() })
	return len(posts), err
}

// announce makes a change under mu, and has Idle look again.
func (o *Outbox) announce(change func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	change()
	o.broadcast()
}

// The caller of broadcast or stopped holds mu.
func (o *Outbox) broadcast() {
	close(o.changed)
	o.changed = make(chan struct{})
}

func (o *Outbox) stopped() bool { return o.running != nil && o.running.Err() != nil }
