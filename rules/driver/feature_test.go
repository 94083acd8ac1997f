package driver

import (
	"testing"

	"github.com/jehu/jehu/rules/race"
)

// meanSpend returns what racer 0 pays for this round, on average.
func meanSpend(style Style, s race.State) float64 {
	rng, sum := seeded(1), 0
	const rounds = 80
	for range rounds {
		o := Race(style, s, 0, nil, rng)
		sum += o.Spend
		if o.Move == race.Swerve {
			sum += race.SwerveFee
		}
	}
	return float64(sum) / rounds
}

func TestEveryStyleAllowsForFeatures(t *testing.T) {
	for _, style := range Styles() {
		with := func(features map[int]int) float64 {
			s := grid(3, 12)
			s.Features = features
			for i := range s.Racers {
				s.Racers[i].Position = 2
			}
			return meanSpend(style, s)
		}
		plain := with(nil)
		if behind := with(map[int]int{0: 3}); behind != plain && style != Ace {
			t.Errorf("%s spends %.1f with a feature behind it, and %.1f without", style, behind, plain)
		}
		if hard, easy := with(map[int]int{2: 2}), with(map[int]int{2: -2}); hard < easy+1 {
			t.Errorf("%s spends %.1f on a hard space and %.1f on an easy one, want a point more", style, hard, easy)
		}
		if ahead := with(map[int]int{7: 3, 8: 3, 9: 3, 10: 3}); ahead > plain-0.5 {
			t.Errorf("%s spends %.1f before a hard stretch and %.1f on a plain Track, want it to save", style, ahead, plain)
		}
	}
}
