package campaign

import (
	"reflect"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Table is what a campaign knows of one of its tables.
type Table struct {
	Channel chat.ChannelID `json:"channel"`
	Parent  chat.ChannelID `json:"parent,omitempty"`
	Name    string         `json:"name,omitempty"`
	Private bool           `json:"private,omitempty"`
	// Busy says that it has a scene open, or waits on someone.
	Busy bool `json:"busy,omitempty"`
	Gone bool `json:"gone,omitempty"`
	// Follows are those of the cast whom it waits on, or has in initiative. It must hear when they change.
	Follows []sheet.ID `json:"follows,omitempty"`
	// Revealed are the campaign's secret entries that it has been shown, as a private thread.
	Revealed []notebook.ID `json:"revealed,omitempty"`
}

// Mark is where a scene's story is.
type Mark struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
	// Table's log has the scene's result at End. For an imported story Table is
	// empty, and the campaign's own journal has the story at ID.
	Table   chat.ChannelID `json:"table,omitempty"`
	End     int64          `json:"end,omitempty"`
	Private bool           `json:"private,omitempty"`
	// Began is set for a story that was imported before its scene had ended.
	Began story.Beginning `json:"began,omitzero"`
}

// Table returns what is known of a table, which is zero if it is not listed.
func (c *Campaign) Table(channel chat.ChannelID) Table {
	if at := slices.IndexFunc(c.Tables, func(t Table) bool { return t.Channel == channel }); at >= 0 {
		return c.Tables[at]
	}
	return Table{}
}

// List records what has changed about a table, and moves it to the end of the
// list. One that this pushes off the list is listed again when it is next used.
func (c *Campaign) List(t Table) error {
	c.HomeDeleted = c.HomeDeleted && t.Channel != c.Home
	if reflect.DeepEqual(c.Table(t.Channel), t) {
		return nil
	}
	c.Tables = append(dropped(c.Tables, func(o Table) bool { return o.Channel == t.Channel }), t)
	if len(c.Tables) <= MaxTables {
		return nil
	}
	at := slices.IndexFunc(c.Tables, func(o Table) bool { return !o.Busy && o.Channel != c.Home && o.Channel != t.Channel })
	if at < 0 {
		return refusal.Limit.Say("campaign.too_busy", MaxTables)
	}
	delete(c.Insiders, c.Tables[at].Channel)
	c.Tables = slices.Delete(c.Tables, at, at+1)
	return nil
}

// TablesWith lists the tables that must hear when a character changes: those where it sits, or that follow it.
func (c *Campaign) TablesWith(id sheet.ID) (tables []chat.ChannelID) {
	for _, seat := range c.SeatedAt[id] {
		tables = append(tables, seat.Table)
	}
	for _, t := range c.Tables {
		if slices.Contains(t.Follows, id) {
			tables = append(tables, t.Channel)
		}
	}
	return tables
}

// SetInsiders records who has acted in a private thread.
func (c *Campaign) SetInsiders(thread chat.ChannelID, people []chat.UserID) {
	if c.Insiders == nil {
		c.Insiders = map[chat.ChannelID][]chat.UserID{}
	}
	c.Insiders[thread] = slices.Clone(people)
}

// Drop takes a table out, with its seats and its scenes. Its results stand.
func (c *Campaign) Drop(channel chat.ChannelID) {
	c.Tables = dropped(c.Tables, func(t Table) bool { return t.Channel == channel })
	c.Unmark(channel, 0)
	c.SetSeats(channel, nil)
	if !c.hasRecord(func(r Record) bool { return r.Within == channel }) {
		delete(c.Insiders, channel)
	}
}

// DropGone is Drop for a table whose channel is gone.
func (c *Campaign) DropGone(channel chat.ChannelID) {
	c.Unlink(channel)
	c.HomeDeleted = c.HomeDeleted || channel == c.Home
}

// HomeGone reports whether the campaign's home is gone, whether or not its table is still kept.
func (c *Campaign) HomeGone() bool { return c.HomeDeleted || c.Table(c.Home).Gone }

// Abandoned reports whether the campaign has no place left to be played in.
func (c *Campaign) Abandoned() bool { return c.HomeDeleted && len(c.Tables) == 0 }

// Unlink is Drop for a table that leaves, and that may be a linked channel.
func (c *Campaign) Unlink(channel chat.ChannelID) {
	c.Drop(channel)
	c.Links = without(c.Links, channel)
}

// Mark lists a scene.
func (c *Campaign) Mark(m Mark) {
	c.Serial++
	m.ID = c.Serial
	c.Scenes = append(c.Scenes[max(0, len(c.Scenes)-MaxScenes+1):], m)
}

// Unmark takes off the list a table's scenes that ended at an entry of its log, or later.
func (c *Campaign) Unmark(channel chat.ChannelID, from int64) {
	c.Scenes = dropped(c.Scenes, func(m Mark) bool { return m.Table == channel && m.End >= from })
}

// Supersede takes an imported story off the list, once a table's own log tells it in full.
func (c *Campaign) Supersede(m Mark) {
	c.Scenes = dropped(c.Scenes, func(other Mark) bool { return other.ID == m.ID })
}

// Reader is someone who reads about the campaign, and the table that they read
// from. With no User, it is that table's public.
type Reader struct {
	User chat.UserID
	At   chat.ChannelID
}

// inside reports whether a reader may know what happens in a private thread.
// Being a GM is not enough, since Discord doesn't show it to GMs either.
func (c *Campaign) inside(thread chat.ChannelID, r Reader) bool {
	return thread == r.At || slices.Contains(c.Insiders[thread], r.User)
}

// SeenBy returns a copy that holds nothing of the private threads which the
// reader is not inside. A seat in one of those has no Table.
func (c *Campaign) SeenBy(r Reader) *Campaign {
	outside := func(channel chat.ChannelID) bool { return c.Table(channel).Private && !c.inside(channel, r) }
	importer := slices.Contains(c.Importers, r.User)

	seen := c.Clone()
	seen.Insiders, seen.Importers = nil, nil
	seen.Tables = dropped(seen.Tables, func(t Table) bool { return t.Private && !c.inside(t.Channel, r) })
	for i := range seen.Tables {
		seen.Tables[i].Follows, seen.Tables[i].Revealed = nil, nil // They may hold a hidden NPC, or a secret.
	}
	seen.Links = dropped(seen.Links, outside)
	seen.Scenes = dropped(seen.Scenes, func(m Mark) bool {
		if m.Table == "" {
			return m.Private && !importer
		}
		return m.Private && !c.inside(m.Table, r)
	})
	seen.dropRecords(func(record Record) bool {
		return record.Within != "" && !c.inside(record.Within, r) && (!record.Imported || !importer)
	})
	for id, seats := range seen.SeatedAt {
		seats = slices.Clone(seats)
		for i := range seats {
			if outside(seats[i].Table) {
				seats[i].Table = ""
			}
		}
		seen.SeatedAt[id] = seats
	}
	return seen
}
