package discord

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// Listen keeps the gateway connected and answers what arrives with h. When
// ctx ends it takes no more events, finishes those in flight, closes and
// returns nil. An error is one that reconnecting can't mend, and says what to
// do. Only one call may run at a time.
func (c *Client) Listen(ctx context.Context, h chat.Handler) error {
	defer c.transport.CloseIdleConnections()
	taking, stop := context.WithCancel(ctx)
	defer stop()
	gate, err := c.newGate(taking)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	working := context.WithoutCancel(ctx)
	d := c.newDispatcher(taking, working, h)
	connected, hangUp := context.WithCancel(working)
	defer hangUp()

	c.presence.expect(gate.shards)
	fatal := make(chan error, gate.shards)
	var shards sync.WaitGroup
	for id := range gate.shards {
		s := &shard{Client: c, id: id, gate: gate, dispatch: d.dispatch}
		shards.Go(func() { fatal <- s.run(connected) })
	}
	select {
	case err = <-fatal:
	case <-ctx.Done():
	}
	stop()
	_ = c.Idle(working) // It fails only if its context ends, and this one never does.
	hangUp()
	shards.Wait()
	return err
}

func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// Connected reports whether every shard is receiving events. It never blocks.
func (c *Client) Connected() bool { return c.presence.whole.Load() }

// presence sums up the shards as one gateway.
type presence struct {
	changed func(up bool)
	whole   atomic.Bool
	mu      sync.Mutex
	down    int
}

func (p *presence) expect(shards int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.down = shards
}

// report takes one shard's change of state.
func (p *presence) report(up bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if up {
		p.down--
	} else {
		p.down++
	}
	whole := p.down == 0
	wasWhole := p.whole.Swap(whole)
	if whole != wasWhole && p.changed != nil {
		p.changed(whole)
	}
}
