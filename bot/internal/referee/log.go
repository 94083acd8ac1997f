package referee

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

// logBatch is how many entries are read at a time.
const logBatch = 200

// MaxExportedLog is about the most bytes of log in one reply of an export, all of which is in
// memory until it is sent. It is about 14,000 rounds of five racers.
const MaxExportedLog = 20 << 20

// LastStep returns what an undo would take back, or nil.
func (r *Referee) LastStep(ctx context.Context, channel chat.ChannelID) (*table.Step, error) {
	body, err := r.cfg.Store.TopUndo(ctx, tableKey(channel))
	if err != nil || body == nil {
		return nil, err
	}
	step := new(table.Step)
	return step, json.Unmarshal(body, step)
}

// Undo takes back the last step, provided that it is still the one with that Key.
func (r *Referee) Undo(ctx context.Context, v Visit, key int64) (Outcome, error) {
	return r.play(ctx, v, func(m *move) error {
		step, err := r.LastStep(ctx, v.Table)
		if err := cmp.Or(err, m.action.CheckUndo(step)); err != nil {
			return err
		}
		if step.Key() != key {
			return refusal.Stale.Say("undo.stale")
		}
		m.skipUndo, m.change.PopUndo, m.change.Undone = true, true, step.Seqs
		return m.action.Undoer().Undo(step)
	})
}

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

func errMovedOn() error {
	return refusal.Stale.Say("stale.moved_on")
}

// Entry reads one entry of a table's log, as the viewer may.
func (r *Referee) Entry(ctx context.Context, s table.Seen, seq int64) (journal.Event, error) {
	entries, err := r.cfg.Store.EntriesAfter(ctx, tableKey(s.Channel), seq-1, 1)
	if err != nil || len(entries) == 0 || entries[0].Seq != seq {
		return nil, cmp.Or(err, refusal.Stale.Say("stale.table"))
	}
	return s.Entry(entries[0].Body, entries[0].Undone)
}
