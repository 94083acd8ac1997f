package referee

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/host/fault"
)

const (
	tickEvery = 250 * time.Millisecond
	beatEvery = 10 * time.Second
	// A gap between ticks this long means that the machine was asleep.
	sleptAfter = time.Minute
	// restAfterFault keeps a table that can't be woken from holding up the rest.
	restAfterFault = time.Minute
	// wakePatience is how long a table is waited for before the rest go on without it.
	wakePatience = 100 * time.Millisecond
	wakeBatch    = 256
	wakeWorkers  = 8
)

// Timers wakes each table whose timer falls due, for as long as people can reach the bot.
type Timers struct {
	referee *Referee
	cfg     Config
	uptime  uptime
	ticking ticking
}

// NewTimers makes the timers of a referee's tables.
func NewTimers(r *Referee) *Timers { return &Timers{referee: r, cfg: r.cfg} }

// uptime is whether people can reach the bot, and when they last couldn't.
type uptime struct {
	mu     sync.Mutex
	up     bool
	outage table.Outage
}

// ticking is what one tick leaves for the next.
type ticking struct {
	mu      sync.Mutex // one Tick at a time
	beat    time.Time
	resting map[string]time.Time // until when, in real time
	// slow holds the wakes that a tick stopped waiting for.
	slow map[string]*waking
}

// waking is one table being woken. Its err is set once done is closed.
type waking struct {
	done chan struct{}
	err  error
}

// Recall learns from the stored heartbeat how long the bot has been away. It
// comes before the first call to Reachable.
func (ts *Timers) Recall(ctx context.Context) error {
	last, err := ts.cfg.Store.LastBeat(ctx)
	ts.uptime.outage.From = cmp.Or(last, ts.cfg.Now())
	return err
}

// Reachable records that the gateway has come up, or gone down.
func (ts *Timers) Reachable(up bool) {
	u := &ts.uptime
	u.mu.Lock()
	defer u.mu.Unlock()
	u.up = up
	if up {
		u.outage.To = ts.cfg.Now()
	} else {
		u.outage = table.Outage{From: ts.cfg.Now()}
	}
}

// Reached reports whether the gateway is up, as far as the timers know.
func (ts *Timers) Reached() bool {
	ts.uptime.mu.Lock()
	defer ts.uptime.mu.Unlock()
	return ts.uptime.up
}

// Probe shows that the database can be written. It writes the heartbeat that
// is there already, so that it hides no outage.
func (ts *Timers) Probe(ctx context.Context) error {
	last, err := ts.cfg.Store.LastBeat(ctx)
	if err != nil {
		return err
	}
	return ts.cfg.Store.Beat(ctx, cmp.Or(last, ts.cfg.Now()))
}

// Run ticks until ctx ends.
func (ts *Timers) Run(ctx context.Context) {
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	defer ts.awaitSlow()
	// Rounding drops the monotonic reading, which stands still in sleep.
	last := time.Now().Round(0)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if gap := time.Now().Round(0).Sub(last); gap > sleptAfter {
			ts.slept(gap)
		}
		if err := ts.tick(ctx, wakePatience); err != nil && ctx.Err() == nil {
			ts.cfg.Log.Error("could not run the timers", "err", err)
		}
		last = time.Now().Round(0)
	}
}

func (ts *Timers) slept(d time.Duration) {
	u := &ts.uptime
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.up {
		u.outage = table.Outage{From: ts.cfg.Now().Add(-d), To: ts.cfg.Now()}
	}
}

// Tick records a heartbeat if one is due, and wakes every table whose timer is.
// While the gateway is down it does neither, since nobody could answer.
func (ts *Timers) Tick(ctx context.Context) error { return ts.tick(ctx, noHurry) }

// noHurry is the patience that waits for every table, however slow.
const noHurry time.Duration = math.MaxInt64

func (ts *Timers) awaitSlow() {
	ts.ticking.mu.Lock()
	defer ts.ticking.mu.Unlock()
	for _, w := range ts.ticking.slow {
		<-w.done
	}
}

func (ts *Timers) tick(ctx context.Context, patience time.Duration) error {
	t := &ts.ticking
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.slow == nil {
		t.slow, t.resting = map[string]*waking{}, map[string]time.Time{}
	}
	for key, w := range t.slow {
		if patience == noHurry {
			<-w.done
		}
		ts.noteWake(ctx, key, w)
	}
	maps.DeleteFunc(t.resting, func(_ string, until time.Time) bool { return time.Now().After(until) })
	var beatErr error
	for woken := wakeBatch; woken >= wakeBatch; {
		ts.uptime.mu.Lock()
		up, outage := ts.uptime.up, ts.uptime.outage
		ts.uptime.mu.Unlock()
		if !up {
			break
		}
		now := ts.cfg.Now()
		keys, err := ts.cfg.Store.Due(ctx, tablePrefix, now, wakeBatch+len(t.resting)+len(t.slow))
		if err != nil {
			return err
		}
		keys = slices.DeleteFunc(keys, func(key string) bool { return !t.resting[key].IsZero() || t.slow[key] != nil })
		ts.wakeAll(ctx, keys, outage, patience)
		woken = len(keys)
		// The beat follows the wakes, so a crash among them doesn't hide the outage.
		if woken < wakeBatch && len(t.slow) == 0 && now.Sub(t.beat).Abs() >= beatEvery {
			t.beat, beatErr = now, ts.cfg.Store.Beat(ctx, now)
		}
	}
	return beatErr
}

func (ts *Timers) wakeAll(ctx context.Context, keys []string, outage table.Outage, patience time.Duration) {
	wakes := make([]*waking, len(keys))
	var workers errgroup.Group
	workers.SetLimit(wakeWorkers)
	for i, key := range keys {
		w := &waking{done: make(chan struct{})}
		wakes[i] = w
		workers.Go(func() error {
			go func() {
				defer close(w.done)
				w.err = ts.wake(ctx, key, outage)
			}()
			select {
			case <-w.done:
			case <-time.After(patience):
			}
			return nil
		})
	}
	_ = workers.Wait() // wakes holds the errors
	for i, w := range wakes {
		ts.noteWake(ctx, keys[i], w)
	}
}

// noteWake marks a table as slow until its wake ends, and rests it if that failed.
func (ts *Timers) noteWake(ctx context.Context, key string, w *waking) {
	t := &ts.ticking
	select {
	case <-w.done:
		delete(t.slow, key)
	default:
		t.slow[key] = w
		return
	}
	if w.err == nil {
		return
	}
	t.resting[key] = time.Now().Add(restAfterFault)
	if ctx.Err() == nil {
		ts.cfg.Log.Error("could not wake a table", "table", key, "err", w.err)
	}
}

func (ts *Timers) wake(ctx context.Context, key string, outage table.Outage) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fault.FromPanic(p)
		}
	}()
	return ts.referee.unprompted(ctx, key, func(a *table.Action) error {
		undelivered, err := ts.referee.outbox.Undelivered(ctx, key)
		if err == nil {
			a.Turns().MakeUp(outage)
			a.Round().Wake(outage, undelivered)
		}
		return err
	})
}
