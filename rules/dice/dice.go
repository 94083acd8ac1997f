// Package dice rolls dice, and fixes them in advance with a hash chain that
// players can check.
package dice

import "fmt"

// A Roller rolls one die and returns its face, from 1 to sides.
type Roller func(sides int) int

// Roll rolls count dice and returns their faces in the order drawn.
func (r Roller) Roll(count, sides int) []int {
	faces := make([]int, max(count, 0))
	for i := range faces {
		faces[i] = r(sides)
	}
	return faces
}

// A Throw is a roll from any game: Count dice of Sides sides, plus Bonus. It
// passes on a total of Against or more.
type Throw struct {
	Count, Sides, Bonus, Against int
}

// A Result is a rolled Throw.
type Result struct {
	Faces  []int
	Total  int // the faces and the bonus
	Passed bool
}

// String writes the throw as players do: "2d6+1 vs 8", or "d20 vs 14".
func (t Throw) String() string {
	text := fmt.Sprintf("d%d", t.Sides)
	if t.Count != 1 {
		text = fmt.Sprintf("%d%s", t.Count, text)
	}
	if t.Bonus != 0 {
		text += fmt.Sprintf("%+d", t.Bonus)
	}
	return fmt.Sprintf("%s vs %d", text, t.Against)
}

// Roll makes the throw.
func (t Throw) Roll(roll Roller) Result {
	r := Result{Faces: roll.Roll(t.Count, t.Sides), Total: t.Bonus}
	for _, face := range r.Faces {
		r.Total += face
	}
	r.Passed = r.Total >= t.Against
	return r
}
