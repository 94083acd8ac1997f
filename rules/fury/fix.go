package fury

import (
	"math"
	"slices"
)

// A shape settles the two choices that tie a build's ratings together. Given
// them, each rating has a range of its own and only the budget is shared.
type shape struct {
	driving int
	second  Ability // the ability that is at least half of Driving
	budget  int
}

// floor returns the least rating that the shape allows.
func (s shape) floor(a Ability) int {
	switch a {
	case Driving:
		return s.driving
	case s.second:
		return half(s.driving)
	}
	return a.Free()
}

func (s shape) affordable() bool {
	return s.driving-Driving.Free()+half(s.driving)-s.second.Free() <= s.budget
}

// clamp moves each rating into its range. It also returns the distance to the
// nearest legal build of this shape: every point still over the budget has to
// come off some rating, and costs exactly 1 wherever it does.
func (s shape) clamp(ratings []int, abilities []Ability) (clamped []int, distance int) {
	clamped = make([]int, len(ratings))
	spent := 0
	for i, a := range abilities {
		clamped[i] = min(max(ratings[i], s.floor(a)), s.driving)
		distance += abs(clamped[i] - ratings[i])
		spent += clamped[i] - a.Free()
	}
	return clamped, distance + max(spent-s.budget, 0)
}

// fix returns the nearest legal build, by trying every shape. Among equals it
// keeps Driving closest to what was asked, and leans on the best other ability.
func (b Build) fix(budget int) Build {
	abilities := Abilities()
	ratings := make([]int, len(abilities))
	for i, a := range abilities {
		ratings[i] = b.bounded(a)
	}
	var (
		best    shape
		nearest []int
		least   = math.MaxInt
		asked   = b.bounded(Driving)
	)
	for _, second := range b.others() {
		for s := (shape{Driving.Free(), second, budget}); s.affordable(); s.driving++ {
			clamped, distance := s.clamp(ratings, abilities)
			if distance < least || distance == least && abs(s.driving-asked) < abs(best.driving-asked) {
				best, nearest, least = s, clamped, distance
			}
		}
	}
	fix := Build{}
	for i, a := range abilities {
		if nearest[i] > 0 {
			fix[a] = nearest[i]
		}
	}
	best.trim(fix)
	return fix
}

// trim brings a build within the budget, taking from as few abilities as it can
// so that the fix is short to say.
func (s shape) trim(b Build) {
	spare := func(a Ability) int { return b[a] - s.floor(a) }
	for over := b.Spent() - s.budget; over > 0; {
		a := slices.MaxFunc(Abilities(), func(x, y Ability) int { return spare(x) - spare(y) })
		cut := min(over, spare(a))
		over -= cut
		b[a] -= cut
		if b[a] == 0 {
			delete(b, a)
		}
	}
}

func abs(n int) int { return max(n, -n) }
