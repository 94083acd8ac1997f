package driver

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// A habit gives the same order every round, as far as the rules and its pool allow.
type habit struct {
	order race.Order
	dash  int // from the Dash line, it Dashes with everything if so many faces succeed; never, at 7
	push  int // with an empty pool, it Pushes against this; never, at 0
}

func (h habit) String() string {
	return fmt.Sprintf("spend %d, Raise %t, move %q, Dash on %d faces, Push %d", h.order.Spend, h.order.Raise, h.order.Move, h.dash, h.push)
}

func (h habit) play(s race.State, me int, _ *rand.Rand) race.Order {
	own := s.Racers[me]
	if dash := (race.Order{Move: race.Dash, Spend: own.Pool}); own.Position >= s.DashLine() && s.Chance(me, dash) >= h.dash {
		return dash
	}
	if own.Pool == 0 && h.push > 0 {
		return race.Order{Move: race.Push, Push: h.push}
	}
	h.order.Target = 1 - me
	return s.Fit(me, h.order)
}

func everyHabit() (all []habit) {
	for spend := range fury.ReadyMade()[fury.Driving] + 1 {
		for _, raise := range []bool{false, true} {
			for _, move := range []race.Move{race.NoMove, race.Swerve, race.Ram, race.Dash} {
				for _, dash := range []int{0, 3, 6, 7} {
					for _, push := range []int{0, 2, 3, 4, 5, 6} {
						all = append(all, habit{race.Order{Spend: spend, Raise: raise, Move: move}, dash, push})
					}
				}
			}
		}
	}
	return all
}

// beats returns the percentage of standard two-car races that a habit wins outright.
func (h habit) beats(style Style, races int, rng *rand.Rand) float64 {
	start, wins := grid(2, race.StandardLength), 0
	for range races {
		if r := play(start, []player{npc(style), h.play}, rng); slices.Equal(r.Winners, []int{1}) {
			wins++
		}
	}
	return 100 * float64(wins) / float64(races)
}

// contenders returns the habits that may beat a style half the time. Each stage
// drops those that are three standard errors or more short of it.
func contenders(style Style, rng *rand.Rand) []habit {
	habits := everyHabit()
	for _, stage := range []struct {
		races int
		least float64
	}{{20, 16}, {60, 30}, {400, 42}} {
		habits = slices.DeleteFunc(habits, func(h habit) bool { return h.beats(style, stage.races, rng) < stage.least })
	}
	return habits
}

func TestNoHabitBeatsSteady(t *testing.T) {
	rng, most, best := seeded(1), 0.0, habit{}
	for _, h := range contenders(Steady, rng) {
		if rate := h.beats(Steady, 4000, rng); rate > most {
			most, best = rate, h
		}
	}
	t.Logf("the best of %d habits wins %.1f%%: %v", len(everyHabit()), most, best)
	if most > 50 {
		t.Errorf("steady loses %.1f%% to a habit: %v", most, best)
	}
}

func TestCautiousAndRecklessStayBeatable(t *testing.T) {
	h := habit{race.Order{Spend: 5, Raise: true}, 3, 0}
	for _, style := range []Style{Cautious, Reckless} {
		rate := h.beats(style, 4000, seeded(1))
		t.Logf("%s loses %.0f%% to %v", style, rate, h)
		if rate < 55 {
			t.Errorf("%s loses only %.1f%% to %v", style, rate, h)
		}
	}
}
