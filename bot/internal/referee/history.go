package referee

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/store"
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

// Undo takes back the last step, provided that it still begins at that entry.
func (r *Referee) Undo(ctx context.Context, v Visit, first int64) (Outcome, error) {
	return r.play(ctx, v, func(t *staged) error {
		step, err := r.LastStep(ctx, v.Table)
		if err := cmp.Or(err, t.action.CheckUndo(step)); err != nil {
			return err
		}
		if step.Seqs[0] != first {
			return refusal.Stale.Say("undo.stale")
		}
		t.unstacked, t.change.PopUndo, t.change.Undone = true, true, step.Seqs
		return t.action.GM().Undo(step)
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

// Bookmark is where an export has got to. The zero one is both its start and its end.
type Bookmark struct {
	// After is the last entry written, LastSeq the last to write, and Parts how many files there are.
	After, LastSeq int64
	Parts          int
}

// Export writes out a table as it is seen, from a bookmark and for MaxExportedLog at most.
func (r *Referee) Export(ctx context.Context, seen table.Seen, from Bookmark) (_ []chat.File, next Bookmark, _ error) {
	export, err := archive.ContinueExport(LanguageOf(seen.Open), seen.Channel, from.LastSeq, from.Parts)
	if from == (Bookmark{}) {
		from.LastSeq = seen.Seq
		export, err = archive.NewExport(LanguageOf(seen.Open), seen, r.cfg.Now())
	}
	for after, size := from.After, 0; err == nil && after < from.LastSeq; {
		var entries []store.Entry
		if entries, err = r.cfg.Store.EntriesAfter(ctx, tableKey(seen.Channel), after, logBatch); len(entries) == 0 {
			break
		}
		for _, e := range entries {
			if size > MaxExportedLog && err == nil && after < from.LastSeq {
				return export.Files(), Bookmark{after, from.LastSeq, export.Parts()}, nil
			}
			if after, size = e.Seq, size+len(e.Body); err != nil || after > from.LastSeq {
				break
			}
			var event journal.Event
			if event, err = seen.Entry(e.Body, e.Undone); err == nil {
				err = export.Add(event)
			}
		}
	}
	if err != nil {
		return nil, next, err
	}
	return export.Files(), next, nil
}

// Import replaces a table with an export's, or adds a further file of its log.
// A table that has records is replaced only if it is still at the entry at
// which that was confirmed.
func (r *Referee) Import(ctx context.Context, v Visit, file *archive.Import, confirmedAt int64) (Outcome, error) {
	return r.play(ctx, v, func(t *staged) error {
		for _, e := range file.Log {
			t.change.Entries = append(t.change.Entries, store.Entry{Seq: e.Seq, Body: e.Body})
		}
		if t.unstacked = true; file.Table == nil {
			return t.action.Records().FillGap(file.Export, file.Log[0].Seq, file.Log[len(file.Log)-1].Seq)
		}
		if err := t.action.CheckImporter(); err != nil {
			return err
		}
		if !t.table.Blank() && t.table.Seq != confirmedAt {
			return errMovedOn()
		}
		strips, err := r.strips(ctx, t.public())
		if err != nil {
			return err
		}
		t.change.Purge, t.change.Messages, t.chain = true, strips, new(journal.Chain)
		if t.change.Wipe = store.WipeSoon; t.table.Blank() {
			t.change.Wipe = store.WipeNever
		}
		return t.action.Records().Import(*file.Table, file.LastSeq, file.Gap())
	})
}

// strips takes the buttons off the cards of a table that is being purged.
func (r *Referee) strips(ctx context.Context, s table.Seen) ([]store.Message, error) {
	var cards []string
	for _, card := range view.Cards(LanguageOf(s.Open), s) {
		cards = append(cards, card.Key)
	}
	return r.outbox.Strips(ctx, tableKey(s.Channel), s.Channel, cards)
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
