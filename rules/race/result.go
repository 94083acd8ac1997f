package race

// A Result is one round: the next State, and all the arithmetic that led to it.
type Result struct {
	State  State         // for the next round, with Attacked and Setbacks cleared
	Racers []RacerResult // indexed as State.Racers

	Difficulty     int // before the Raises
	Raised         int // after them
	NextDifficulty int // less 1 for each raiser who failed

	Swerved    bool // every change of position was doubled
	Collisions []Collision
	RollOffs   []RollOff

	Over     bool
	Ending   Ending
	Winners  []int    // several in a dead heat; none in a Wipeout
	TieBreak TieBreak // what parted the winner from others who ended the same way
}

// A RacerResult is one racer's round. To − From is Step + Bonus − Rammed,
// doubled by a Swerve, less the Setbacks, and stopped at the start line.
// A Dash wins or crashes from where it began.
type RacerResult struct {
	Roll
	From, To int // To may be past the end of the Track
	Step     int // 1 for a success that moves
	Bonus    int // 1 for the highest margin among those
	Rammed   int // 1 for each collision lost
	Setbacks int // the spaces of the gain that setbacks cancelled
	Crash    Crash
}

// A Collision is one Ram, or two racers' Rams at each other.
type Collision struct {
	Rammer, Target int
	Mutual         bool
	Missed         bool // the target dashed or pushed
	Loser          int  // who lost a space; −1 after a miss or with equal margins
	Crashed        bool // the loser's own roll had failed
	Spared         bool // it had, but the loser's order was defaulted
}

// A RollOff is one d6 each for dashers who are level on margin and Speed. Those
// who share the highest die roll off again.
type RollOff struct {
	Racers, Dice []int
}

// An Ending is how a race ended. It is empty while the race goes on.
type Ending string

// The endings, each of which beats those after it.
const (
	Dashed      Ending = "dashed"
	Finished    Ending = "finished"
	LastRunning Ending = "last running"
	Wipeout     Ending = "wipeout"
)

// A TieBreak is what settled an ending that several racers reached. It is empty
// when only one did.
type TieBreak string

// Dashes go by margin, Speed and roll-off; finishes by distance, margin and
// Speed, and then are a dead heat.
const (
	ByDistance TieBreak = "distance"
	ByMargin   TieBreak = "margin"
	BySpeed    TieBreak = "speed"
	ByRollOff  TieBreak = "roll-off"
	DeadHeat   TieBreak = "dead heat"
)
