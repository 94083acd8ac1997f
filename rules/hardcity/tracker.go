package hardcity

// StandardTrack is a Tracker's Goal and Limit unless the GM names others.
const StandardTrack = 3

// A Tracker follows an extended check, a foot chase or an interrogation: Goal
// successes before Limit failures.
type Tracker struct {
	Goal, Limit         int
	Successes, Failures int
}

// Record returns the tracker after one more check. A partial counts as a
// success, each boon as one more, and a botch as two failures. A tracker that
// is won or lost stays as it is.
func (t Tracker) Record(outcome Outcome, boons int) Tracker {
	switch {
	case t.Won() || t.Lost():
	case outcome.Passed():
		t.Successes += 1 + boons
	case outcome == Failure:
		t.Failures++
	case outcome == Botch:
		t.Failures += 2
	}
	return t
}

// Won reports whether the successes have reached the Goal.
func (t Tracker) Won() bool { return t.Successes >= t.Goal }

// Lost reports whether the failures reached the Limit first.
func (t Tracker) Lost() bool { return !t.Won() && t.Failures >= t.Limit }
