package chase

import "github.com/jehu/jehu/rules/race"

// A Result is one round: the next State, and all the arithmetic that led to it.
type Result struct {
	State     State          // for the next round, with Attacked and Setbacks cleared
	Drivers   []DriverResult // indexed as State.Drivers
	Exchanges []Exchange     // one for each pursuer who was running, in joining order

	Difficulty     int // before the runner's Raise
	Raised         int // after it
	NextDifficulty int // less 1 if the runner raised and failed

	// FailedEscape is set when a Sudden Escape did not come off. The runner then
	// counts as having failed, even where their roll's Success is true.
	FailedEscape bool

	Over     bool
	Ending   Ending
	Catchers []int // the pursuers whose Lead reached 0
}

// A DriverResult is one driver's round.
type DriverResult struct {
	race.Roll
	Crash race.Crash // race.FailedPush, race.Rammed or empty
}

// An Exchange is the round between the runner and one pursuer. Changes are
// positive the runner's way. To − From is Base + Edge + Ram, doubled by a
// Swerve, plus Setback, and kept within 0 to MaxLead.
type Exchange struct {
	Pursuer    int
	RunnerWon  bool
	From, To   int  // the Lead
	Base       int  // ±2 if only one side succeeded, or ±1 by margin
	Edge       int  // ±1 if the winner's vehicle suits the terrain better
	Ram        int  // ±1 for a collision
	Swerved    bool // the runner or this pursuer swerved
	Setback    int  // +1 for each of the pursuer's, and −1 for each of the runner's
	DroppedOut bool // the Lead reached MaxLead

	// Collision is nil unless one rammed the other. Its Loser is the side that
	// lost the exchange.
	Collision *race.Collision
}
