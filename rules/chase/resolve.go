package chase

import (
	"math"
	"slices"

	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/race"
)

// Resolve plays one round. The orders are indexed as s.Drivers, and are all
// judged against s; those of drivers who are out are ignored. It draws one d6
// for each running driver, or none if s has already ended, and leaves crash
// damage to the caller. It changes none of its arguments.
func Resolve(s State, orders []race.Order, roll dice.Roller) Result {
	r := Result{
		State: s, Drivers: make([]DriverResult, len(s.Drivers)),
		Difficulty: s.Difficulty, Raised: s.Difficulty, NextDifficulty: s.Difficulty,
	}
	r.State.Drivers = slices.Clone(s.Drivers)
	r.Ending, r.Catchers = s.Ending()
	if r.Ending != "" {
		for i, d := range s.Drivers {
			r.Drivers[i].Pool = d.Pool
		}
		r.Over = true
		return r
	}

	r.roll(orders, roll)
	runner := r.Drivers[s.Runner].Roll
	escaped := runner.Order.Move == race.Dash && runner.Success &&
		!slices.ContainsFunc(s.Pursuers(), func(i int) bool { return compare(runner, r.Drivers[i].Roll) < 0 })
	if runner.Order.Move == race.Dash && !escaped {
		r.FailedEscape, runner.Success = true, false
	}
	r.NextDifficulty = r.Raised
	if runner.Order.Raise && !runner.Success {
		r.NextDifficulty--
	}
	for _, i := range s.Pursuers() {
		r.Exchanges = append(r.Exchanges, r.exchange(runner, i))
	}
	r.apply()

	r.Ending, r.Catchers = r.State.Ending()
	if escaped {
		r.Ending = SuddenEscape
	}
	r.Over = r.Ending != ""
	return r
}

func (r *Result) roll(orders []race.Order, roll dice.Roller) {
	fitted := make([]race.Order, len(orders))
	for i, o := range orders {
		fitted[i] = r.State.Fit(i, o)
	}
	var rolls []race.Roll
	rolls, r.Raised = r.State.level().Roll(fitted, roll)
	for i, rolled := range rolls {
		r.Drivers[i].Roll = rolled
		if rolled.Order.Move == race.Push && !rolled.Success {
			r.Drivers[i].Crash = race.FailedPush
		}
	}
}

// compare returns the change of Lead that two rolls make by themselves.
func compare(runner, pursuer race.Roll) int {
	for _, side := range [...]*race.Roll{&runner, &pursuer} {
		if side.Order.Move == race.Push {
			side.Success, side.Margin = false, math.MinInt
		}
	}
	switch {
	case runner.Success && !pursuer.Success:
		return 2
	case pursuer.Success && !runner.Success:
		return -2
	case runner.Margin >= pursuer.Margin:
		return 1
	}
	return -1
}

// exchange judges one pursuer against the runner's roll as it counts.
func (r *Result) exchange(runner race.Roll, pursuer int) Exchange {
	s, own := r.State, r.Drivers[pursuer].Roll
	e := Exchange{
		Pursuer: pursuer, From: s.Drivers[pursuer].Lead, Base: compare(runner, own),
		Swerved: runner.Order.Move == race.Swerve || own.Order.Move == race.Swerve,
	}
	e.RunnerWon = e.Base > 0
	winner, loser, way := pursuer, s.Runner, -1
	if e.RunnerWon {
		winner, loser, way = s.Runner, pursuer, 1
	}
	if s.Terrain.score(s.Drivers[winner]) > s.Terrain.score(s.Drivers[loser]) {
		e.Edge = way
	}
	e.Collision = r.collide(pursuer, loser)
	if e.Collision != nil && !e.Collision.Missed {
		e.Ram = way
	}
	change := e.Base + e.Edge + e.Ram
	if e.Swerved {
		change *= 2
	}
	e.Setback = s.Drivers[pursuer].Setbacks - s.Drivers[s.Runner].Setbacks
	e.To = min(max(e.From+change+e.Setback, 0), MaxLead)
	e.DroppedOut = e.To == MaxLead
	return e
}

func (t Terrain) score(d Driver) int {
	switch t {
	case Open:
		return d.Speed
	case Cramped:
		return d.Maneuver
	}
	return 0
}

// collide settles any Ram between the runner and a pursuer.
func (r *Result) collide(pursuer, loser int) *race.Collision {
	rams := func(from, to int) bool {
		o := r.Drivers[from].Order
		return o.Move == race.Ram && o.Target == to
	}
	c := race.Collision{Rammer: pursuer, Target: r.State.Runner, Loser: -1}
	if !rams(c.Rammer, c.Target) {
		c.Rammer, c.Target = c.Target, c.Rammer
	}
	if !rams(c.Rammer, c.Target) {
		return nil
	}
	c.Mutual = rams(c.Target, c.Rammer)
	c.Missed = !r.Drivers[c.Target].Rammable()
	if c.Missed {
		return &c
	}
	c.Loser = loser
	if lost := &r.Drivers[loser]; !lost.Success {
		c.Spared, c.Crashed = lost.Order.Defaulted, !lost.Order.Defaulted
		if c.Crashed {
			lost.Crash = race.Rammed
		}
	}
	return &c
}

// apply turns r.State into the next round's.
func (r *Result) apply() {
	r.State.Difficulty = r.NextDifficulty
	for _, e := range r.Exchanges {
		d := &r.State.Drivers[e.Pursuer]
		d.Lead, d.Out = e.To, e.DroppedOut
	}
	for i, x := range r.Drivers {
		d := &r.State.Drivers[i]
		d.Pool, d.Out = x.Pool, d.Out || x.Crash != ""
		d.Attacked, d.Setbacks = false, 0
	}
}
