// Package scene plays one scene of any Mode: its seats, rounds, saves and
// ending. All of a Scene is public. Sealed orders are kept by the table, which
// hands them over only for the reveal, and which decides who may do what.
package scene

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Phase is how far a scene has got.
type Phase string

// The phases.
const (
	Lobby   Phase = "lobby"
	Running Phase = "running"
	Over    Phase = "over"
)

// Scene is a race, a chase, a combat or a brawl. Its JSON is both stored and exported.
type Scene struct {
	Kind Kind `json:"kind"`
	Settings
	// Features are those of a race's Track, in order.
	Features []Feature `json:"features,omitempty"`
	Phase    Phase     `json:"phase"`
	Round    int       `json:"round"`
	// Difficulty is the current one, with the Raises that have carried.
	Difficulty int `json:"difficulty"`
	// Idle marks a round in which no person has anything to do. It ends when a GM asks for the next.
	Idle bool `json:"idle,omitempty"`
	// Between says that Round is over, and the next waits for a GM. The scene is Idle too.
	Between bool `json:"between_rounds,omitempty"`
	// Holding says that the NPCs neither attack nor call this round, as the players go first.
	Holding bool    `json:"npcs_hold,omitempty"`
	Seats   []*Seat `json:"seats"`

	// The rest is this round's adrenaline. Link is that of the hash chain which its dice came from.
	Link  string          `json:"link,omitempty"`
	Pools []*Pool         `json:"pools,omitempty"`
	Saves []*Save         `json:"saves,omitempty"` // those still open, oldest first
	Recap []journal.Recap `json:"recap,omitempty"`
}

// New opens a lobby with a mode's standard settings.
func New(mode Mode, name string) *Scene {
	s := &Scene{Kind: mode.Traits().Kind, Phase: Lobby, Settings: mode.Traits().Standard}
	s.Name, s.Terms = name, standardTerms(journal.ByTest)
	return s
}

// Clone returns a copy that shares nothing with s, which may be nil.
func (s *Scene) Clone() *Scene {
	if s == nil {
		return nil
	}
	c := *s
	c.Features = slices.Clone(s.Features)
	c.Seats, c.Pools, c.Saves, c.Recap = slices.Clone(s.Seats), slices.Clone(s.Pools), slices.Clone(s.Saves), slices.Clone(s.Recap)
	for i, seat := range s.Seats {
		c.Seats[i] = new(*seat)
		c.Seats[i].Trail = slices.Clone(seat.Trail)
		if seat.Score != nil {
			c.Seats[i].Score = new(*seat.Score)
		}
	}
	for i, pool := range s.Pools {
		c.Pools[i] = new(*pool)
		c.Pools[i].Dice, c.Pools[i].Members = slices.Clone(pool.Dice), slices.Clone(pool.Members)
	}
	for i, save := range s.Saves {
		c.Saves[i] = new(*save)
	}
	return &c
}

// Live reports whether there is a scene that has yet to end.
func (s *Scene) Live() bool { return s != nil && s.Phase != Over }

// Underway reports whether there is a scene that is playing its rounds.
func (s *Scene) Underway() bool { return s != nil && s.Phase == Running }

// Field is a scene together with the characters in it.
type Field struct {
	*Scene
	Cast sheet.Cast
}

// Who returns the character in a seat.
func (f Field) Who(seat *Seat) *sheet.Character { return f.Cast.Get(seat.Character) }

// Names lists the characters in some seats.
func (f Field) Names(seats []*Seat) []string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = f.Who(seat).Name
	}
	return names
}

// Play changes a Field, and records what happens. After an error the Field may be
// half changed, and its caller throws it away.
type Play struct {
	Field
	Log *journal.Log
	// Rand is for NPCs' decisions, never for dice.
	Rand *rand.Rand
	// NewID returns a number that the table has never used.
	NewID func() int
	// Spell puts an NPC's stock line into the table's language, to be stored as if someone had typed it.
	Spell func(words.Phrase) string
}

// Rename updates the names that this round's adrenaline keeps. The scene may be nil.
func (s *Scene) Rename(from, to string) {
	if s == nil {
		return
	}
	var names []*string
	for _, pool := range s.Pools {
		names = append(names, &pool.Name)
	}
	// In a race, a side is named for its driver.
	for _, seat := range s.Seats {
		if !Side(seat.Faction).isStock() {
			names = append(names, &seat.Faction)
		}
	}
	for _, save := range s.Saves {
		names = append(names, &save.Caller)
	}
	for i := range s.Recap {
		names = append(names, &s.Recap[i].Caller, &s.Recap[i].Target)
	}
	for _, name := range names {
		if *name == from {
			*name = to
		}
	}
}
