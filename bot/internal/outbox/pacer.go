package outbox

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// burst and the usual rate leave room, within 50 a second, for the three calls that
// starting up makes outside the outbox.
const burst = 3

// rank decides who goes first when the rate limit binds.
type rank int

const (
	rankPost rank = iota
	rankWhisper
	rankEdit
	ranks
)

// pacer hands out turns to make a request, by rank and then by arrival.
type pacer struct {
	limiter *rate.Limiter
	// gate holds the calls themselves to the same rate. Drawing and saving come
	// between a turn and its call, and can bunch the calls up.
	gate    *rate.Limiter
	arrived chan struct{}

	mu     sync.Mutex
	queues [ranks][]chan struct{}
	resume time.Time
}

func newPacer(perSecond int) *pacer {
	limit := rate.Limit(perSecond)
	return &pacer{limiter: rate.NewLimiter(limit, burst), gate: rate.NewLimiter(limit, burst), arrived: make(chan struct{}, 1)}
}

// wait returns when it is the caller's turn.
func (p *pacer) wait(ctx context.Context, r rank) error {
	turn := make(chan struct{})
	p.mu.Lock()
	p.queues[r] = append(p.queues[r], turn)
	p.mu.Unlock()
	signal(p.arrived)
	select {
	case <-turn:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// pause gives nobody a turn for d.
func (p *pacer) pause(d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(d); until.After(p.resume) {
		p.resume = until
	}
}

func (p *pacer) run(ctx context.Context) {
	for ctx.Err() == nil {
		if wait, anyone := p.grant(); anyone {
			sleep(ctx, wait)
			continue
		}
		select {
		case <-p.arrived:
		case <-ctx.Done():
		}
	}
}

// grant gives out one turn, or says how long until it can. Nobody is chosen
// before the turn is there, so a post that comes late still goes first.
func (p *pacer) grant() (wait time.Duration, anyone bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for r, queue := range p.queues {
		if len(queue) == 0 {
			continue
		}
		now := time.Now()
		if now.Before(p.resume) {
			return p.resume.Sub(now), true
		}
		if !p.limiter.AllowN(now, 1) {
			seconds := (1 - p.limiter.TokensAt(now)) / float64(p.limiter.Limit())
			return time.Duration(seconds*float64(time.Second)) + time.Microsecond, true
		}
		close(queue[0])
		p.queues[r] = queue[1:]
		return 0, true
	}
	return 0, false
}

// sleep reports whether ctx outlasted d.
func sleep(ctx context.Context, d time.Duration) bool {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

// signal wakes whoever receives from c, which has room for one.
func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// unsignal takes back a signal, if there is one.
func unsignal(c chan struct{}) {
	select {
	case <-c:
	default:
	}
}
