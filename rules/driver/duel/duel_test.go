package duel

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func positionOf(s race.State) Position {
	own, rival := s.Racers[0], s.Racers[1]
	return Position{Car{own.Position, own.Pool}, Car{rival.Position, rival.Pool}, s.Difficulty}
}

// anyPosition favours the empty pools and low Difficulties where most can happen.
func anyPosition(rng *rand.Rand) Position {
	car := func() Car { return Car{rng.IntN(Length), max(rng.IntN(FullPool+4)-3, 0)} }
	return Position{car(), car(), race.MinDifficulty + rng.IntN(1+rng.IntN(MaxDifficulty-1))}
}

func TestTheGameIsTheStandardRace(t *testing.T) {
	if rating := fury.ReadyMade()[fury.Driving]; rating != FullPool || len(solution) != slots {
		t.Errorf("Driving is %d and the solution has %d bytes, want %d and %d: run go generate", rating, len(solution), FullPool, slots)
	}
}

func TestOptionsAreExactlyTheLegalOrders(t *testing.T) {
	rng := seeded(1)
	for range 300 {
		p := anyPosition(rng)
		var legal []race.Order
		for _, move := range append(p.state().Moves(0), race.NoMove) {
			for n := range FullPool + 2 {
				for _, raise := range []bool{false, true} {
					o := race.Order{Move: move, Spend: n, Raise: raise}
					switch move {
					case race.Ram:
						o.Target = 1
					case race.Push:
						o.Spend, o.Push = 0, n
					}
					if p.state().Check(0, o) == nil {
						legal = append(legal, o)
					}
				}
			}
		}
		options := p.options(nil)
		missing := slices.DeleteFunc(slices.Clone(legal), func(o race.Order) bool {
			return slices.ContainsFunc(options, func(x option) bool { return x.order() == o })
		})
		if len(options) != len(legal) || len(missing) > 0 {
			t.Fatalf("%+v has %d options for %d legal orders, and lacks %+v", p, len(options), len(legal), missing)
		}
	}
}

func TestPayoffsAreThoseOfResolve(t *testing.T) {
	rng := seeded(2)
	// Any slip in where a round leads changes this worth.
	r := round{worth: func(p Position) float64 { return math.Sin(float64(key(p))) }}
	for range 5000 {
		r.set(anyPosition(rng))
		own, rival := rng.IntN(len(r.own)), rng.IntN(len(r.rival))
		orders := []race.Order{r.own[own].order(), r.rival[rival].order()}
		orders[1].Target = 0
		want := 0.0
		for throw := range 72 {
			dice := []int{throw%6 + 1, throw/6%6 + 1, 1 + throw/36, 2 - throw/36}
			result := race.Resolve(r.state(), orders, func(int) (face int) { face, dice = dice[0], dice[1:]; return face })
			switch {
			case !result.Over:
				want += r.worth(positionOf(result.State)) / 72
			case len(result.Winners) == 1:
				want += float64(1-2*result.Winners[0]) / 72
			}
		}
		if got := r.payoff(own, rival); math.Abs(got-want) > 1e-9 {
			t.Fatalf("%+v in %+v pays %v, and %v by race.Resolve", orders, r.Position, got, want)
		}
	}
}

// A change to the rules, the solver or the data breaks this.
func TestEachWorthIsTheValueOfItsRound(t *testing.T) {
	rng := seeded(3)
	var s solver
	r := round{worth: func(p Position) float64 { return haste * p.Worth() }}
	for range 3000 {
		p := anyPosition(rng)
		r.set(p)
		value, own, rival := s.solve(&r, []int{0}, []int{0})
		// Both this worth and those that it rests on are rounded by up to half a step.
		if math.Abs(value-p.Worth()) > 1.2/127 {
			t.Fatalf("%+v is stored as %.4f, and its round is worth %.4f: run go generate", p, p.Worth(), value)
		}
		for j := range r.rival {
			if got := expect(own, func(i int) float64 { return r.payoff(i, j) }); got < value-1e-5 {
				t.Fatalf("in %+v, %+v holds Own to %.5f, below the value %.5f", p, r.rival[j].order(), got, value)
			}
		}
		for i := range r.own {
			if got := expect(rival, func(j int) float64 { return r.payoff(i, j) }); got > value+1e-5 {
				t.Fatalf("in %+v, %+v earns %.5f, above the value %.5f", p, r.own[i].order(), got, value)
			}
		}
	}
}

func expect(m mix, payoff func(option int) float64) (sum float64) {
	for i, option := range m.options {
		if m.chances[i] > tiny {
			sum += m.chances[i] * payoff(option)
		}
	}
	return sum
}

// BenchmarkMemory gives all that the solution can hold in memory, once every
// pair of spaces has been played from. Run it alone, so that it starts with none.
func BenchmarkMemory(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before, rng := heap(), seeded(1)
	for b.Loop() {
		for spaces := range Length * Length {
			Position{Car{spaces / Length, FullPool}, Car{spaces % Length, FullPool}, fury.StandardDifficulty}.Order(rng)
		}
	}
	b.ReportMetric((heap()-before+float64(len(solution)))/1e6, "MB")
}

// BenchmarkFirstOrder includes the work that is done only when a pair of spaces is first met.
func BenchmarkFirstOrder(b *testing.B) {
	rng := seeded(1)
	for b.Loop() {
		known[0][0].once = sync.Once{}
		opening().Order(rng)
	}
}

// opening returns the position in which the standard race begins.
func opening() Position {
	return Position{Car{Pool: FullPool}, Car{Pool: FullPool}, fury.StandardDifficulty}
}
