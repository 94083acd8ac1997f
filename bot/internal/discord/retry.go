package discord

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// backoff is a wait that doubles, with jitter so that shards drift apart.
type backoff struct {
	least, most, last time.Duration
}

func (c *Client) newBackoff() backoff {
	return backoff{least: c.timing.Backoff, most: c.timing.MaxBackoff}
}

func (b *backoff) next() time.Duration {
	b.last = min(max(b.least, 2*b.last), b.most)
	return b.last + rand.N(b.last/4+1)
}

func (b *backoff) reset() { b.last = 0 }

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}

// untilAnswered repeats a call that the bot can't start without, until it works,
// fails for good, or ctx ends.
func (c *Client) untilAnswered(ctx context.Context, q call) *failure {
	wait := c.newBackoff()
	for {
		f := c.do(ctx, q)
		if f == nil || !f.passes() || ctx.Err() != nil || f.code == codeDailyCreates ||
			f.status == http.StatusUnauthorized || f.status == http.StatusNotFound {
			return f
		}
		pause := max(f.Wait, wait.next())
		c.log.Warn("Discord did not answer; trying again", "error", f.Detail, "in", pause)
		if sleep(ctx, pause) != nil {
			return f
		}
	}
}

// briefly makes one attempt at a call that a first response is waiting for.
func (c *Client) briefly(ctx context.Context, q call) *failure {
	ctx, cancel := context.WithTimeout(ctx, c.timing.Answer/4)
	defer cancel()
	return c.do(ctx, q)
}

// replyAttempts bounds the failures of one reply. Someone is waiting for it,
// and so may a shutdown be.
const replyAttempts = 3

// retry makes a few attempts at a reply that is harmless to repeat.
func (c *Client) retry(ctx context.Context, q call) *failure {
	giveUp := time.Now().Add(c.timing.Request)
	for lost := 0; ; {
		f := c.do(ctx, q)
		if f == nil || !f.passes() {
			return f
		}
		pause := max(f.Wait, c.timing.Retry<<lost)
		if f.Cause == chat.Passing {
			lost++
		}
		// A slow upload gets no second try, which could outlast the interaction's token.
		outOfTime := time.Until(giveUp) < pause && (f.Cause == chat.Limited || size(q.files) > slowUpload)
		if lost == replyAttempts || outOfTime {
			return f
		}
		if err := sleep(ctx, pause); err != nil {
			return f
		}
	}
}
