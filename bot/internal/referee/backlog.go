package referee

import (
	"context"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// mostWaiting is how many posts may wait at a parked table.
const mostWaiting = 100

// checkBacklog refuses an action with news of its own at a parked table where
// too many posts wait. An order has none, so it is still sealed, and its
// reveal still joins the queue.
func (m *move) checkBacklog() error {
	if a := m.action; a.Clock.Parked == "" || (len(a.Log.Events) == 0 && !a.Repost) {
		return nil
	}
	return m.tx.checkWaiting(m.tx.ctx, m.change.Key)
}

func (r *Referee) checkWaiting(ctx context.Context, key string) error {
	waiting, err := r.outbox.WaitingPosts(ctx, key)
	if waiting >= mostWaiting {
		return refusal.Limit.Say("parked.backlog", mostWaiting)
	}
	return err
}
