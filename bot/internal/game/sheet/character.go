// Package sheet holds characters: what each is in all three games. It keeps each
// sheet within the rules and limits, and leaves who may change it to the table.
package sheet

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/rules/fury"
)

// The limits of a sheet and of a table's cast.
const (
	MaxName        = typed.MaxName
	MaxText        = 300 // a hazard, a reason, an injury
	MaxNotes       = 2000
	MaxNarration   = typed.MaxNarration
	MaxPost        = 3500
	MaxKeptPost    = 4000 // someone's own message, which Discord allows to be that long
	MaxFormerNames = 10
	MaxTag         = 80
	MaxCharacters  = 100
	MaxScore       = typed.MaxScore // a rating or a pool
	MaxSkill       = 10
)

// Nameless stands in for a name that can't be seen.
const Nameless = "Someone"

// Character is one character. Its JSON is both stored and exported.
type Character struct {
	ID    ID          `json:"id,omitempty"`
	Name  string      `json:"name"`
	Owner chat.UserID `json:"owner"` // empty for an NPC
	NPC   bool        `json:"npc"`
	// Active marks the one that the owner's commands mean by default.
	Active bool `json:"active,omitempty"`
	// Extra marks an NPC made for one scene, which leaves with it.
	Extra    bool        `json:"extra,omitempty"`
	Notes    string      `json:"notes,omitempty"`
	Portrait portrait.ID `json:"portrait,omitempty"`
	// Formerly has the latest names that players knew it by before, so that a story can tell it as one person.
	// It is never changed in place.
	Formerly []string `json:"formerly,omitempty"`

	// Hidden keeps an NPC's sheet from players, and its very name until it is Met.
	// Masked marks the copy that they get.
	Hidden bool `json:"hidden,omitempty"`
	Met    bool `json:"met,omitempty"`
	Masked bool `json:"masked,omitempty"`
	// MetHere is Met for one table alone, such as a private thread. That table
	// sets it, and it is never stored on the sheet.
	MetHere bool `json:"-"`
	// Pregen marks a character that a file offers to the players. It is an NPC until one takes it.
	Pregen bool `json:"pregen,omitempty"`
	// Mook marks an NPC that is out at 0 Health.
	Mook bool `json:"mook,omitempty"`
	// Threat marks a Hard City opponent, which has Tags in place of the rest.
	Threat bool     `json:"threat,omitempty"`
	Tags   []string `json:"tags,omitempty"`

	// Fury and Noir say which sheets are in use, and so are shown.
	Fury bool `json:"fury,omitempty"`
	Noir bool `json:"noir,omitempty"`

	// Abilities is never changed in place, since copying it would be most of a Clone.
	Abilities map[fury.Ability]Score `json:"abilities"`
	Vehicle   Vehicle                `json:"vehicle"`
	// Skill is the adrenaline skill, where it is set outright.
	Skill *int `json:"skill,omitempty"`
	// Awarded is how many build points a GM has added to the standard ones.
	Awarded int `json:"awarded,omitempty"`
	Defence

	Trademarks []Trademark `json:"trademarks,omitempty"`
	Flaws      []string    `json:"flaws,omitempty"`
	Moxie      int         `json:"moxie"`
	// FullMoxie is what a refresh gives back, where that is not the standard. It is
	// replaced, and never changed in place.
	FullMoxie  *int     `json:"full_moxie,omitempty"`
	Grit       int      `json:"grit"`
	Conditions []string `json:"conditions"`
	Injuries   []Injury `json:"injuries"`
	// Wounded counts the injuries ever taken, which tells one choice from the next.
	Wounded int `json:"wounded,omitempty"`
	// Fresh says that the last injury may still worsen an older one instead.
	Fresh bool `json:"fresh_injury,omitempty"`
	// Unplaced is an injury that found no slot, and awaits the player's choice.
	Unplaced *Injury `json:"unplaced_injury,omitempty"`
	TakenOut bool    `json:"taken_out,omitempty"`

	// seat, if set, is played in place of Abilities, Vehicle and Skill.
	seat *Stats
}

// New returns a ready-made character, playable in all three games.
func New(name string) *Character {
	c := &Character{Name: name, Vehicle: Vehicle(fury.Car()), Moxie: standardMoxie, Grit: standardGrit, Conditions: []string{}, Injuries: []Injury{}}
	c.Rate(fury.ReadyMade())
	return c
}

// Clone returns a copy of the character as it is being played: a seat's own
// stats become the copy's. It shares with c only what is never changed in place.
func (c *Character) Clone() *Character {
	twin := c.Stored()
	twin.MetHere = c.MetHere
	stats := c.Stats()
	twin.Abilities, twin.Vehicle, twin.Skill = stats.Abilities, stats.Vehicle, stats.Skill
	return twin
}

// Stored returns a copy of the sheet as it is stored, without what any table adds to it.
func (c *Character) Stored() *Character {
	twin := *c
	twin.seat, twin.MetHere = nil, false
	twin.Flaws, twin.Tags = slices.Clone(c.Flaws), slices.Clone(c.Tags)
	twin.Conditions = slices.Clone(c.Conditions)
	twin.Injuries = slices.Clone(c.Injuries)
	twin.Trademarks = nil
	for _, t := range c.Trademarks {
		twin.Trademarks = append(twin.Trademarks, Trademark{Name: t.Name, Edges: slices.Clone(t.Edges)})
	}
	if c.Skill != nil {
		twin.Skill = new(*c.Skill)
	}
	if c.Unplaced != nil {
		twin.Unplaced = new(*c.Unplaced)
	}
	return &twin
}

// RememberName keeps the character's name, which is about to change, among its former ones.
func (c *Character) RememberName() {
	if !c.Unmet() && !slices.Contains(c.Formerly, c.Name) {
		c.Formerly = slices.Concat(c.Formerly[max(0, len(c.Formerly)-MaxFormerNames+1):], []string{c.Name})
	}
}
