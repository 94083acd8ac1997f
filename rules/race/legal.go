package race

import "github.com/jehu/jehu/rules/fury"

const (
	shortestSwerveTrack = 6
	ramReach            = 1
)

// Check returns nil if the racer may seal the order now, and otherwise an
// *OrderError.
func (s State) Check(racer int, o Order) error {
	if !s.runs(racer) {
		return &OrderError{Reason: NotRunning}
	}
	if o.Spend < 0 {
		return &OrderError{NegativeSpend, o.Spend, 0}
	}
	if err := s.checkMove(racer, o); err != nil {
		return err
	}
	if pool := s.Racers[racer].Pool; o.Spend > pool-o.Move.fee() {
		// The max keeps an absurd spend from wrapping round.
		return &OrderError{PoolTooSmall, pool, max(o.Spend, o.Spend+o.Move.fee())}
	}
	return nil
}

func (s State) checkMove(racer int, o Order) error {
	r := s.Racers[racer]
	switch o.Move {
	case NoMove:
	case Swerve:
		return s.checkSwerve(r)
	case Ram:
		if o.Target == racer || !s.runs(o.Target) {
			return &OrderError{Reason: BadTarget}
		}
		ahead := s.Racers[o.Target].Position - r.Position
		if gap := max(ahead, -ahead); gap > ramReach {
			return &OrderError{OutOfReach, gap, ramReach}
		}
	case Dash:
		if r.Position < s.DashLine() {
			return &OrderError{DashTooEarly, r.Position, s.DashLine()}
		}
	case Push:
		return r.checkPush(o)
	default:
		return &OrderError{Reason: UnknownMove}
	}
	return nil
}

func (s State) checkSwerve(r Racer) error {
	if s.Length < shortestSwerveTrack {
		return &OrderError{TrackTooShort, s.Length, shortestSwerveTrack}
	}
	nimblest := r.Maneuver
	for _, rival := range s.Racers {
		if !rival.Out {
			nimblest = max(nimblest, rival.Maneuver)
		}
	}
	if r.Maneuver < nimblest {
		return &OrderError{Outmaneuvered, r.Maneuver, nimblest}
	}
	return nil
}

func (r Racer) checkPush(o Order) error {
	switch nearest := min(max(o.Push, fury.MinPush), fury.MaxPush); {
	case r.Pool != 0:
		return &OrderError{PoolNotEmpty, r.Pool, 0}
	case r.Attacked:
		return &OrderError{Reason: PushAttacked}
	case o.Spend != 0 || o.Raise:
		return &OrderError{Reason: PushNotAlone}
	case o.Push != nearest:
		return &OrderError{BadPushNumber, o.Push, nearest}
	}
	return nil
}

// Fit returns what a sealed order becomes in the position as it is now. A move
// that is illegal or can't be paid for is dropped, the spend is cut to what is
// left, and an illegal Push becomes a spend of 0. For a running racer the
// result always passes Check.
func (s State) Fit(racer int, o Order) Order {
	if !s.runs(racer) {
		return Order{}
	}
	pool := s.Racers[racer].Pool
	if s.checkMove(racer, o) != nil || pool < o.Move.fee() {
		if o.Move == Push {
			return Order{Defaulted: o.Defaulted}
		}
		o.Move = NoMove
	}
	o.Spend = max(min(o.Spend, pool-o.Move.fee()), 0)
	if o.Move != Ram {
		o.Target = 0
	}
	if o.Move != Push {
		o.Push = 0
	}
	return o
}

// Moves returns the moves that the racer may choose now, NoMove aside.
func (s State) Moves(racer int) []Move {
	var moves []Move
	for _, m := range [...]Move{Swerve, Ram, Dash, Push} {
		if m == Ram && s.Targets(racer) != nil || m != Ram && s.Check(racer, Order{Move: m, Push: fury.MinPush}) == nil {
			moves = append(moves, m)
		}
	}
	return moves
}

// Targets returns those whom the racer may Ram.
func (s State) Targets(racer int) []int {
	var targets []int
	for target := range s.Racers {
		if s.Check(racer, Order{Move: Ram, Target: target}) == nil {
			targets = append(targets, target)
		}
	}
	return targets
}

// MaxSpend returns the most that the racer can spend along with a legal move.
func (s State) MaxSpend(racer int, move Move) int {
	if !s.runs(racer) || move == Push {
		return 0
	}
	return max(s.Racers[racer].Pool-move.fee(), 0)
}

// Chance returns on how many of the die's six faces the order's roll succeeds,
// if nobody else raises.
func (s State) Chance(racer int, o Order) int {
	if !s.runs(racer) {
		return 0
	}
	shared := s.Difficulty
	if o.Raise {
		shared++
	}
	return s.test(s.Racers[racer], shared, o).Chance()
}

func (s State) test(r Racer, shared int, o Order) fury.Test {
	if o.Move == Push {
		return fury.Test{Difficulty: o.Push}
	}
	return fury.Test{Spend: o.Spend, Difficulty: s.difficulty(r, shared, o.Move)}
}
