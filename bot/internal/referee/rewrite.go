package referee

import (
	"context"
	"encoding/json"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/store"
)

// A reviser is given a stored entry, and may change its Body and its Credits, which are
// nil if it has none. It reports whether it did. For the log to go on verifying, it
// must leave the entry's seq, its link, its dice and its arithmetic as they are.
type reviser func(body *[]byte, credits *journal.Credits) (changed bool, err error)

// revise returns those of some entries that a reviser changes, for a store.Change's Rewritten.
func revise(entries []store.Entry, with reviser) (rewritten []store.Entry, _ error) {
	for _, e := range entries {
		credits, err := creditsOf(e)
		if err != nil {
			return nil, err
		}
		changed, err := with(&e.Body, credits)
		if err == nil && changed && credits != nil {
			e.Credits, err = json.Marshal(credits)
		}
		if err != nil {
			return nil, err
		}
		if changed {
			rewritten = append(rewritten, e)
		}
	}
	return rewritten, nil
}

// creditsOf is nil for an entry that has none.
func creditsOf(e store.Entry) (credits *journal.Credits, err error) {
	if len(e.Credits) > 0 {
		err = json.Unmarshal(e.Credits, &credits)
	}
	return credits, err
}

// rewriteLog puts a key's whole journal through a reviser, a batch to a commit, so that
// play goes on in between. The old bytes are wiped in the background. If it is cut
// short, running it again must be harmless.
func (r *Referee) rewriteLog(ctx context.Context, key string, with reviser) error {
	for after, more := int64(0), true; more; {
		unlock := r.locks.lock(key)
		entries, err := r.cfg.Store.EntriesAfter(ctx, key, after, logBatch)
		change := store.Change{Key: key, Wipe: store.WipeSoon}
		if err == nil {
			change.Rewritten, err = revise(entries, with)
		}
		if err == nil && len(change.Rewritten) > 0 {
			err = r.cfg.Store.Commit(ctx, change)
		}
		unlock()
		if err != nil {
			return err
		}
		more = len(entries) == logBatch
		if more {
			after = entries[len(entries)-1].Seq
		}
	}
	return nil
}
