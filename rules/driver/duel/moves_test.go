package duel

import (
	"slices"
	"testing"

	"github.com/jehu/jehu/rules/race"
)

// This prints what docs/rivals.md says of the solution's play against itself.
func TestEveryMoveIsSometimesRightAndNoneAlways(t *testing.T) {
	if !*solveAgain {
		t.Skip("takes half a minute: run go generate")
	}
	type use struct {
		name                  string
		is                    func(kind) bool
		legal, played, always float64
	}
	uses := []*use{{name: "Raise", is: func(k kind) bool { return k.raise }}}
	for _, move := range []race.Move{race.Swerve, race.Ram, race.Dash, race.Push} {
		uses = append(uses, &use{name: string(move), is: func(k kind) bool { return k.move == move }})
	}
	const races = 30_000

	var pl planner
	plans, rng := map[Position]mix{}, seeded(3)
	order := func(p Position) race.Order {
		if _, ok := plans[p]; !ok {
			plans[p] = pl.plan(p)
		}
		return p.options(nil)[plans[p].draw(rng)].order()
	}
	var last Position
	rounds := 0.0
	watched := func(p Position) race.Order {
		o, options := order(p), p.options(nil)
		if p == last {
			return o // a stand-off counts as one round
		}
		last = p
		rounds++
		for _, u := range uses {
			if slices.ContainsFunc(options, func(o option) bool { return u.is(kinds[o.kind]) }) {
				u.legal++
			}
			if u.is(kind{o.Move, o.Raise}) {
				u.played++
			}
			if !slices.ContainsFunc(plans[p].played(), func(i int) bool { return !u.is(kinds[options[i].kind]) }) {
				u.always++
			}
		}
		return o
	}
	_, unfinished := duels(races, 100, watched, func(p Position) race.Order { return order(p.flipped()) })

	t.Logf("of %d races, %.0f%% are in a stand-off after 100 rounds", races, 100*unfinished)
	for i, option := range plans[opening()].options {
		if chance := plans[opening()].chances[i]; chance > tiny {
			t.Logf("opens with %+v: %.0f%%", opening().options(nil)[option].order(), 100*chance)
		}
	}
	for _, u := range uses {
		t.Logf("| %s | %.1f%% | %.1f%% | %.1f%% |", u.name, 100*u.legal/rounds, 100*u.played/u.legal, 100*u.always/u.legal)
		if u.played == 0 || u.played == u.legal {
			t.Errorf("%s is played in %.0f of the %.0f rounds that allow it, and the docs say sometimes", u.name, u.played, u.legal)
		}
	}
}
