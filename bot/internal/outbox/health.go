package outbox

import (
	"context"
	"sync"
	"time"
)

const stallAfter = 2 * time.Minute

// Moving reports whether the outbox is running and, if it has deliveries under
// way, has finished an attempt lately. A failed attempt counts: restarting the
// bot would not mend Discord.
func (o *Outbox) Moving() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.running != nil && !o.stopped() && !o.pulse.stalled()
}

// Pending counts the letters that wait, those of parked channels too.
func (o *Outbox) Pending(ctx context.Context) (int, error) { return o.cfg.Store.Backlog(ctx) }

// pulse watches deliveries begin and end.
type pulse struct {
	mu       sync.Mutex
	underWay int
	last     time.Time
}

func (p *pulse) begin() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.underWay++
	if p.underWay == 1 {
		p.last = time.Now()
	}
}

func (p *pulse) end() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.underWay--
	p.last = time.Now()
}

func (p *pulse) stalled() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.underWay > 0 && time.Since(p.last) > stallAfter
}
