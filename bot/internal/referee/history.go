package referee

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

const (
	// longestStory is how many entries back a story reaches.
	longestStory = 5000
	// sceneSearch is how many entries of a table's own log are searched for its scenes.
	sceneSearch = 20_000
	// exportedEntries is how many entries an export of a campaign reads for its stories.
	exportedEntries = 200_000
)

// History reads the past out of tables' logs.
type History struct{ *Referee }

// History returns the referee's reader of the past.
func (r *Referee) History() History { return History{r} }

// isOfType spares decoding most of a log. Quotes in users' words are escaped, so they can't pass for it.
func isOfType(e store.Entry, t journal.Type) bool {
	return !e.Undone && bytes.Contains(e.Body, []byte(`"type":"`+t+`"`))
}

// Scenes lists the finished scenes that a viewer may recap, the latest first: their
// campaign's, and then those that only the table's own log has. Quick reads less of that.
func (r History) Scenes(ctx context.Context, s table.Seen, quick bool) (marks []campaign.Mark, _ error) {
	from, most := s.Seq, sceneSearch
	if quick {
		most = 10 * logBatch
	}
	if c, err := s.Campaign(); err == nil {
		for _, m := range slices.Backward(c.Scenes) {
			marks = append(marks, m)
			if m.Table == s.Channel {
				from = m.End - 1
			}
		}
	}
	err := r.back(ctx, s.Channel, from, most, func(e store.Entry) (bool, error) {
		if !isOfType(e, journal.TypeResult) {
			return true, nil
		}
		event, err := s.Entry(e.Body, e.Undone)
		result, ok := event.(*journal.Result)
		imported := func(m campaign.Mark) bool { return m.Table == "" && m.End == e.Seq && m.Name == result.Scene }
		if ok && !result.Undone && !slices.ContainsFunc(marks, imported) {
			marks = append(marks, campaign.Mark{Name: result.Scene, Table: s.Channel, End: e.Seq})
		}
		return true, err
	})
	return marks, err
}

// dropImportedStory takes off the campaign's list a story that was imported before
// its scene had ended, once that scene ends at this table. The table's own log then has the whole of it.
func (m *move) dropImportedStory() error {
	c := m.tx.campaign
	ended := slices.ContainsFunc(m.action.Log.Events, func(e journal.Event) bool { return e.Header().Type == journal.TypeResult })
	if !ended || !m.table.InCampaign() {
		return nil
	}
	for _, mark := range c.Scenes {
		if mark.Began.Seq == 0 {
			continue
		}
		entry, err := m.tx.entryAt(m.tx.ctx, m.change.Key, mark.Began.Seq)
		if err != nil {
			return err
		}
		if entry == nil {
			continue
		}
		if first, err := journal.Decode(entry.Body); err == nil && story.BeginningAt(first) == mark.Began {
			c.Supersede(mark)
		}
	}
	return nil
}

// ExportCampaign writes out a campaign for one of its GMs. It also returns how
// many of the oldest stories had no room.
func (r History) ExportCampaign(ctx context.Context, s table.Seen) (_ chat.File, leftOut int, _ error) {
	c, err := s.Campaign()
	if err := cmp.Or(err, s.CheckCampaignGM()); err != nil {
		return chat.File{}, 0, err
	}
	export, err := archive.NewCampaignExport(c, r.cfg.Now(), r.Portraits(ctx))
	if err != nil {
		return chat.File{}, 0, err
	}
	// Each table's last story goes out with the posts that follow it, or as far as it has got.
	marks := slices.Clone(c.Scenes)
	for _, t := range c.Tables {
		marks = append(marks, campaign.Mark{Table: t.Channel, Name: t.Name, Private: t.Private})
	}
	budget, latest := exportedEntries, map[chat.ChannelID]story.Story{}
	exported := map[story.Beginning]bool{}
	for i, m := range slices.Backward(marks) {
		told, read, err := r.Story(ctx, s, m)
		if err != nil {
			return chat.File{}, 0, err
		}
		if last, found := latest[m.Table]; found && told.Result != nil && last.Result.Seq == m.End {
			told = last
		}
		// A table's last story that has ended is kept for the mark of its scene, which is yet to come.
		isLast := m.Table != "" && m.End == 0
		if isLast && told.Result != nil && slices.ContainsFunc(c.Scenes, func(o campaign.Mark) bool { return o.Table == m.Table }) {
			latest[m.Table] = told
			continue
		}
		// An imported story may be in a table's own log too, which tells it at least as far.
		if told.Empty() || (m.Table == "" && exported[told.Began]) {
			continue
		}
		exported[told.Began] = m.Table != "" && told.Began != story.Beginning{}
		told.Scene = cmp.Or(told.Scene, sheet.Shorten(m.Name, sheet.MaxName), sheet.Nameless)
		budget -= read
		if budget < 0 || !export.Add(told) {
			return export.File(), i + 1, nil
		}
	}
	return export.File(), 0, nil
}

// Reveals returns the last so many reveals of the scene whose result is at an entry
// or, for 0, of the latest that has ended. They are oldest first.
func (r History) Reveals(ctx context.Context, s table.Seen, result int64, most int) (reveals []*journal.Reveal, _ error) {
	ended := false
	err := r.back(ctx, s.Channel, cmp.Or(result, s.Seq), longestStory, func(stored store.Entry) (bool, error) {
		e, err := s.Entry(stored.Body, stored.Undone)
		if err != nil || e.Header().Undone {
			return stored.Seq != result, err
		}
		if reveal, ok := e.(*journal.Reveal); ok && ended {
			reveals = append(reveals, reveal)
		} else if e.Header().Type == journal.TypeResult {
			ended = !ended
			return ended, nil
		}
		return len(reveals) < most, nil
	})
	slices.Reverse(reveals)
	return reveals, err
}
