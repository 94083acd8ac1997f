// Package dice rolls dice, and fixes them in advance with a hash chain that
// players can check.
package dice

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
