// Package campaign is what many tables share: a cast, GMs, tracks, standings and
// a list of scenes. A Campaign that has been stored is never changed, so that any
// number of tables can read it at once. Changes are made to a Draft.
package campaign

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// The limits of a campaign. Past MaxTables and MaxScenes, the oldest drop off its lists.
const (
	MaxCast   = sheet.MaxCharacters
	MaxLinks  = 25
	MaxTables = 500
	MaxScenes = 1000
)

// FirstID begins the ids of the cast, far from those that tables give out.
const FirstID = 1 << 29

// Pools is what becomes of pools between scenes.
type Pools string

// The ways with pools.
const (
	Carry Pools = "carry"
	Fresh Pools = "fresh"
)

// ID tells a campaign from any that its home had before.
type ID struct {
	Home chat.ChannelID `json:"home"`
	Born chat.Snowflake `json:"born"`
}

// Saved is the part of a campaign that belongs to no server, and is exported.
type Saved struct {
	Name  string        `json:"campaign"`
	Pools Pools         `json:"pools"`
	GMs   []chat.UserID `json:"gms"`
	// Cast holds the sheets themselves. One is replaced, and never changed.
	Cast   sheet.Cast   `json:"characters"`
	Tracks scene.Tracks `json:"tracks,omitempty"`
	Clues  []string     `json:"clues,omitempty"`
	// Seasons ends with the open one.
	Seasons []Season `json:"seasons"`
}

// Campaign is one cast, one set of GMs and one history over many tables.
type Campaign struct {
	ID
	Guild chat.GuildID `json:"guild"`
	Saved
	// Seats says in which running scenes each of the cast sits, the first one first.
	Seats map[sheet.ID][]chat.ChannelID `json:"seats,omitempty"`
	// Links are the channels besides its home that belong to it, with their threads.
	Links  []chat.ChannelID `json:"links,omitempty"`
	Tables []Table          `json:"tables,omitempty"`
	Scenes []Mark           `json:"scenes,omitempty"`
	Serial int              `json:"serial"` // the last id given out
}

// Table is what a campaign knows of one of its tables.
type Table struct {
	Channel chat.ChannelID `json:"channel"`
	Parent  chat.ChannelID `json:"parent,omitempty"`
	Name    string         `json:"name,omitempty"`
	Private bool           `json:"private,omitempty"`
	// Busy says that it has a scene or a request open.
	Busy bool `json:"busy,omitempty"`
	Gone bool `json:"gone,omitempty"`
}

// Mark is where a finished scene's story is.
type Mark struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
	// Table's log has its result at End. For an imported story Table is empty,
	// and the campaign's own journal has it at ID.
	Table   chat.ChannelID `json:"table,omitempty"`
	End     int64          `json:"end,omitempty"`
	Private bool           `json:"private,omitempty"`
}

// New returns an empty campaign.
func New(id ID, guild chat.GuildID, name, season string) *Campaign {
	return &Campaign{ID: id, Guild: guild, Saved: Saved{Name: name, Pools: Carry, Seasons: []Season{{Name: season, Points: standardPoints}}}}
}

// Draft returns a copy whose own lists can be changed.
func (c *Campaign) Draft() *Campaign {
	d := *c
	d.Cast, d.Seasons, d.Seats = slices.Clone(c.Cast), slices.Clone(c.Seasons), maps.Clone(c.Seats)
	d.Links, d.Tables, d.Scenes = slices.Clone(c.Links), slices.Clone(c.Tables), slices.Clone(c.Scenes)
	return &d
}

// newID returns a number that the campaign has never used.
func (c *Campaign) newID() int {
	c.Serial++
	return c.Serial
}

// People lists every user whose id the campaign holds.
func (c *Campaign) People() []chat.UserID {
	people := slices.Clone(c.GMs)
	for _, member := range c.Cast {
		if !member.NPC && !slices.Contains(people, member.Owner) {
			people = append(people, member.Owner)
		}
	}
	return people
}

// Table returns what is known of a table, which is zero if it is not listed.
func (c *Campaign) Table(channel chat.ChannelID) Table {
	if at := slices.IndexFunc(c.Tables, func(t Table) bool { return t.Channel == channel }); at >= 0 {
		return c.Tables[at]
	}
	return Table{}
}

// List records a table, as the one that changed last. One that this pushes off
// the list is listed again when it is next used.
func (c *Campaign) List(t Table) error {
	c.Tables = append(slices.DeleteFunc(c.Tables, func(o Table) bool { return o.Channel == t.Channel }), t)
	if len(c.Tables) <= MaxTables {
		return nil
	}
	at := slices.IndexFunc(c.Tables, func(o Table) bool { return !o.Busy && o.Channel != c.Home && o != t })
	if at < 0 {
		return refusal.Limit.Say("campaign.too_busy", MaxTables)
	}
	c.Tables = slices.Delete(c.Tables, at, at+1)
	return nil
}

// Drop takes a table out, with its seats and its scenes. Its results stand.
func (c *Campaign) Drop(channel chat.ChannelID) {
	c.Tables = slices.DeleteFunc(c.Tables, func(t Table) bool { return t.Channel == channel })
	c.Unmark(channel, 0)
	for id := range c.Seats {
		c.Seat(id, channel, false)
	}
}

// Mark lists a finished scene.
func (c *Campaign) Mark(m Mark) {
	m.ID = c.newID()
	c.Scenes = append(c.Scenes[max(0, len(c.Scenes)-MaxScenes+1):], m)
}

// Unmark takes off the list a table's scenes that ended at an entry of its log, or later.
func (c *Campaign) Unmark(channel chat.ChannelID, from int64) {
	c.Scenes = slices.DeleteFunc(c.Scenes, func(m Mark) bool { return m.Table == channel && m.End >= from })
}

// SeenFrom returns a draft with what someone at a table may know. Private threads
// other than that one are for GMs, and a seat in one has no channel.
func (c *Campaign) SeenFrom(here chat.ChannelID, gm bool) *Campaign {
	d := c.Draft()
	if gm {
		return d
	}
	d.Tables = slices.DeleteFunc(d.Tables, func(t Table) bool { return t.Private && t.Channel != here })
	d.Links = slices.DeleteFunc(d.Links, func(link chat.ChannelID) bool { return d.Table(link) != c.Table(link) })
	d.Scenes = slices.DeleteFunc(d.Scenes, func(m Mark) bool { return m.Private && m.Table != here })
	for i, s := range d.Seasons {
		d.Seasons[i].Records = slices.DeleteFunc(slices.Clone(s.Records), func(r Record) bool { return r.Within != "" && r.Within != here })
	}
	for id, seats := range d.Seats {
		d.Seats[id] = slices.Clone(seats)
		for i, channel := range seats {
			d.Seats[id][i] = d.Table(channel).Channel
		}
	}
	return d
}
