package referee

import (
	"context"
	"errors"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

// maxExportedLog is about the most bytes of log in one reply of an export, both as it is stored
// and as Markdown. All of that is in memory until it is sent. It is about 14,000 rounds of five racers.
const maxExportedLog = 20 << 20

// Bookmark is where an export has got to. The zero one is both its start and its end.
type Bookmark struct {
	// After is the last entry written, LastSeq the last to write, and Parts how many files there are.
	After, LastSeq int64
	Parts          int
}

// Export writes out a table as it is seen, from a bookmark and for maxExportedLog at most.
func (r *Referee) Export(ctx context.Context, seen table.Seen, from Bookmark) (_ []chat.File, next Bookmark, err error) {
	var export *archive.Export
	if from == (Bookmark{}) {
		from.LastSeq = seen.Seq
		export, err = archive.NewExport(LanguageOf(seen.Open), seen, r.cfg.Now(), r.Portraits(ctx))
	} else {
		export, err = archive.ContinueExport(LanguageOf(seen.Open), seen.Channel, from.LastSeq, from.Parts)
	}
	if err != nil {
		return nil, next, err
	}
	full := errors.New("the reply is full")
	after, size := from.After, 0
	err = r.forward(ctx, tableKey(seen.Channel), from.After+1, from.LastSeq, func(e store.Entry) error {
		if max(size, export.MarkdownSize()) > maxExportedLog {
			return full
		}
		after, size = e.Seq, size+len(e.Body)
		event, err := seen.Entry(e.Body, e.Undone)
		if err != nil {
			return err
		}
		return export.Add(event)
	})
	if errors.Is(err, full) {
		next = Bookmark{After: after, LastSeq: from.LastSeq, Parts: export.Parts()}
	} else if err != nil {
		return nil, next, err
	}
	return export.Files(), next, nil
}

// Import replaces a table with an export's, or adds a further file of its log.
// A table that has records is replaced only if it is still at the entry at
// which that was confirmed.
func (r *Referee) Import(ctx context.Context, v Visit, file *archive.Import, confirmedAt int64) (Outcome, error) {
	v.Portraits = file.Portraits
	return r.play(ctx, v, func(m *move) error {
		for _, e := range file.Log {
			m.change.Entries = append(m.change.Entries, store.Entry{Seq: e.Seq, Body: e.Body})
		}
		m.skipUndo = true
		if file.Table == nil {
			return m.action.Records().FillGap(file.Export, file.Log[0].Seq, file.Log[len(file.Log)-1].Seq)
		}
		if err := m.action.CheckImporter(); err != nil {
			return err
		}
		if !m.table.Blank() && m.table.Seq != confirmedAt {
			return errMovedOn()
		}
		strips, err := r.strips(ctx, m.table.SeenBy(chat.User{}))
		if err != nil {
			return err
		}
		m.chain = new(journal.Chain)
		m.change.Messages = strips
		m.change.Purge, m.change.Wipe = true, store.WipeSoon
		if m.table.Blank() {
			m.change.Wipe = store.WipeNever
		}
		return m.action.Records().Import(*file.Table, file.LastSeq, file.Gap())
	})
}
