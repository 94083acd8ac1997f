package discord

import (
	"context"
	"sync"
)

// inFlight counts the requests that are being handled or answered. Unlike a
// sync.WaitGroup, it can be waited on while requests keep arriving.
type inFlight struct {
	mu    sync.Mutex
	count int
	none  chan struct{} // closed when count next falls to 0
}

// enter counts a request, unless taking has ended.
func (f *inFlight) enter(taking context.Context) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if taking.Err() != nil {
		return false
	}
	f.count++
	return true
}

func (f *inFlight) leave() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.count--
	if f.count == 0 && f.none != nil {
		close(f.none)
		f.none = nil
	}
}

// Idle waits until no request is being handled or answered. An event that is
// still on its way from the gateway is not yet a request.
func (c *Client) Idle(ctx context.Context) error {
	f := &c.inFlight
	f.mu.Lock()
	if f.count > 0 && f.none == nil {
		f.none = make(chan struct{})
	}
	none := f.none
	f.mu.Unlock()
	if none == nil {
		return nil
	}
	select {
	case <-none:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
