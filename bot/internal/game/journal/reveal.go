package journal

import "github.com/jehu/jehu/rules/race"

// Round marks the opening of a round.
type Round struct {
	Head
	Round int `json:"round"`
}

// Reveal is one resolved round of a race or, as TypeChase, of a chase.
type Reveal struct {
	Head
	Scene    string `json:"scene"`
	Round    int    `json:"round"`
	Length   int    `json:"length,omitempty"`
	DashLine int    `json:"dash_line"`

	Difficulty     int  `json:"difficulty"`
	Raised         int  `json:"raised_difficulty"`
	NextDifficulty int  `json:"next_difficulty"`
	Swerved        bool `json:"swerved,omitempty"`
	FailedEscape   bool `json:"failed_escape,omitempty"`

	Features []Feature `json:"features,omitempty"`
	Racers   []Racer   `json:"racers"`
	// Earlier is those who had crashed or dropped out before the reveal.
	Earlier    []Lane      `json:"out_earlier,omitempty"`
	Collisions []Collision `json:"collisions,omitempty"`
	RollOffs   []RollOff   `json:"roll_offs,omitempty"`
	Wounds     []Wound     `json:"wounds,omitempty"`
	Saves      []Recap     `json:"saves,omitempty"`
	Winners    []string    `json:"winners"`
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

// Feature is a space of the Track that changes the Difficulty of those who start on it.
type Feature struct {
	Space  int    `json:"space"`
	Name   string `json:"name"`
	Change int    `json:"change"`
}

// Lane is a driver's place on the road. In a chase, From and To are a
// pursuer's Lead.
type Lane struct {
	Name    string `json:"name"`
	Number  int    `json:"number"` // in joining order, from 1
	Vehicle string `json:"vehicle"`
	Runner  bool   `json:"runner,omitempty"`
	From    int    `json:"from"`
	To      int    `json:"to"`
	Pool    int    `json:"pool"`
	Rating  int    `json:"rating"`
	Crashed bool   `json:"crashed"`
	Dropped bool   `json:"dropped_out,omitempty"`
	// Sheet is the secrecy of Pool and Rating.
	Sheet Secrecy `json:"sheet,omitempty"`
	// With several runners, Follows names a pursuer's, and a runner may be Escaped or Caught.
	Follows string `json:"follows,omitempty"`
	Escaped bool   `json:"escaped,omitempty"`
	Caught  bool   `json:"caught,omitempty"`
}

// Racer is one driver's order, as paid, and what came of it.
type Racer struct {
	Lane
	Spend     int       `json:"spend"`
	Raise     bool      `json:"raise"`
	Move      race.Move `json:"move"`
	Target    string    `json:"target"`
	Push      int       `json:"push"`
	Narration string    `json:"narration,omitempty"`
	Defaulted bool      `json:"defaulted"`
	Away      bool      `json:"away,omitempty"`
	Auto      bool      `json:"self_driving,omitempty"`
	CutOff    bool      `json:"cut_off,omitempty"` // a Sudden Escape failed

	Die      int        `json:"die"`
	Against  int        `json:"against"` // the driver's own Difficulty
	Hurt     bool       `json:"hurt,omitempty"`
	Attacked bool       `json:"attacked,omitempty"`
	Margin   int        `json:"margin"`
	Refresh  int        `json:"refresh,omitempty"`
	Crash    race.Crash `json:"crash,omitempty"`

	// The parts of the move. In a chase they are positive the runner's way.
	Step    int  `json:"step,omitempty"`
	Bonus   int  `json:"bonus,omitempty"` // the best margin, or the vehicle that suits the terrain
	Rammed  int  `json:"rammed,omitempty"`
	Doubled bool `json:"doubled,omitempty"`
	Setback int  `json:"setback,omitempty"`
}

// Collision is one Ram, or two drivers' Rams at each other.
type Collision struct {
	Rammer  string `json:"rammer"`
	Target  string `json:"target"`
	Mutual  bool   `json:"mutual,omitempty"`
	Missed  bool   `json:"missed,omitempty"`
	Loser   string `json:"loser,omitempty"`
	Crashed bool   `json:"crashed,omitempty"`
	Spared  bool   `json:"spared,omitempty"`
}

// RollOff is one die each for dashers who are level.
type RollOff struct {
	Names []string `json:"names"`
	Dice  []int    `json:"dice"`
}

// Wound is a rolled loss of Health.
type Wound struct {
	Name     string `json:"name"`
	NPC      bool   `json:"npc,omitempty"`
	Die      int    `json:"die"`
	Modifier int    `json:"modifier"`
	Damage   int    `json:"damage"`
	Health   int    `json:"health"` // afterwards
	// Out says that it put a mook out, and Sheet is the secrecy of Health.
	Out   bool    `json:"out,omitempty"`
	Sheet Secrecy `json:"sheet,omitempty"`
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
	Name   string  `json:"name"`
	Thrown bool    `json:"thrown,omitempty"`
	Wounds []Wound `json:"wounds"`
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
	Scene    string        `json:"scene"`
	Kind     string        `json:"kind"`
	Rounds   int           `json:"rounds"`
	Ending   Ending        `json:"ending"`
	TieBreak race.TieBreak `json:"tie_break,omitempty"`
	Winners  []string      `json:"winners"`
	Runner   string        `json:"runner,omitempty"`
	// Escaped and Caught are the runners, where there were several.
	Escaped   []string   `json:"escaped,omitempty"`
	Caught    []string   `json:"caught,omitempty"`
	Standings []Standing `json:"standings"`
}

// Standing is how one participant finished.
type Standing struct {
	Name     string `json:"name"`
	Place    int    `json:"place,omitempty"` // in a race
	Position int    `json:"position"`
	Out      string `json:"out,omitempty"`
}
