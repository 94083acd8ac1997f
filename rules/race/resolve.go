package race

import (
	"slices"

	"github.com/jehu/jehu/rules/dice"
)

// Resolve plays one round. The orders are indexed as s.Racers, and are all
// judged against s, before anyone moves; those of racers who are out are
// ignored. It draws one d6 for each running racer and then any roll-offs, and
// leaves crash damage to the caller. It changes none of its arguments.
func Resolve(s State, orders []Order, roll dice.Roller) Result {
	rolls, raised := s.Roll(orders, roll)
	r := Result{
		State: s, Racers: make([]RacerResult, len(rolls)),
		Difficulty: s.Difficulty, Raised: raised, NextDifficulty: raised,
	}
	r.State.Racers = slices.Clone(s.Racers)
	for i, rolled := range rolls {
		r.Racers[i] = RacerResult{Roll: rolled, From: s.Racers[i].Position}
		r.Swerved = r.Swerved || rolled.Order.Move == Swerve
		if rolled.Order.Raise && !rolled.Success {
			r.NextDifficulty--
		}
		if rolled.Order.Move == Push && !rolled.Success {
			r.Racers[i].Crash = FailedPush
		}
	}
	r.dash(roll)
	r.advance()
	r.ram()
	r.apply()
	r.finish()
	return r
}

// those returns the racers of this round whose result passes the test.
func (r *Result) those(test func(RacerResult) bool) []int {
	var racers []int
	for i, racer := range r.Racers {
		if racer.Ran && test(racer) {
			racers = append(racers, i)
		}
	}
	return racers
}

func (r *Result) margin(racer int) int { return r.Racers[racer].Margin }

func (r *Result) advance() {
	movers := r.those(func(x RacerResult) bool { return x.Success && x.Order.Move != Dash && x.Order.Move != Push })
	for _, i := range movers {
		r.Racers[i].Step = 1
	}
	for _, i := range best(movers, r.margin) {
		r.Racers[i].Bonus = 1
	}
}

func (r *Result) ram() {
	for _, i := range r.those(func(x RacerResult) bool { return x.Order.Move == Ram }) {
		c := Collision{Rammer: i, Target: r.Racers[i].Order.Target, Loser: -1}
		target := r.Racers[c.Target]
		c.Mutual = target.Order.Move == Ram && target.Order.Target == i
		switch {
		case c.Mutual && c.Target < i:
			continue
		case !target.Rammable():
			c.Missed = true
		case r.margin(i) < target.Margin:
			c.Loser = i
		case r.margin(i) > target.Margin:
			c.Loser = c.Target
		}
		if c.Loser >= 0 {
			loser := &r.Racers[c.Loser]
			loser.Rammed++
			c.Spared = !loser.Success && loser.Order.Defaulted
			c.Crashed = !loser.Success && !c.Spared
			if c.Crashed {
				loser.Crash = Rammed
			}
		}
		r.Collisions = append(r.Collisions, c)
	}
}

// apply moves everyone at once, and turns r.State into the next round's.
func (r *Result) apply() {
	r.State.Difficulty = r.NextDifficulty
	for i := range r.Racers {
		x, racer := &r.Racers[i], &r.State.Racers[i]
		change := x.Step + x.Bonus - x.Rammed
		if r.Swerved {
			change *= 2
		}
		x.Setbacks = min(racer.Setbacks, max(change, 0))
		change -= x.Setbacks
		x.To = max(x.From+change, 0)
		racer.Position, racer.Pool = x.To, x.Pool
		racer.Out = racer.Out || x.Crash != ""
		racer.Attacked, racer.Setbacks = false, 0
	}
}
