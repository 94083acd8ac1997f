package driver

import (
	"cmp"
	"math"
	"slices"

	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/driver/duel"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// ace plays the solution where it applies, and searches elsewhere.
func (r racer) ace(solved bool, e *effort) race.Order {
	if p, ok := r.duel(); ok && solved {
		e.used += 250
		o := p.Order(r.rng)
		if o.Move == race.Ram {
			o.Target = r.rivals[0]
		}
		return o
	}
	target, ok := r.target()
	if !ok {
		target = -1
	}
	return search{r.turn, newTrack(r), e, r.Running(), len(r.Racers), target}.best()
}

// duel returns the race as a position of the solved game, if what is left of it
// is one. Speed may differ, since it only breaks ties.
func (r racer) duel() (duel.Position, bool) {
	if !r.headToHead() || r.Length < duel.Length || r.Difficulty > duel.MaxDifficulty {
		return duel.Position{}, false
	}
	start := r.Length - duel.Length
	own, rival := r.Racers[r.me], r.Racers[r.rivals[0]]
	standard := func(x race.Racer) bool {
		return x.Position < r.Length && x.Pool <= duel.FullPool && x.Rating >= 2*fury.MaxPush &&
			!x.Hurt && !x.Attacked && x.Setbacks == 0
	}
	return duel.Position{
		Own:        duel.Car{Space: own.Position - start, Pool: own.Pool},
		Rival:      duel.Car{Space: rival.Position - start, Pool: rival.Pool},
		Difficulty: r.Difficulty,
	}, standard(own) && standard(rival) && own.Maneuver == rival.Maneuver
}

// A track is a race as an ace searches it.
type track struct {
	racer
	// closing is set once the finish is near enough for the solution to judge by.
	closing bool
	// ahead is the mean of the features between the ace and the finish.
	ahead float64
}

func newTrack(r racer) *track {
	own := r.Racers[r.me].Position
	return &track{
		racer:   r,
		closing: r.Length-max(own, own-r.lead()) <= duel.Length,
		ahead:   float64(r.features(own+1, r.Length-1)) / float64(max(r.Length-1-own, 1)),
	}
}

func (t *track) guess(i int) race.Order { return newRacer(Steady, t.State, i, nil, t.rng).byRule() }

func (t *track) work() int { return 2 + len(t.Racers) }

// mainRivals is how many of the best-placed rivals an ace measures itself against.
const mainRivals = 4

func (t *track) try(orders []race.Order, roll dice.Roller) trial {
	r := race.Resolve(t.State, orders, roll)
	tried := trial{own: r.Racers[t.me].Roll, bars: t.bars(r)}
	own := r.State.Racers[t.me]
	switch {
	case slices.Contains(r.Winners, t.me):
		tried.chance = certainly(1 / float64(len(r.Winners)))
	case r.Over || own.Out:
		tried.chance = certainly(0)
	default:
		rivals := slices.DeleteFunc(slices.Clone(t.rivals), func(i int) bool { return r.State.Racers[i].Out })
		if len(rivals) > mainRivals {
			strength := func(i int) int { return 3*r.State.Racers[i].Position + r.State.Racers[i].Pool }
			slices.SortFunc(rivals, func(a, b int) int { return cmp.Compare(strength(b), strength(a)) })
			rivals = rivals[:mainRivals]
		}
		racers, difficulty := r.State.Racers, r.State.Difficulty
		tried.chance = func(pool int) float64 {
			own, against := racers[t.me], 0.0
			own.Pool = pool
			for _, i := range rivals {
				against += 1/t.chance(own, racers[i], difficulty) - 1
			}
			return 1 / (1 + against)
		}
	}
	return tried
}

// bars returns the best margin that moves, the best of a Dash, and those of
// anyone in a collision with the ace.
func (t *track) bars(r race.Result) []int {
	bars, own := []int{0, 0}, r.Racers[t.me].Order
	for i := range r.Racers {
		x := &r.Racers[i]
		switch {
		case i == t.me || !x.Ran || x.Order.Move == race.Push:
			continue
		case x.Order.Move == race.Dash:
			bars[1] = max(bars[1], x.Margin)
		default:
			bars[0] = max(bars[0], x.Margin)
		}
		// Margins also part those who finish level.
		if x.Order.Move == race.Ram && x.Order.Target == t.me || own.Move == race.Ram && own.Target == i || x.From+2 >= t.Length {
			bars = append(bars, x.Margin)
		}
	}
	return distinct(bars)
}

// chance estimates how often own would beat rival, were they alone. It is never 0.
func (t *track) chance(own, rival race.Racer, difficulty int) float64 {
	// The feature underfoot is paid for in points, and those ahead count as Difficulty.
	own.Pool, rival.Pool = max(own.Pool-t.Features[own.Position], 0), max(rival.Pool-t.Features[rival.Position], 0)
	level := float64(difficulty) + t.ahead
	mine, theirs := t.rounds(own, level), t.rounds(rival, level)
	byPace := likelihood(0.7 * (theirs - mine) / math.Sqrt(theirs+mine))
	if !t.closing {
		return byPace
	}
	largest := max(own.Pool, rival.Pool, duel.FullPool)
	car := func(x race.Racer) duel.Car {
		toGo := t.Length - x.Position
		if x.Hurt {
			x.Pool = max(x.Pool-(toGo+1)/3, 0)
		}
		return duel.Car{Space: min(max(duel.Length-toGo, 0), duel.Length-1), Pool: x.Pool * duel.FullPool / largest}
	}
	bySolution := (1 + duel.Position{Own: car(own), Rival: car(rival), Difficulty: int(math.Round(level))}.Worth()) / 2
	// Pace keeps an ace trying where the solution sees a race as won or lost.
	return 0.85*bySolution + 0.15*byPace
}

// rounds estimates how long a racer will take to finish: the time at full pace,
// and then what the bare die must cover of the spaces that the pool can't buy.
func (t *track) rounds(x race.Racer, difficulty float64) float64 {
	if x.Hurt {
		difficulty++
	}
	const fullPace = 2.2
	barePace := min(max((7-difficulty)/6, 0.15), 1) * 1.4
	spacesAPoint := min(0.3, 1.9/max(difficulty-1, 1))
	toGo := float64(t.Length - x.Position)
	short := toGo*(1-barePace/fullPace) - spacesAPoint*float64(x.Pool)
	// This is max(short, 0) with the corner rounded off, so that a point always has a price.
	short = (short + math.Sqrt(short*short+0.1*toGo*toGo)) / 2
	return toGo/fullPace + short/barePace
}
