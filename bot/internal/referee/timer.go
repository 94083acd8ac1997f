package referee

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/table"
)

const (
	tickEvery = time.Second
	beatEvery = 10 * time.Second
	// A gap between ticks this long means that the machine was asleep.
	sleptAfter = time.Minute
	// restAfterFault keeps a table that can't be woken from holding up the rest.
	restAfterFault = time.Minute
	wakeBatch      = 256
	wakeWorkers    = 8
)

// uptime is whether people can reach the bot, and when they last couldn't.
type uptime struct {
	mu     sync.Mutex
	up     bool
	outage table.Outage
}

type timers struct {
	mu      sync.Mutex // one Tick at a time
	beat    time.Time
	resting map[string]time.Time // until when, in real time
}

// Recall learns from the stored heartbeat how long the bot has been away. It
// comes before the first call to Reachable.
func (r *Referee) Recall(ctx context.Context) error {
	last, err := r.cfg.Store.LastBeat(ctx)
	r.uptime.outage.From = cmp.Or(last, r.cfg.Now())
	return err
}

// Reachable records that the gateway has come up, or gone down.
func (r *Referee) Reachable(up bool) {
	u := &r.uptime
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.up = up; up {
		u.outage.To = r.cfg.Now()
	} else {
		u.outage = table.Outage{From: r.cfg.Now()}
	}
}

// Reached reports whether the gateway is up, as far as the referee knows.
func (r *Referee) Reached() bool {
	r.uptime.mu.Lock()
	defer r.uptime.mu.Unlock()
	return r.uptime.up
}

// Probe shows that the database can be written. It writes the heartbeat that
// is there already, so that it hides no outage.
func (r *Referee) Probe(ctx context.Context) error {
	last, err := r.cfg.Store.LastBeat(ctx)
	if err != nil {
		return err
	}
	return r.cfg.Store.Beat(ctx, cmp.Or(last, r.cfg.Now()))
}

// Run ticks until ctx ends.
func (r *Referee) Run(ctx context.Context) {
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	// Rounding drops the monotonic reading, which stands still in sleep.
	last := time.Now().Round(0)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if gap := time.Now().Round(0).Sub(last); gap > sleptAfter {
			r.slept(gap)
		}
		if err := r.Tick(ctx); err != nil && ctx.Err() == nil {
			r.cfg.Log.Error("could not run the timers", "err", err)
		}
		last = time.Now().Round(0)
	}
}

func (r *Referee) slept(d time.Duration) {
	u := &r.uptime
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.up {
		u.outage = table.Outage{From: r.cfg.Now().Add(-d), To: r.cfg.Now()}
	}
}

// Tick records a heartbeat if one is due, and wakes every table whose timer is.
// While the gateway is down it does neither, since nobody could answer.
func (r *Referee) Tick(ctx context.Context) error {
	t := &r.timers
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.resting, func(_ string, until time.Time) bool { return time.Now().After(until) })
	var beatErr error
	for woken := wakeBatch; woken >= wakeBatch; {
		r.uptime.mu.Lock()
		up, outage := r.uptime.up, r.uptime.outage
		r.uptime.mu.Unlock()
		if !up {
			break
		}
		now := r.cfg.Now()
		keys, err := r.cfg.Store.Due(ctx, now, wakeBatch+len(t.resting))
		if err != nil {
			return err
		}
		keys = slices.DeleteFunc(keys, func(key string) bool { return !t.resting[key].IsZero() })
		r.wakeAll(ctx, keys, outage)
		woken = len(keys)
		// The beat follows the wakes, so a crash among them doesn't hide the outage.
		if woken < wakeBatch && now.Sub(t.beat).Abs() >= beatEvery {
			t.beat, beatErr = now, r.cfg.Store.Beat(ctx, now)
		}
	}
	return beatErr
}

func (r *Referee) wakeAll(ctx context.Context, keys []string, outage table.Outage) {
	failures := make([]error, len(keys))
	var workers errgroup.Group
	workers.SetLimit(wakeWorkers)
	for i, key := range keys {
		workers.Go(func() error {
			failures[i] = r.wake(ctx, key, outage)
			return nil
		})
	}
	_ = workers.Wait() // failures holds the errors
	for i, err := range failures {
		if err == nil {
			continue
		}
		if r.timers.resting == nil {
			r.timers.resting = map[string]time.Time{}
		}
		if r.timers.resting[keys[i]] = time.Now().Add(restAfterFault); ctx.Err() == nil {
			r.cfg.Log.Error("could not wake a table", "table", keys[i], "err", err)
		}
	}
}

func (r *Referee) wake(ctx context.Context, key string, outage table.Outage) (err error) {
	defer func() {
		// The panic's value is left out, since it could hold an order.
		if p := recover(); p != nil {
			err = fmt.Errorf("panic of type %T\n%s", p, debug.Stack())
		}
	}()
	return r.unprompted(ctx, key, func(a *table.Action) error {
		undelivered, err := r.cfg.Undelivered(ctx, key)
		if err == nil {
			a.Wake(outage, undelivered)
		}
		return err
	})
}
