package hardcity

import (
	"errors"
	"slices"
)

// A Condition is a drawback that a character has or has not. A GM may invent others.
type Condition string

// The conditions that the hip flask swaps.
const (
	Drunk  Condition = "Drunk"
	Shaken Condition = "Shaken"
)

// Conditions returns the six that are on every sheet.
func Conditions() []Condition {
	return []Condition{"Angry", "Dazed", "Dishevelled", Drunk, Shaken, "Tired"}
}

// Severity is how bad an injury is.
type Severity string

// The severities.
const (
	Light    Severity = "light"
	Moderate Severity = "moderate"
	Serious  Severity = "serious"
)

// Severities returns the severities, the mildest first.
func Severities() []Severity { return []Severity{Light, Moderate, Serious} }

// What Worsen can refuse.
var (
	ErrUnknownSeverity = errors.New("an injury is light, moderate or serious")
	ErrAlreadySerious  = errors.New("a serious injury cannot get worse")
)

// Worsen returns what an injury becomes when it takes a new one in place of a
// slot: at least one step worse, and at least as bad as the new one.
func (s Severity) Worsen(by Severity) (Severity, error) {
	scale := Severities()
	old, fresh := slices.Index(scale, s), slices.Index(scale, by)
	switch {
	case old < 0 || fresh < 0:
		return s, ErrUnknownSeverity
	case s == Serious:
		return s, ErrAlreadySerious
	}
	return scale[max(old+1, fresh)], nil
}
