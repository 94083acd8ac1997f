// Package duel is the standard two-car race as a solved game: two ready-made
// Furies in cars, on a Track of 10.
//
// The solution is what each position is worth. The orders that earn it are found
// again when they are needed, by solving that one round as a matrix game.
package duel

import (
	"sync"

	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

const (
	// Length is the length of the Track.
	Length = race.StandardLength
	// FullPool is each driver's Driving rating.
	FullPool = 20
)

// A Car is on a space from 0 to Length − 1, with a pool from 0 to FullPool.
type Car struct{ Space, Pool int }

// A Position is a race that is still on, as one of its drivers sees it.
type Position struct {
	Own, Rival Car
	Difficulty int
}

func (p Position) flipped() Position { return Position{p.Rival, p.Own, p.Difficulty} }

// state returns the position as a race in which Own is racer 0.
func (p Position) state() race.State {
	racer := func(c Car) race.Racer { return race.Racer{Position: c.Space, Pool: c.Pool, Rating: FullPool} }
	return race.State{Length: Length, Difficulty: p.Difficulty, Racers: []race.Racer{racer(p.Own), racer(p.Rival)}}
}

// A kind is an order without its numbers.
type kind struct {
	move  race.Move
	raise bool
}

var kinds = [...]kind{
	{race.NoMove, false}, {race.NoMove, true}, {race.Swerve, false}, {race.Swerve, true},
	{race.Ram, false}, {race.Ram, true}, {race.Dash, false}, {race.Dash, true}, {race.Push, false},
}

// An option is a legal order, in the terms that a round is worked out in.
type option struct {
	kind    int // in kinds
	number  int // the spend, or what a Push is rolled against
	left    int // the pool afterwards, for a driver who is still running
	edge    int // what the margin is above the die, if the rival doesn't Raise
	raises  int // 1 for a Raise
	exposed int // 1 if the rival's Raise counts against the roll
}

// order returns the option as an order of racer 0.
func (o option) order() race.Order {
	switch k := kinds[o.kind]; k.move {
	case race.Push:
		return race.Order{Move: race.Push, Push: o.number}
	case race.Ram:
		return race.Order{Spend: o.number, Raise: k.raise, Move: race.Ram, Target: 1}
	default:
		return race.Order{Spend: o.number, Raise: k.raise, Move: k.move}
	}
}

// options appends every order that Own may give.
func (p Position) options(to []option) []option {
	pool, gap := p.Own.Pool, p.Own.Space-p.Rival.Space
	for i, k := range kinds {
		fee, raises, difficulty := 0, 0, p.Difficulty
		if k.raise {
			raises = 1
		}
		switch k.move {
		case race.Swerve:
			fee = race.SwerveFee
		case race.Ram:
			if gap < -1 || gap > 1 {
				continue
			}
		case race.Dash:
			if p.Own.Space < (race.State{Length: Length}).DashLine() {
				continue
			}
			difficulty++
		case race.Push:
			for n := fury.MinPush; pool == 0 && n <= fury.MaxPush; n++ {
				to = append(to, option{kind: i, number: n, left: 2 * n, edge: -n})
			}
			continue
		}
		for spend := 0; spend+fee <= pool; spend++ {
			to = append(to, option{i, spend, pool - spend - fee, spend - difficulty - raises, raises, 1})
		}
	}
	return to
}

// All that a round takes from the dice is who succeeded and whose margin is the
// higher. falls has a pair of margins for each way in which that can fall.
var falls = [...][2]int{{1, 0}, {0, 0}, {0, 1}, {0, -1}, {-1, 0}, {-1, -2}, {-1, -1}, {-2, -1}}

// throws returns on how many of the 36 throws each of falls comes about, given
// what each margin is above its die.
func throws(own, rival int) (counts [len(falls)]uint8) {
	for a := own + 1; a <= own+6; a++ {
		for b := rival + 1; b <= rival+6; b++ {
			rank := min(max(b-a, -1), 1) + 1
			switch {
			case a >= 0 && b >= 0:
				counts[rank]++
			case a >= 0:
				counts[3]++
			case b >= 0:
				counts[4]++
			default:
				counts[5+rank]++
			}
		}
	}
	return counts
}

// Edges run from −lowestEdge, which is further down than any Difficulty that a
// driver could Raise to, up to a whole pool.
const (
	lowestEdge = 32
	edges      = lowestEdge + FullPool
)

var allThrows = sync.OnceValue(func() *[edges][edges][len(falls)]uint8 {
	var all [edges][edges][len(falls)]uint8
	for own := range all {
		for rival := range all {
			all[own][rival] = throws(own-lowestEdge, rival-lowestEdge)
		}
	}
	return &all
})

// An outcome is where a round leaves the cars, or how it ends the race.
type outcome struct {
	over       bool
	score      int8 // if over: 1 for Own's win, −1 for Rival's, and 0 for neither or a roll-off
	own, rival int8 // spaces
	raised     int8 // what the Difficulty gained
}

// outcomes is indexed by Own's kind, Rival's kind and the fall of the dice.
type outcomes [len(kinds)][len(kinds)][len(falls)]outcome

var known [Length][Length]struct {
	once     sync.Once
	outcomes *outcomes
}

// outcomesAt asks race.Resolve what can happen from a pair of spaces, so that
// the rules of movement are written only there.
func outcomesAt(own, rival int) *outcomes {
	k := &known[own][rival]
	k.once.Do(func() {
		k.outcomes = new(outcomes)
		for a := range kinds {
			for b := range kinds {
				for f, margins := range falls {
					k.outcomes[a][b][f] = probe([2]int{own, rival}, [2]kind{kinds[a], kinds[b]}, margins)
				}
			}
		}
	})
	return k.outcomes
}

// probe plays a round with dice loaded to give the margins.
func probe(spaces [2]int, played [2]kind, margins [2]int) outcome {
	s := Position{Car{Space: spaces[0]}, Car{Space: spaces[1]}, fury.StandardDifficulty}.state()
	var orders [2]race.Order
	for i, k := range played {
		orders[i] = race.Order{Move: k.move, Raise: k.raise, Target: 1 - i, Push: fury.MinPush}
		if k.move == race.Swerve {
			s.Racers[i].Pool = race.SwerveFee
		}
	}
	bare, _ := s.Roll(orders[:], func(int) int { return 0 })
	drawn := -1
	r := race.Resolve(s, orders[:], func(int) int {
		drawn++
		if drawn < len(bare) {
			return margins[drawn] - bare[drawn].Margin
		}
		return drawn // a roll-off, which has to end
	})
	o := outcome{over: r.Over, own: int8(r.Racers[0].To), rival: int8(r.Racers[1].To), raised: int8(r.NextDifficulty - s.Difficulty)}
	if len(r.Winners) == 1 && r.RollOffs == nil {
		o.score = int8(1 - 2*r.Winners[0])
	}
	return o
}

// A round is one position's matrix game. Its payoffs are Own's, from −1 to 1.
type round struct {
	Position
	own, rival []option
	worth      func(Position) float64 // of the positions that it can lead to
	outcomes   *outcomes
	throws     *[edges][edges][len(falls)]uint8
}

// set points the round at a position, and reuses its memory.
func (r *round) set(p Position) {
	r.Position, r.own, r.rival = p, p.options(r.own[:0]), p.flipped().options(r.rival[:0])
	r.outcomes, r.throws = outcomesAt(p.Own.Space, p.Rival.Space), allThrows()
}

// payoff returns what a pair of options is worth, over all throws of the dice.
func (r *round) payoff(own, rival int) float64 {
	a, b := &r.own[own], &r.rival[rival]
	outcomes, sum := &r.outcomes[a.kind][b.kind], 0.0
	for fall, count := range &r.throws[lowestEdge+a.edge-a.exposed*b.raises][lowestEdge+b.edge-b.exposed*a.raises] {
		switch o := &outcomes[fall]; {
		case count == 0:
		case o.over:
			sum += float64(count) * float64(o.score)
		default:
			sum += float64(count) * r.worth(Position{Car{int(o.own), a.left}, Car{int(o.rival), b.left}, r.Difficulty + int(o.raised)})
		}
	}
	return sum / 36
}
