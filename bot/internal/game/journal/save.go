package journal

import (
	"cmp"
	"fmt"
)

// SaveKind is how a save is made.
type SaveKind string

// The kinds of save.
const (
	ByTest  SaveKind = "driving" // Athletics, for a passenger
	ByCheck SaveKind = "check"
	ByDice  SaveKind = "dice"
	ByWord  SaveKind = "gm"
)

// Terms are what a save must beat.
type Terms struct {
	Kind       SaveKind `json:"kind" players:"read"`
	Difficulty int      `json:"difficulty,omitempty" players:"read"` // of a test
	Danger     int      `json:"danger,omitempty" players:"read"`     // dice, in a check
	Throw      Throw    `json:"throw,omitzero" players:"read"`
	// Formula is the dice of a save that is ByDice. Earlier releases stored plain ones as a Throw.
	Formula string `json:"formula,omitempty" players:"read"`
}

// DiceWords names the dice of a save that is ByDice.
func (t Terms) DiceWords() string { return cmp.Or(t.Formula, t.Throw.String()) }

// Throw is dice of one size, a bonus and a total to reach. It is read from stored data, and no new one is made.
type Throw struct {
	Count   int `json:"count" players:"read"`
	Sides   int `json:"sides" players:"read"`
	Bonus   int `json:"bonus,omitempty" players:"read"`
	Against int `json:"against" players:"read"`
}

// String writes the throw as a formula: "2d6+1 vs 8", or "d20 vs 14".
func (t Throw) String() string {
	text := fmt.Sprintf("d%d", t.Sides)
	if t.Count != 1 {
		text = fmt.Sprint(t.Count, text)
	}
	if t.Bonus != 0 {
		text += fmt.Sprintf("%+d", t.Bonus)
	}
	return fmt.Sprintf("%s vs %d", text, t.Against)
}

// Call is a double spent to force a save.
type Call struct {
	Head
	ID     int    `json:"call" players:"read"`
	Caller string `json:"caller" players:"read"`
	Target string `json:"target" players:"read"`
	Hazard string `json:"hazard,omitempty" players:"read"`
	// Forced says that it cost no double: a GM's hazard, or a Leap to the vehicle of that driver.
	Forced bool   `json:"forced,omitempty" players:"read"`
	Leap   string `json:"leap,omitempty" players:"read"`
	Terms
}

// Cost is what a failed save did.
type Cost string

// The costs.
const (
	Crashed Cost = "crash"
	Thrown  Cost = "thrown out"
	SetBack Cost = "setback"
	// LostAttack is a setback in a scene that has no positions.
	LostAttack Cost = "lost attack"
)

// Recap is a save's outcome, which the reveal repeats.
type Recap struct {
	Caller string `json:"caller" players:"read"`
	Target string `json:"target" players:"read"`
	Passed bool   `json:"passed" players:"read"`
	// Partial is a pass at a cost that the GM names.
	Partial bool `json:"partial,omitempty" players:"read"`
	Cost    Cost `json:"cost,omitempty" players:"read"`
}

// Save is the answer to a call. A check's dice are in the entry before it.
type Save struct {
	Head
	ID int `json:"call" players:"read"`
	Recap
	Kind SaveKind `json:"kind" players:"read"`
	// Defaulted says that it was made for a player who did not answer.
	Defaulted bool   `json:"defaulted,omitempty" players:"read"`
	Trial     *Trial `json:"test,omitempty" players:"read"`
	Throw     Throw  `json:"throw,omitzero" players:"read"`
	Formula   string `json:"formula,omitempty" players:"read"`
	Faces     []int  `json:"dice,omitempty" players:"read"`
}

// Dice returns the test's die, or the other dice.
func (s *Save) Dice() []Die {
	if s.Trial != nil {
		return d6(s.Trial.Die)
	}
	if s.Formula != "" {
		return formulaDice(s.Formula, s.Faces)
	}
	return sided(s.Throw.Sides, s.Faces...)
}
