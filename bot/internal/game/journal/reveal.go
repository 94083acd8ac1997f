package journal

import (
	"slices"

	"github.com/jehu/jehu/rules/race"
)

// Round marks the opening of a round.
type Round struct {
	Head
	Round int `json:"round" players:"read"`
}

// Reveal is one resolved round of a scene with orders. Its Type says which mode's.
type Reveal struct {
	Head
	Scene    string `json:"scene" players:"read"`
	Round    int    `json:"round" players:"read"`
	Length   int    `json:"length,omitempty" players:"read"`
	DashLine int    `json:"dash_line" players:"read"`

	Difficulty     int  `json:"difficulty" players:"read"`
	Raised         int  `json:"raised_difficulty" players:"read"`
	NextDifficulty int  `json:"next_difficulty" players:"read"`
	Swerved        bool `json:"swerved,omitempty" players:"read"`
	FailedEscape   bool `json:"failed_escape,omitempty" players:"read"`

	Features []Feature `json:"features,omitempty" players:"read"`
	Racers   []Racer   `json:"racers" players:"read"`
	// Earlier is those who had crashed or dropped out before the reveal.
	Earlier    []Lane      `json:"out_earlier,omitempty" players:"read"`
	Collisions []Collision `json:"collisions,omitempty" players:"read"`
	RollOffs   []RollOff   `json:"roll_offs,omitempty" players:"read"`
	Wounds     []Wound     `json:"wounds,omitempty" players:"read"`
	Saves      []Recap     `json:"saves,omitempty" players:"read"`
	Winners    []string    `json:"winners" players:"read"`
}

// Dice returns the racers' dice, then the roll-offs, then crash damage.
func (r *Reveal) Dice() []Die {
	var faces []int
	for _, racer := range r.Racers {
		faces = append(faces, racer.Die)
	}
	for _, off := range r.RollOffs {
		faces = append(faces, off.Dice...)
	}
	return append(d6(faces...), woundDice(r.Wounds)...)
}

// CutOff reports whether a runner's Sudden Escape failed. An older entry says so only of the round.
func (r *Reveal) CutOff(racer Racer) bool {
	if slices.ContainsFunc(r.Racers, func(o Racer) bool { return o.CutOff }) {
		return racer.CutOff
	}
	return racer.Runner && r.FailedEscape
}

// Feature is a space of the Track that changes the Difficulty of those who start on it.
type Feature struct {
	Space  int    `json:"space" players:"read"`
	Name   string `json:"name" players:"read"`
	Change int    `json:"change" players:"read"`
}

// Lane is a driver's place on the road. In a chase, From and To are a
// pursuer's Lead.
type Lane struct {
	Name    string `json:"name" players:"read"`
	Number  int    `json:"number" players:"read"` // in joining order, from 1
	Vehicle string `json:"vehicle" players:"read"`
	Runner  bool   `json:"runner,omitempty" players:"read"`
	From    int    `json:"from" players:"read"`
	To      int    `json:"to" players:"read"`
	Pool    int    `json:"pool" players:"read"`
	Rating  int    `json:"rating" players:"read"`
	Crashed bool   `json:"crashed" players:"read"`
	Dropped bool   `json:"dropped_out,omitempty" players:"read"`
	// Sheet says whether Pool and Rating are hidden from players.
	Sheet Secrecy `json:"sheet,omitempty" players:"read"`
	// With several runners, Follows names a pursuer's, and a runner may be Escaped or Caught.
	Follows string `json:"follows,omitempty" players:"read"`
	Escaped bool   `json:"escaped,omitempty" players:"read"`
	Caught  bool   `json:"caught,omitempty" players:"read"`
}

// Racer is one driver's order, as paid, and what came of it.
type Racer struct {
	Lane
	Spend     int       `json:"spend" players:"read"`
	Raise     bool      `json:"raise" players:"read"`
	Move      race.Move `json:"move" players:"read"`
	Target    string    `json:"target" players:"read"`
	Push      int       `json:"push" players:"read"`
	Narration string    `json:"narration,omitempty" players:"read"`
	Defaulted bool      `json:"defaulted" players:"read"`
	Away      bool      `json:"away,omitempty" players:"read"`
	Auto      bool      `json:"self_driving,omitempty" players:"read"`
	CutOff    bool      `json:"cut_off,omitempty" players:"read"` // a Sudden Escape failed

	Die      int        `json:"die" players:"read"`
	Against  int        `json:"against" players:"read"` // the driver's own Difficulty
	Hurt     bool       `json:"hurt,omitempty" players:"read"`
	Attacked bool       `json:"attacked,omitempty" players:"read"`
	Margin   int        `json:"margin" players:"read"`
	Refresh  int        `json:"refresh,omitempty" players:"read"`
	Crash    race.Crash `json:"crash,omitempty" players:"read"`

	// The parts of the move. In a chase they are positive the runner's way.
	Step    int  `json:"step,omitempty" players:"read"`
	Bonus   int  `json:"bonus,omitempty" players:"read"` // the best margin, or the vehicle that suits the terrain
	Rammed  int  `json:"rammed,omitempty" players:"read"`
	Doubled bool `json:"doubled,omitempty" players:"read"`
	Setback int  `json:"setback,omitempty" players:"read"`
}

// Collision is one Ram, or two drivers' Rams at each other.
type Collision struct {
	Rammer  string `json:"rammer" players:"read"`
	Target  string `json:"target" players:"read"`
	Mutual  bool   `json:"mutual,omitempty" players:"read"`
	Missed  bool   `json:"missed,omitempty" players:"read"`
	Loser   string `json:"loser,omitempty" players:"read"`
	Crashed bool   `json:"crashed,omitempty" players:"read"`
	Spared  bool   `json:"spared,omitempty" players:"read"`
}

// RollOff is one die each for dashers who are level.
type RollOff struct {
	Names []string `json:"names" players:"read"`
	Dice  []int    `json:"dice" players:"read"`
}

// Wound is a rolled loss of Health.
type Wound struct {
	Name     string `json:"name" players:"read"`
	NPC      bool   `json:"npc,omitempty" players:"read"`
	Die      int    `json:"die" players:"read"`
	Modifier int    `json:"modifier" players:"read"`
	Damage   int    `json:"damage" players:"read"`
	// Armor is how much of the roll was stopped, and is not in Damage.
	Armor  int `json:"armor,omitempty" players:"read"`
	Health int `json:"health" players:"read"` // afterwards
	// Out says that it put a mook out. Sheet says whether Health is hidden from players.
	Out   bool    `json:"out,omitempty" players:"read"`
	Sheet Secrecy `json:"sheet,omitempty" players:"read"`
}

func woundDice(wounds []Wound) []Die {
	var rolled []Die
	for _, w := range wounds {
		rolled = append(rolled, d6(w.Die)...)
	}
	return rolled
}

// Crash is a vehicle lost between reveals, or a passenger thrown out.
type Crash struct {
	Head
	Name   string  `json:"name" players:"read"`
	Thrown bool    `json:"thrown,omitempty" players:"read"`
	Wounds []Wound `json:"wounds" players:"read"`
}

// Dice returns the damage dice.
func (c *Crash) Dice() []Die { return woundDice(c.Wounds) }

// Ending is why a scene is over: one of race.Ending, chase.Ending or these.
type Ending string

// The endings that the rules of racing and chasing don't have.
const (
	Stopped   Ending = "stopped"   // by a GM
	LastSide  Ending = "last side" // of a combat
	Scattered Ending = "scattered" // the last of several runners escaped or was caught
	GaveUp    Ending = "gave up"   // the runner left
)

// Result is the end of a scene.
type Result struct {
	Head
	Scene    string        `json:"scene" players:"read"`
	Kind     string        `json:"kind" players:"read"`
	Rounds   int           `json:"rounds" players:"read"`
	Ending   Ending        `json:"ending" players:"read"`
	TieBreak race.TieBreak `json:"tie_break,omitempty" players:"read"`
	Winners  []string      `json:"winners" players:"read"`
	Runner   string        `json:"runner,omitempty" players:"read"`
	// Escaped and Caught are the runners, where there were several.
	Escaped   []string   `json:"escaped,omitempty" players:"read"`
	Caught    []string   `json:"caught,omitempty" players:"read"`
	Standings []Standing `json:"standings" players:"read"`
}

// Standing is how one participant finished.
type Standing struct {
	Name     string `json:"name" players:"read"`
	Place    int    `json:"place,omitempty" players:"read"` // in a race
	Position int    `json:"position" players:"read"`
	Out      string `json:"out,omitempty" players:"read"`
}
