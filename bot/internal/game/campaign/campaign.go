// Package campaign is what many tables share: a cast, GMs, tracks, a notebook, standings
// and a list of scenes. Each of those is stored here once, and no table has a copy.
package campaign

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// The limits of a campaign. Past MaxTables and MaxScenes, the oldest drop off its lists.
const (
	MaxCast   = sheet.MaxCharacters
	MaxLinks  = 25
	MaxTables = 500
	MaxScenes = 1000
)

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
	Name   string        `json:"campaign"`
	Pools  Pools         `json:"pools"`
	GMs    []chat.UserID `json:"gms"`
	Cast   sheet.Cast    `json:"characters"`
	Tracks scene.Tracks  `json:"tracks,omitempty"`
	Book   notebook.Book `json:"notebook,omitzero"`
	// Clues is only in a file, where it repeats the notebook's open clues, and in what earlier releases stored.
	Clues []string `json:"clues,omitempty"`
	// Seasons ends with the open one.
	Seasons []Season `json:"seasons"`
}

// Campaign is one cast, one set of GMs and one history over many tables.
type Campaign struct {
	ID
	Guild chat.GuildID `json:"guild"`
	Saved
	// FormerGM stepped down as its last GM, and may claim it again.
	FormerGM chat.UserID `json:"former_gm,omitempty"`
	// HomeDeleted says that its home is gone, and the home's table with it.
	HomeDeleted bool `json:"home_deleted,omitempty"`
	// TableSecrets says that one of its tables has held something for GMs only.
	TableSecrets bool `json:"table_secrets,omitempty"`
	// SeatedAt says where each of the cast sits, the earliest seat first.
	SeatedAt map[sheet.ID][]Seat `json:"seated,omitempty"`
	// Links are the channels besides its home that belong to it, with their threads.
	Links  []chat.ChannelID `json:"links,omitempty"`
	Tables []Table          `json:"tables,omitempty"`
	Scenes []Mark           `json:"scenes,omitempty"`
	// Insiders has, for each private thread, the people who have acted in it.
	Insiders map[chat.ChannelID][]chat.UserID `json:"insiders,omitempty"`
	// Importers may read the private threads' stories and results that came from a file.
	Importers []chat.UserID `json:"importers,omitempty"`
	Serial    int           `json:"serial"` // the last id given to a Mark
}

// New returns an empty campaign.
func New(id ID, guild chat.GuildID, name, season string) *Campaign {
	return &Campaign{ID: id, Guild: guild, Saved: Saved{Name: name, Pools: Carry, Seasons: []Season{{Name: season, Points: standardPoints}}}}
}

// Clone returns a copy that can be changed without changing c, which may be nil.
// The lists that the two still share are never changed in place.
func (c *Campaign) Clone() *Campaign {
	if c == nil {
		return nil
	}
	twin := *c
	twin.Cast, twin.Seasons = c.Cast.Stored(), slices.Clone(c.Seasons)
	twin.SeatedAt, twin.Insiders = maps.Clone(c.SeatedAt), maps.Clone(c.Insiders)
	return &twin
}

// Channels returns the home and the linked channels. The campaign may be nil.
func (c *Campaign) Channels() []chat.ChannelID {
	if c == nil {
		return nil
	}
	return append([]chat.ChannelID{c.Home}, c.Links...)
}

// Notebook returns the campaign's, which is empty if the campaign is nil.
func (c *Campaign) Notebook() notebook.Book {
	if c == nil {
		return notebook.Book{}
	}
	return c.Book
}

// HoldsSecrets reports whether being its GM shows anything that players can't read.
func (c *Campaign) HoldsSecrets() bool {
	return c.TableSecrets || c.Cast.HoldsSecrets() || c.Book.HoldsSecrets()
}

// People lists every user whose id the campaign holds. The campaign may be nil.
func (c *Campaign) People() []chat.UserID {
	if c == nil {
		return nil
	}
	people := slices.Concat(c.GMs, c.Importers, c.Book.People(), []chat.UserID{c.FormerGM})
	for _, member := range c.Cast {
		people = append(people, member.Owner)
	}
	for _, insiders := range c.Insiders {
		people = append(people, insiders...)
	}
	for _, season := range c.Seasons {
		for _, record := range season.Records {
			people = append(people, record.Owner)
		}
	}
	slices.Sort(people)
	return without(slices.Compact(people), "")
}

// Forget removes a user's place as GM, their characters and those characters' results.
func (c *Campaign) Forget(user chat.UserID) {
	c.GMs, c.Importers = without(c.GMs, user), without(c.Importers, user)
	if c.FormerGM == user {
		c.FormerGM = ""
	}
	for thread, insiders := range c.Insiders {
		c.Insiders[thread] = without(insiders, user)
	}
	for _, member := range c.Cast.Of(user) {
		c.Remove(member.ID)
		c.Book.RemoveCountersOf(member.ID)
	}
	c.Book.Forget(user)
	c.dropRecords(func(r Record) bool { return r.Owner == user })
}

// without returns a copy of a list, less one item.
func without[T comparable](list []T, item T) []T {
	return dropped(list, func(other T) bool { return other == item })
}

// dropped returns a copy of a list, less the unwanted items.
func dropped[T any](list []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}
