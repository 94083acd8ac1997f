package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/race"
)

// With several runners, each is a chase of its own with those who follow it, and
// all share the round and the Difficulty.

// scattered reports whether the chase has, or has had, several runners.
func (s *Scene) scattered() bool {
	return len(s.Runners()) > 1 || s.first(func(o *Seat) bool { return o.Out == Escaped || o.Out == Caught }) != nil
}

func (s *Scene) fleeing() []*Seat {
	return s.Where(func(o *Seat) bool { return o.Role == Runner && o.Running() })
}

// quarry returns the runner whose chase a driver is in.
func (s *Scene) quarry(seat *Seat) *Seat {
	if seat.Role == Runner {
		return seat
	}
	if runner := s.Seat(seat.Follows); runner != nil && runner.Role == Runner {
		return runner
	}
	return s.Runner()
}

func (s *Scene) followers(runner *Seat) []*Seat {
	return s.Where(func(o *Seat) bool { return o.Role == Driver && o.Running() && o.Follows == runner.Character })
}

// pickRunner sends a pursuer who follows nobody after the runner who has the
// fewest, and reports whether it did.
func (s *Scene) pickRunner(seat *Seat) bool {
	fleeing := s.fleeing()
	if !s.scattered() {
		seat.Follows = 0
	}
	if !s.scattered() || len(fleeing) == 0 || slices.Contains(fleeing, s.Seat(seat.Follows)) {
		return false
	}
	seat.Follows = slices.MinFunc(fleeing, func(a, b *Seat) int { return len(s.followers(a)) - len(s.followers(b)) }).Character
	return true
}

// Tidy turns pursuers whose runner is out on another, and lets go a runner whom nobody follows.
func (ChaseMode) Tidy(p Play) {
	if !p.scattered() {
		return
	}
	for _, seat := range p.Where(func(o *Seat) bool { return o.Role == Driver && o.Running() }) {
		if had := seat.Follows != 0; p.pickRunner(seat) && had {
			seat.Position = max(seat.Position, p.Lead)
			p.Log.Note(journal.TypeScene, "chase.switches", p.Who(seat).Name, p.Cast.Get(seat.Follows).Name, seat.Position)
		}
	}
	for _, runner := range p.fleeing() {
		if len(p.followers(runner)) == 0 {
			p.putAllOut(runner, Escaped)
			p.Log.Note(journal.TypeScene, "chase.unfollowed", p.Who(runner).Name)
		}
	}
}

func (m ChaseMode) resolveEach(r *Resolution, orders []race.Order) {
	// The dice are drawn in joining order, which is how the log lists them.
	drivers, faces := r.road.drivers, map[*Seat][]int{}
	for _, seat := range r.Where((*Seat).Racing) {
		faces[r.quarry(seat)] = append(faces[r.quarry(seat)], r.roll(6))
	}
	runners, results := r.fleeing(), map[*Seat]chase.Result{}
	for _, runner := range runners {
		results[runner] = chase.Resolve(m.state(r.Field, runner), orders, func(int) (face int) {
			face, faces[runner] = faces[runner][0], faces[runner][1:]
			return face
		})
	}
	for i, seat := range drivers {
		var got chase.DriverResult
		if seat.Running() {
			got = results[r.quarry(seat)].Drivers[i]
		}
		r.record(i, got.Roll, got.Crash)
	}
	for _, runner := range runners {
		result := results[runner]
		r.exchange(result)
		racer := r.racers[result.State.Runner]
		racer.Escaped, racer.Caught = result.Over && !result.Ending.Caught(), result.Ending == chase.RunDown
	}
	r.then = func() *journal.Result {
		for _, runner := range runners {
			r.settleRunner(runner, results[runner])
		}
		m.Tidy(r.Play)
		if len(r.fleeing()) > 0 {
			return nil
		}
		return scatteredResult(r.Field)
	}
}

// settleRunner takes out a runner whose chase is over, and the pursuers who go with it.
func (r *Resolution) settleRunner(runner *Seat, result chase.Result) {
	switch {
	case result.Ending == chase.RunDown:
		r.putAllOut(runner, Caught)
		for _, i := range result.Catchers {
			r.putAllOut(r.road.drivers[i], Catcher)
		}
	case result.Over && !result.Ending.Caught():
		for _, seat := range r.followers(runner) {
			r.putAllOut(seat, Dropped)
		}
		r.putAllOut(runner, Escaped)
	}
}

// scatteredResult has those who escaped win or, if nobody did, the pursuers who saw it through.
func scatteredResult(f Field) *journal.Result {
	winners := f.Where(func(s *Seat) bool { return s.Role == Runner && (s.Running() || s.Out == Escaped) })
	if len(winners) == 0 {
		winners = f.Where(func(s *Seat) bool { return s.Role == Driver && (s.Running() || s.Out == Catcher) })
	}
	result := &journal.Result{Ending: journal.Scattered, Winners: f.Names(winners)}
	for _, runner := range f.Runners() {
		if slices.Contains(winners, runner) {
			result.Escaped = append(result.Escaped, f.Who(runner).Name)
		} else {
			result.Caught = append(result.Caught, f.Who(runner).Name)
		}
	}
	return result
}

// pursuits is a Rulebook of each driver's own chase.
type pursuits []chase.State

func (p pursuits) Check(i int, o race.Order) error    { return p[i].Check(i, o) }
func (p pursuits) Fit(i int, o race.Order) race.Order { return p[i].Fit(i, o) }
func (p pursuits) Chance(i int, o race.Order) int     { return p[i].Chance(i, o) }
func (p pursuits) Moves(i int) []race.Move            { return p[i].Moves(i) }
func (p pursuits) Targets(i int) []int                { return p[i].Targets(i) }
func (p pursuits) MaxSpend(i int, move race.Move) int { return p[i].MaxSpend(i, move) }

func (p pursuits) Deadlocked() bool {
	return !slices.ContainsFunc(p, func(s chase.State) bool { return len(s.Running()) > 0 && !s.Deadlocked() })
}
