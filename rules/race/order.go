package race

import "fmt"

// A Move is what an order does besides spending.
type Move string

// The moves. Push is Push the Limit, which is a whole order by itself.
const (
	NoMove Move = ""
	Swerve Move = "swerve"
	Ram    Move = "ram"
	Dash   Move = "dash"
	Push   Move = "push"
)

// SwerveFee is what a Swerve costs in Driving points. They add nothing to the roll.
const SwerveFee = 3

func (m Move) fee() int {
	if m == Swerve {
		return SwerveFee
	}
	return 0
}

// An Order is what one driver seals for one round. The zero Order spends nothing.
type Order struct {
	Spend     int
	Raise     bool
	Move      Move
	Target    int  // whom a Ram is aimed at; ignored otherwise
	Push      int  // the number that a Push is rolled against; ignored otherwise
	Defaulted bool // given for a player who missed the round, whom no Ram may crash
}

// A Reason is why an order is illegal.
type Reason string

// Where a reason has numbers, its comment says what an OrderError's Have and
// Need hold.
const (
	NotRunning    Reason = "not running"
	UnknownMove   Reason = "unknown move"
	NegativeSpend Reason = "negative spend"  // the spend; 0
	PoolTooSmall  Reason = "pool too small"  // the pool; the spend and any Swerve fee
	TrackTooShort Reason = "track too short" // the length; the least that allows a Swerve
	Outmaneuvered Reason = "outmaneuvered"   // Maneuver; that of the nimblest rival
	BadTarget     Reason = "bad target"      // a Ram at oneself, or at no running rival
	OutOfReach    Reason = "out of reach"    // the gap, or the Lead; the most a Ram can cross
	DashTooEarly  Reason = "dash too early"  // the position, or the shortest Lead; the Dash line
	PoolNotEmpty  Reason = "pool not empty"  // the pool; 0
	PushAttacked  Reason = "push after attack"
	PushNotAlone  Reason = "push not alone"  // a Push with a spend or a Raise
	BadPushNumber Reason = "bad push number" // the number; the nearest that is allowed
	PursuerRaise  Reason = "pursuer raise"   // in a chase, only the runner may Raise
	PursuerDash   Reason = "pursuer dash"    // in a chase, only the runner may Dash
)

// An OrderError is the refusal of an order, in a race or a chase.
type OrderError struct {
	Reason     Reason
	Have, Need int
}

func (e *OrderError) Error() string {
	if e.Have == e.Need {
		return "illegal order: " + string(e.Reason)
	}
	return fmt.Sprintf("illegal order: %s (%d against %d)", e.Reason, e.Have, e.Need)
}
