package referee

import (
	"cmp"
	"context"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// SetUpAndSave changes a table's settings, and makes them and its GMs those
// that new threads and posts start with: the ones beside it or, for a channel,
// under it.
func (r *Referee) SetUpAndSave(ctx context.Context, v Visit, change table.SetupChange) (outcome Outcome, err error) {
	parent := cmp.Or(v.Place.Parent, v.Table)
	err = editDocument(ctx, r, parentKey(parent), func(saved *table.Setup, c *store.Change) (err error) {
		// A thread is anyone's to claim, so its GM has no say over a channel that has its own.
		above, err := r.Look(ctx, Visit{Table: parent})
		if err != nil {
			return err
		}
		keepers := saved.GMs
		if len(above.GMs) > 0 {
			keepers = above.GMs
		}
		if len(keepers) > 0 && !slices.Contains(keepers, v.User.ID) && !v.User.Manager {
			return refusal.Forbidden.Say("setup.defaults_taken", parent, keepers)
		}
		outcome, err = r.Act(ctx, v, func(a *table.Action) error {
			err := a.Settings().SetUp(change)
			a.Settings().NoteSaved()
			return err
		})
		if err != nil {
			return err
		}
		*saved = outcome.Seen.Setup
		saved.GMs = outcome.Seen.ActingGMs()
		c.Users = userKeys(saved.GMs)
		outcome.Told = append(outcome.Told, words.Say("setup.defaults_saved", parent, saved.GMs))
		return nil
	})
	return outcome, err
}
