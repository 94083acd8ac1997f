package referee

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/store"
)

// logBatch is how many entries are read at a time.
const logBatch = 200

// Browse reads a batch of the log, going back from a seq or, if forward, on
// from it. The entry at that seq is left out.
func (r *Referee) Browse(ctx context.Context, s table.Seen, from int64, forward bool) (view.Stretch, error) {
	read := r.cfg.Store.EntriesBefore
	if forward {
		read = r.cfg.Store.EntriesAfter
	}
	entries, err := read(ctx, tableKey(s.Channel), from, logBatch)
	stretch := view.Stretch{Forward: forward, More: len(entries) == logBatch}
	for _, entry := range entries {
		e, err := s.Entry(entry.Body, entry.Undone)
		if err != nil {
			return view.Stretch{}, fmt.Errorf("log entry %d: %w", entry.Seq, err)
		}
		stretch.Events = append(stretch.Events, e)
	}
	return stretch, err
}

// Entry reads one entry of a table's log, as the viewer may.
func (r *Referee) Entry(ctx context.Context, s table.Seen, seq int64) (journal.Event, error) {
	entry, err := r.entryAt(ctx, tableKey(s.Channel), seq)
	if entry == nil {
		return nil, cmp.Or(err, refusal.Stale.Say("stale.table"))
	}
	return s.Entry(entry.Body, entry.Undone)
}

// entryAt reads one entry of a key's journal. It is nil if there is none with that seq.
func (r *Referee) entryAt(ctx context.Context, key string, seq int64) (*store.Entry, error) {
	entries, err := r.cfg.Store.EntriesAfter(ctx, key, seq-1, 1)
	if err != nil || len(entries) == 0 || entries[0].Seq != seq {
		return nil, err
	}
	return &entries[0], nil
}

// forward reads a key's journal from one entry to another, both included. An error from each ends it.
func (r *Referee) forward(ctx context.Context, key string, first, last int64, each func(store.Entry) error) error {
	for after := first - 1; after < last; {
		entries, err := r.cfg.Store.EntriesAfter(ctx, key, after, int(min(logBatch, last-after)))
		if err != nil || len(entries) == 0 {
			return err
		}
		for _, e := range entries {
			if e.Seq > last {
				return nil
			}
			if err := each(e); err != nil {
				return err
			}
			after = e.Seq
		}
	}
	return nil
}

// back reads a table's log backwards from an entry, until told to stop or for so many entries.
func (r *Referee) back(ctx context.Context, channel chat.ChannelID, from int64, most int, more func(store.Entry) (bool, error)) error {
	for before := from + 1; most > 0; most -= logBatch {
		entries, err := r.cfg.Store.EntriesBefore(ctx, tableKey(channel), before, logBatch)
		for _, e := range entries {
			goOn, err := more(e)
			if err != nil || !goOn {
				return err
			}
			before = e.Seq
		}
		if err != nil || len(entries) < logBatch {
			return err
		}
	}
	return nil
}
