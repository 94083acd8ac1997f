package journal

import (
	"strings"

	"github.com/jehu/jehu/bot/internal/text/formula"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/dice"
)

// Roll is any dice.
type Roll struct {
	Head
	Name string `json:"name" players:"read"`
	For  string `json:"for,omitempty" players:"read"`
	// Formula is as formula.Parse takes it.
	Formula string `json:"formula" players:"read"`
	Faces   []int  `json:"dice" players:"read"`
	// Total is that of all the times that a repeated formula was rolled.
	Total int `json:"total" players:"read"`
}

// Dice returns the faces, with the sizes that the formula gives them.
func (r *Roll) Dice() []Die { return formulaDice(r.Formula, r.Faces) }

// Throw rolls a formula, and records it with what it came to.
func (r *Roll) Throw(f formula.Formula, roll dice.Roller) {
	outcome := f.Roll(roll)
	r.Formula, r.Faces, r.Total = f.String(), outcome.Faces, outcome.Total()
}

// Roll rolls the dice that a save's terms name, and records them and whether they passed.
func (s *Save) Roll(terms Terms, roll dice.Roller) {
	f, err := formula.Parse(terms.DiceWords())
	if err != nil {
		panic("the dice of a save were not checked when they were set")
	}
	outcome := f.Roll(roll)
	s.Formula, s.Faces, s.Passed = f.String(), outcome.Faces, outcome.Results[0].Passed
}

// DiceWords names the dice of a save that is ByDice.
func (s *Save) DiceWords() string { return Terms{Throw: s.Throw, Formula: s.Formula}.DiceWords() }

// DicePhrase shows a save's dice, without any label that an edited file gave them.
func DicePhrase(stored string) words.Phrase {
	f, err := formula.ParseSave(stored)
	if err != nil {
		return words.Text(stored)
	}
	return words.Literal(strings.ReplaceAll(f.String(), "*", "×")) // two asterisks would make italics
}

// Replay works out a logged formula from its faces. It reports false if the formula
// can't be read or can't have rolled them, which only an edited file can bring about.
func Replay(stored string, faces []int) (formula.Formula, formula.Outcome, bool) {
	f, err := formula.Parse(stored)
	if err != nil {
		return formula.Formula{}, formula.Outcome{}, false
	}
	outcome, ok := f.Replay(faces)
	return f, outcome, ok
}

// formulaDice gives no size to a face that the formula doesn't roll, so that it fails to verify.
func formulaDice(stored string, faces []int) []Die {
	_, outcome, _ := Replay(stored, faces)
	rolled := sided(0, faces...)
	for i := range min(len(rolled), len(outcome.Sides)) {
		rolled[i].Sides = outcome.Sides[i]
	}
	return rolled
}
