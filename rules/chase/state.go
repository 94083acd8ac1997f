// Package chase plays chases: one runner, and pursuers who each have a Lead of
// their own to close. Orders, their prices and their rolls are those of package
// race; this package adds what the rolls do to the Leads.
//
// Drivers are known by their index in State.Drivers, which is their joining order.
package chase

import "github.com/jehu/jehu/rules/race"

const (
	// StandardLead is where a Lead starts unless the GM says otherwise.
	StandardLead = 5
	// DashLead is the least that every Lead must be for a Sudden Escape.
	DashLead = 7
	// MaxLead is the Lead at which a pursuer drops out.
	MaxLead = 10
)

// Terrain says which quality of a vehicle counts. The zero value plays as Normal.
type Terrain string

// The terrains.
const (
	Open    Terrain = "open"    // Speed counts
	Normal  Terrain = "normal"  // neither does
	Cramped Terrain = "cramped" // Maneuver counts
)

// A Driver is the runner or a pursuer, with their vehicle.
type Driver struct {
	Lead            int // how far the runner is ahead of this pursuer; unused for the runner
	Pool, Rating    int // Driving
	Speed, Maneuver int
	Hurt            bool // +1 Difficulty
	Attacked        bool // this round: +1 Difficulty, and no Push the Limit
	Out             bool // crashed, dropped out or gone
	Setbacks        int  // how many saves it has failed this round
}

// State is all that is public about a chase.
type State struct {
	Difficulty int
	Terrain    Terrain
	Runner     int
	Drivers    []Driver
}

// Running returns the drivers who are not out, the runner among them.
func (s State) Running() []int { return s.level().Running() }

// Pursuers returns the pursuers who are not out.
func (s State) Pursuers() []int {
	var pursuers []int
	for i := range s.Drivers {
		if i != s.Runner && s.runs(i) {
			pursuers = append(pursuers, i)
		}
	}
	return pursuers
}

func (s State) runs(driver int) bool {
	return driver >= 0 && driver < len(s.Drivers) && !s.Drivers[driver].Out
}

// Deadlocked reports whether no running driver could succeed even with a 6 and
// their whole pool. Unlike a race, a deadlocked chase still moves.
func (s State) Deadlocked() bool { return s.level().Deadlocked() }

// An Ending is how a chase ended. It is empty while the chase goes on.
type Ending string

// The endings.
const (
	RunnerCrashed Ending = "runner crashed" // or is out for any other cause
	RunDown       Ending = "run down"       // a Lead reached 0
	SuddenEscape  Ending = "sudden escape"
	NoPursuers    Ending = "no pursuers" // all have dropped out or crashed
)

// Caught reports whether the pursuers won.
func (e Ending) Caught() bool { return e == RunnerCrashed || e == RunDown }

// Ending returns how the position ends the chase with no further roll, if it
// does, and the pursuers whose Lead is 0.
func (s State) Ending() (ending Ending, catchers []int) {
	pursuers := s.Pursuers()
	for _, i := range pursuers {
		if s.Drivers[i].Lead <= 0 {
			catchers = append(catchers, i)
		}
	}
	switch {
	case !s.runs(s.Runner):
		ending = RunnerCrashed
	case catchers != nil:
		ending = RunDown
	case pursuers == nil:
		ending = NoPursuers
	}
	return ending, catchers
}

// level returns the drivers as a race in which position and Maneuver forbid
// nothing. What is left of the race's rules is what a chase shares with it.
func (s State) level() race.State {
	level := race.State{Length: race.StandardLength, Difficulty: s.Difficulty, Racers: make([]race.Racer, len(s.Drivers))}
	for i, d := range s.Drivers {
		level.Racers[i] = race.Racer{
			Position: level.DashLine(), Pool: d.Pool, Rating: d.Rating,
			Hurt: d.Hurt, Attacked: d.Attacked, Out: d.Out,
		}
	}
	return level
}
