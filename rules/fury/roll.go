package fury

import "github.com/jehu/jehu/rules/dice"

// StandardDifficulty is a test's Difficulty unless the GM names another.
const StandardDifficulty = 4

// A Test is a d6 plus the points spent, against a Difficulty. The points are
// paid win or lose.
type Test struct {
	Spend, Difficulty int
}

// A Result is a rolled Test.
type Result struct {
	Die, Total int
	Margin     int // Total − Difficulty
	Success    bool
}

// Roll makes the test with one d6.
func (t Test) Roll(roll dice.Roller) Result {
	die := roll(6)
	total := die + t.Spend
	return Result{Die: die, Total: total, Margin: total - t.Difficulty, Success: total >= t.Difficulty}
}

// Chance returns how many of the die's six faces succeed.
func (t Test) Chance() int { return min(max(7+t.Spend-t.Difficulty, 0), 6) }

// The numbers that a driver may choose to Push the Limit against.
const (
	MinPush = 2
	MaxPush = 6
)

// A PushResult is a rolled Push the Limit. Failure is a crash.
type PushResult struct {
	Result
	Refresh int // the Driving points regained, and so the new pool
}

// PushTheLimit rolls the bare die against number, for a driver with an empty
// pool. Success refreshes twice the number, up to the Driving rating.
func PushTheLimit(number, rating int, roll dice.Roller) PushResult {
	r := PushResult{Result: Test{Difficulty: number}.Roll(roll)}
	if r.Success {
		r.Refresh = max(min(2*number, rating), 0)
	}
	return r
}
