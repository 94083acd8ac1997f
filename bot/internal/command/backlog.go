package command

import (
	"context"

	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
)

// mostWaiting is how many messages may wait at a parked table.
const mostWaiting = 100

// rationed is a referee at whose parked tables nobody can pile up posts.
type rationed struct{ *referee.Referee }

// Act refuses an action with news of its own once too many messages wait. An
// order has none, so it is still sealed, and its reveal still joins the queue.
func (r rationed) Act(ctx context.Context, v referee.Visit, do func(*table.Action) error) (referee.Outcome, error) {
	return r.Referee.Act(ctx, v, func(a *table.Action) error {
		if err := do(a); err != nil || a.Clock.Parked == "" || (len(a.Log.Events) == 0 && !a.Repost) {
			return err
		}
		waiting, err := r.Waiting(ctx, v.Table)
		if err == nil && waiting >= mostWaiting {
			return refusal.Limit.Say("I can't post at this table, and have reached the limit of %d waiting messages. Try that again once they are posted. Orders still count.", mostWaiting)
		}
		return err
	})
}
