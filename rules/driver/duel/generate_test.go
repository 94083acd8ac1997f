package duel

import (
	"flag"
	"math"
	"os"
	"testing"

	"github.com/jehu/jehu/rules/race"
)

var solveAgain = flag.Bool("solve", false, "solve the race again, write solution.bin, and find the best response to it")

// sweep visits the positions of one Difficulty, each after nearly all those that
// it can lead to: only a Ram and a Push go against this order.
func sweep(difficulty int, visit func(Position)) {
	for spaces := Length*Length - 1; spaces >= 0; spaces-- {
		for pools := range (FullPool + 1) * (FullPool + 1) {
			visit(Position{Car{spaces / Length, pools / (FullPool + 1)}, Car{spaces % Length, pools % (FullPool + 1)}, difficulty})
		}
	}
}

// generate solves the race by value iteration, over every legal order. The
// Difficulty never falls, so each is settled before the one below it.
func generate(t *testing.T) []byte {
	const settled = 5e-4 // an eighth of what is lost in rounding to a byte
	worths := make([]float64, slots)
	var s solver
	r := round{worth: func(p Position) float64 {
		slot, sign := p.slot()
		return haste * sign * worths[slot]
	}}
	// Each pair of cars starts from the options that it last played.
	played := make([][2][]int, pairs)
	for i := range played {
		played[i] = [2][]int{{0}, {0}}
	}
	for difficulty := MaxDifficulty; difficulty >= race.MinDifficulty; difficulty-- {
		sweeps := 0
		for change := 1.0; change > settled; sweeps++ {
			change = 0
			sweep(difficulty, func(p Position) {
				if p.Own.index() <= p.Rival.index() {
					return
				}
				r.set(p)
				slot, _ := p.slot()
				last := &played[slot%pairs]
				for again := true; again; {
					value, own, rival := s.solve(&r, last[0], last[1])
					step := math.Abs(value - worths[slot])
					worths[slot], change, *last = value, max(change, step), [2][]int{own.played(), rival.played()}
					// A round in which nobody pays can lead back to itself.
					again = step > settled/10 && free(r.own, last[0], p.Own) && free(r.rival, last[1], p.Rival)
				}
			})
		}
		t.Logf("Difficulty %d settled in %d sweeps", difficulty, sweeps)
	}
	bytes := make([]byte, slots)
	for i, worth := range worths {
		bytes[i] = byte(int8(math.Round(127 * worth)))
	}
	return bytes
}

func TestSolutionIsWritten(t *testing.T) {
	if !*solveAgain {
		t.Skip("takes a minute: run go generate")
	}
	bytes := generate(t)
	if err := os.WriteFile("solution.bin", bytes, 0o644); err != nil {
		t.Fatal(err)
	}
}
