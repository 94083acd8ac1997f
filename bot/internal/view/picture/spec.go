// Package picture draws a race, a chase, a race's chart, a season's standings or the
// tower as a PNG, and a replay as a GIF, each with alt text. A picture is described
// by a Spec, which is stored with its message and drawn when that is delivered.
package picture

import (
	"encoding/json"

	"github.com/jehu/jehu/bot/internal/game/portrait"
)

// Spec describes one picture: exactly one subject is set. Its JSON is stored,
// so keys may be added and never changed. All text is plain, not markdown.
type Spec struct {
	Race      *Race      `json:"race,omitempty"`
	Chase     *Chase     `json:"chase,omitempty"`
	Chart     *Chart     `json:"chart,omitempty"`
	Standings *Standings `json:"standings,omitempty"`
	Replay    *Replay    `json:"replay,omitempty"`
	Tower     *Tower     `json:"tower,omitempty"`
	Portrait  *Portrait  `json:"portrait,omitempty"`

	// Language is a BCP 47 tag, and empty is English. A Replay's reveals follow
	// the Replay's.
	Language string `json:"language,omitempty"`
}

// Driver is someone with a lane, as they stand after the reveal.
type Driver struct {
	Name     string      `json:"name"`
	Portrait portrait.ID `json:"portrait,omitempty"`
	// Number picks the colour, and stands in for a name that CanDraw refuses.
	// Left 0 it is the place in the list, from 1, with each runner before
	// their pursuers.
	Number int `json:"number,omitempty"`
	// Vehicle is a name, such as "motorcycle". It picks the shape drawn.
	Vehicle string `json:"vehicle,omitempty"`
	Pool    int    `json:"pool"`
	Rating  int    `json:"rating"`
	// Hidden shows the pool and the rating as "?". They are then never read,
	// and are best left 0, since a Spec is stored.
	Hidden bool `json:"hidden,omitempty"`
	// Move is "", "swerve", "ram", "dash" or "push". A runner's "dash" is a
	// Sudden Escape.
	Move   string `json:"move,omitempty"`
	Raised bool   `json:"raised,omitempty"`
	// Crashed is for this round, and CrashedEarlier for any round before it.
	Crashed        bool `json:"crashed,omitempty"`
	CrashedEarlier bool `json:"crashed_earlier,omitempty"`
}

// Race is the reveal of one round of a race.
type Race struct {
	Title  string `json:"title,omitempty"`
	Round  int    `json:"round"`
	Length int    `json:"length"`
	// Dash is the first space from which a racer may Dash, or 0 for no line.
	Dash       int     `json:"dash,omitempty"`
	Difficulty int     `json:"difficulty"`
	Racers     []Racer `json:"racers"`
	// Features are at most 12, each on a space from 0 to Length.
	Features []Feature `json:"features,omitempty"`
}

// Feature is a space of a Track that changes the Difficulty.
type Feature struct {
	Space  int    `json:"space"`
	Name   string `json:"name"`
	Change int    `json:"change"`
}

// Racer is one lane of a race. To may be past the end of the Track. One who
// won by a Dash is drawn across the finish, wherever To is.
type Racer struct {
	Driver
	From   int  `json:"from"`
	To     int  `json:"to"`
	Winner bool `json:"winner,omitempty"`
}

// Chase is the reveal of one round of a chase. It has either Runners, or one
// runner in Runner, Escaped and Pursuers.
type Chase struct {
	Title      string    `json:"title,omitempty"`
	Round      int       `json:"round"`
	Difficulty int       `json:"difficulty"`
	Runner     Driver    `json:"runner"`
	Escaped    bool      `json:"escaped,omitempty"`
	Pursuers   []Pursuer `json:"pursuers"`
	Runners    []Runner  `json:"runners,omitempty"`
}

// Runner is one who flees, with those who follow them.
type Runner struct {
	Driver
	// Escaped and Caught are for this round or any before it. A runner who has
	// crashed, or whose pursuer made the catch, is caught without saying so.
	Escaped  bool      `json:"escaped,omitempty"`
	Caught   bool      `json:"caught,omitempty"`
	Pursuers []Pursuer `json:"pursuers,omitempty"`
}

// Pursuer is one lane of a chase. From and To are the Lead on their runner,
// 0 to 10.
type Pursuer struct {
	Driver
	From       int  `json:"from"`
	To         int  `json:"to"`
	DroppedOut bool `json:"dropped_out,omitempty"`
	// Caught says that this pursuer has caught their runner.
	Caught bool `json:"caught,omitempty"`
}

// Chart is a race's positions, round by round.
type Chart struct {
	Title  string `json:"title,omitempty"`
	Length int    `json:"length"`
	Dash   int    `json:"dash,omitempty"`
	Lines  []Line `json:"lines"`
	// Rounds is how many the race took. Left 0, it is counted from the lines.
	Rounds int `json:"rounds,omitempty"`
}

// Line is one racer's way through a race.
type Line struct {
	Name string `json:"name"`
	// Number is as for a Driver.
	Number int `json:"number,omitempty"`
	// Positions[i] is where the racer stood after round Start+i. Round 0 is
	// the grid, so one who was there from the beginning has Start 0 and a
	// first position of 0.
	Start     int   `json:"start,omitempty"`
	Positions []int `json:"positions"`
	// Crashed says that the last position ended in a crash.
	Crashed bool `json:"crashed,omitempty"`
	Winner  bool `json:"winner,omitempty"`
}

// Standings is a season's table.
type Standings struct {
	Title  string `json:"title,omitempty"`
	Season string `json:"season,omitempty"`
	// Racers are at most MaxStandings, best first. The first 20 are drawn, and
	// the picture says how many there are.
	Racers []Standing `json:"racers"`
}

// MaxStandings is the most racers that Standings may list.
const MaxStandings = 100

// Standing is one racer's season. A name that can't be drawn is shown as
// "Racer" and its row, from 1.
type Standing struct {
	Name     string      `json:"name"`
	Portrait portrait.ID `json:"portrait,omitempty"`
	// Place is from 1, and may be shared.
	Place   int `json:"place"`
	Points  int `json:"points"`
	Races   int `json:"races"`
	Wins    int `json:"wins"`
	Crashes int `json:"crashes"`
}

// Replay is a whole race or chase, as an animation of under 2 MB that opens on
// how it ended. It plays up to 30 rounds, and fewer of a large field. More
// than that are sampled evenly, and no crash is lost.
type Replay struct {
	// Reveals are in order, at most MaxReveals, and all races or all chases.
	// A driver keeps their Number throughout.
	Reveals []Spec `json:"reveals"`
}

// MaxReveals is the most reveals that a Replay may list.
const MaxReveals = 500

// Encode returns what Draw takes.
func (s Spec) Encode() []byte {
	data, _ := json.Marshal(s) // strings, numbers and booleans always marshal
	return data
}
