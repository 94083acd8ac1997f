// Package formula reads and rolls dice as people write them for other games.
package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/rules/dice"
)

// The limits of a formula.
const (
	maxDice   = 100
	maxSides  = 100
	maxTerms  = 20
	maxNumber = 9999
	maxText   = 200
)

// Formula is a sum of dice and numbers, with a target if it has one.
type Formula struct {
	Terms []Term
	// Aim is empty if there is no Target.
	Aim    Aim
	Target int
}

// Aim is the side of its target on which a total passes. The target itself does.
type Aim string

// The aims.
const (
	Reach Aim = " vs "
	Under Aim = " <= "
)

// Term is some dice or, with no Sides, the number Count.
type Term struct {
	Minus        bool
	Count, Sides int
	// Keep is how many of the dice count: the highest, unless Lowest.
	Keep   int
	Lowest bool
}

// String writes a formula so that Read gives it back.
func (f Formula) String() string {
	var b strings.Builder
	for i, t := range f.Terms {
		if t.Minus {
			b.WriteString("-")
		} else if i > 0 {
			b.WriteString("+")
		}
		if t.Count != 1 || t.Sides == 0 {
			b.WriteString(strconv.Itoa(t.Count))
		}
		if t.Sides > 0 {
			fmt.Fprint(&b, "d", t.Sides)
		}
		if t.Sides > 0 && t.Keep < t.Count {
			fmt.Fprint(&b, map[bool]string{false: "kh", true: "kl"}[t.Lowest], t.Keep)
		}
	}
	if f.Aim != "" {
		fmt.Fprint(&b, f.Aim, f.Target)
	}
	return b.String()
}

// Sides lists the size of each die, in the order rolled.
func (f Formula) Sides() (sides []int) {
	for _, t := range f.Terms {
		if t.Sides > 0 {
			sides = append(sides, slices.Repeat([]int{t.Sides}, t.Count)...)
		}
	}
	return sides
}

// Roll returns a face for each die.
func (f Formula) Roll(roll dice.Roller) (faces []int) {
	for _, sides := range f.Sides() {
		faces = append(faces, roll(sides))
	}
	return faces
}

// Part is one die or number of a result.
type Part struct {
	Value          int
	Minus, Dropped bool
}

// Result is what some faces come to.
type Result struct {
	Parts  []Part
	Total  int
	Passed bool
}

// Judge adds up a roll. It passes over dice for which it is given no face.
func (f Formula) Judge(faces []int) (r Result) {
	for _, t := range f.Terms {
		if t.Sides == 0 {
			r.Parts = append(r.Parts, Part{Value: t.Count, Minus: t.Minus})
			continue
		}
		own := faces[:min(t.Count, len(faces))]
		faces = faces[len(own):]
		ranked := slices.Sorted(slices.Values(own))
		if !t.Lowest {
			slices.Reverse(ranked)
		}
		kept := ranked[:min(t.Keep, len(ranked))]
		for _, face := range own {
			at := slices.Index(kept, face)
			if r.Parts = append(r.Parts, Part{Value: face, Minus: t.Minus, Dropped: at < 0}); at >= 0 {
				kept = slices.Delete(kept, at, at+1)
			}
		}
	}
	for _, p := range r.Parts {
		if !p.Dropped && p.Minus {
			r.Total -= p.Value
		} else if !p.Dropped {
			r.Total += p.Value
		}
	}
	r.Passed = (f.Aim == Reach && r.Total >= f.Target) || (f.Aim == Under && r.Total <= f.Target)
	return r
}
