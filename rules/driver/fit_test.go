package driver

import (
	"cmp"
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/jehu/jehu/rules/race"
)

var generations = flag.Int("fit", 0, "improve steady's instincts for so many generations, and print them")

// This is an evolution strategy. Each generation tries variations on the instincts
// against the habits that are doing best, and moves towards those that help.
func TestFitInstincts(t *testing.T) {
	if *generations == 0 {
		t.Skip("takes minutes: run with -v -fit 200")
	}
	type opponent struct {
		habit
		rate float64 // a running mean of how often it wins
	}
	var opponents []*opponent
	for _, h := range everyHabit() {
		if h.order.Spend <= 12 && h.order.Move != race.Dash && h.push <= 3 && h.dash%7 != 0 {
			opponents = append(opponents, &opponent{h, 50})
		}
	}
	in, rng := &steadyInstincts, seeded(1)
	defer func(before instincts) { *in = before }(*in)
	all := []*instinct{&in.extra, &in.coast, &in.raise, &in.swerve, &in.ram, &in.push}
	shift := func(by [][len(reading{})]float64, scale float64) {
		for i := range by {
			for j, x := range by[i] {
				all[i][j] += scale * x
			}
		}
	}
	for generation := range *generations {
		for i, o := range opponents {
			if generation == 0 || i%10 == generation%10 || o.rate > 38 {
				o.rate += (o.beats(Steady, 30, rng) - o.rate) / 4
			}
		}
		slices.SortFunc(opponents, func(a, b *opponent) int { return cmp.Compare(b.rate, a.rate) })
		const variations, spread = 16, 0.2
		step := make([][len(reading{})]float64, len(all))
		for range variations {
			noise, seed := make([][len(reading{})]float64, len(all)), rng.Uint64()
			for i := range noise {
				for j := range noise[i] {
					noise[i][j] = spread * rng.NormFloat64()
				}
			}
			loss := func(sign float64) (sum float64) {
				shift(noise, sign)
				defer shift(noise, -sign)
				rng := seeded(seed)
				for range 12 {
					sum += opponents[min(int(8*rng.ExpFloat64()), len(opponents)-1)].beats(Steady, 40, rng) / 12
				}
				// It must not learn to throw away a race that is easily won.
				return sum + habit{dash: 7}.beats(Steady, 40, rng)/2 + habit{race.Order{Spend: 3}, 7, 0}.beats(Steady, 100, rng)/3
			}
			gain := math.Tanh((loss(-1) - loss(1)) / 10)
			for i := range noise {
				for j, x := range noise[i] {
					step[i][j] += gain * x / variations
				}
			}
		}
		shift(step, 2-1.7*float64(generation)/float64(*generations))
		if generation%20 == 0 {
			t.Logf("generation %d: %.0f%% to %v", generation, opponents[0].beats(Steady, 2000, rng), opponents[0].habit)
		}
	}
	t.Logf("%+.2f", *in)
}
