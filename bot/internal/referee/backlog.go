package referee

import (
	"context"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// mostWaiting is how many messages may wait at a parked table.
const mostWaiting = 100

// checkBacklog refuses an action with news of its own at a parked table where
// too many messages wait. An order has none, so it is still sealed, and its
// reveal still joins the queue.
func (t *staged) checkBacklog(ctx context.Context) error {
	if a := t.action; a.Clock.Parked == "" || (len(a.Log.Events) == 0 && !a.Repost) {
		return nil
	}
	return t.checkWaiting(ctx, t.change.Key)
}

func (r *Referee) checkWaiting(ctx context.Context, key string) error {
	heads, err := r.cfg.Store.Heads(ctx, key)
	waiting := 0
	for _, head := range heads {
		lane, err := r.cfg.Store.Lane(ctx, head.Key, head.Lane)
		if err != nil {
			return err
		}
		waiting += len(lane)
	}
	if waiting >= mostWaiting {
		return refusal.Limit.Say("parked.backlog", mostWaiting)
	}
	return err
}
