package chase

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	rules "github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/race"
)

// With several runners, each is a chase of its own with those who follow it, and
// all share the round and the Difficulty.

// severalRunners reports whether the chase has, or has had, several runners.
func severalRunners(s *scene.Scene) bool {
	return len(s.Runners()) > 1 || s.First(func(o *scene.Seat) bool { return o.Out == scene.Escaped || o.Out == scene.Caught }) != nil
}

func fleeing(s *scene.Scene) []*scene.Seat {
	return s.Where(func(o *scene.Seat) bool { return o.Role == scene.Runner && o.Running() })
}

func pursuing(s *scene.Scene) []*scene.Seat {
	return s.Where(func(o *scene.Seat) bool { return o.Role == scene.Driver && o.Running() })
}

// quarry returns the runner whose chase a driver is in.
func quarry(s *scene.Scene, seat *scene.Seat) *scene.Seat {
	if seat.Role == scene.Runner {
		return seat
	}
	if runner := s.Seat(seat.Follows); runner != nil && runner.Role == scene.Runner {
		return runner
	}
	return s.Runner()
}

func followers(s *scene.Scene, runner *scene.Seat) []*scene.Seat {
	return s.Where(func(o *scene.Seat) bool {
		return o.Role == scene.Driver && o.Running() && o.Follows == runner.Character
	})
}

// pickRunner sends a pursuer who follows nobody after the runner who has the
// fewest, and reports whether it did.
func pickRunner(s *scene.Scene, seat *scene.Seat) bool {
	fleeing := fleeing(s)
	if !severalRunners(s) {
		seat.Follows = 0
	}
	if !severalRunners(s) || len(fleeing) == 0 || slices.Contains(fleeing, s.Seat(seat.Follows)) {
		return false
	}
	seat.Follows = slices.MinFunc(fleeing, func(a, b *scene.Seat) int { return len(followers(s, a)) - len(followers(s, b)) }).Character
	return true
}

// linedUp returns a copy of a lobby, with each pursuer after the runner whom they would start after.
func linedUp(lobby *scene.Scene) *scene.Scene {
	s := lobby.Clone()
	for _, seat := range s.Seats {
		Mode{}.LineUp(s, seat)
	}
	return s
}

// unfollowed returns those of several runners whom nobody follows.
func unfollowed(s *scene.Scene) []*scene.Seat {
	return slices.DeleteFunc(fleeing(s), func(runner *scene.Seat) bool { return !severalRunners(s) || len(followers(s, runner)) > 0 })
}

// drawPursuers finds pursuers for a runner who comes in late, or is put back, and would
// otherwise escape at once. They are those who first set out after that runner, or else
// any one. No other runner loses their last.
func drawPursuers(p scene.Play, runner *scene.Seat) error {
	pursuers := pursuing(p.Scene)
	for _, seat := range pursuers {
		seat.Follows = quarry(p.Scene, seat).Character // A lone runner's pursuers name nobody.
	}
	spare := func(seat *scene.Seat) bool {
		return seat.Follows != runner.Character && len(followers(p.Scene, quarry(p.Scene, seat))) > 1
	}
	for _, seat := range pursuers {
		if seat.FirstFollows == runner.Character && spare(seat) {
			turnAfter(p, seat, runner)
		}
	}
	if len(followers(p.Scene, runner)) > 0 {
		return nil
	}
	for _, seat := range slices.Backward(pursuers) {
		if spare(seat) {
			turnAfter(p, seat, runner)
			return nil
		}
	}
	return refusal.Illegal.Say("chase.no_spare_pursuer", p.Who(runner).Name)
}

// turnAfter has a pursuer follow another runner, from no nearer than the starting Lead.
func turnAfter(p scene.Play, seat, runner *scene.Seat) {
	seat.Follows, seat.Position = runner.Character, max(seat.Position, p.Lead)
	p.Log.Note(journal.TypeScene, "chase.switches", p.Who(seat).Name, p.Who(runner).Name, seat.Position)
}

// Tidy turns pursuers whose runner is out on another, and lets go a runner whom nobody follows.
func (Mode) Tidy(p scene.Play) {
	if !severalRunners(p.Scene) {
		return
	}
	for _, seat := range pursuing(p.Scene) {
		had := seat.Follows != 0
		picked := pickRunner(p.Scene, seat)
		if picked && had {
			turnAfter(p, seat, p.Seat(seat.Follows))
		}
	}
	for _, runner := range unfollowed(p.Scene) {
		p.PutAllOut(runner, scene.Escaped)
		p.Log.Note(journal.TypeScene, "chase.unfollowed", p.Who(runner).Name)
	}
}

func (m Mode) resolveEach(r *scene.Resolution, orders []race.Order) {
	// The dice are drawn in joining order, which is how the log lists them.
	drivers, faces := r.Drivers(), map[*scene.Seat][]int{}
	for _, seat := range r.Where((*scene.Seat).Racing) {
		faces[quarry(r.Scene, seat)] = append(faces[quarry(r.Scene, seat)], r.Roll(6))
	}
	runners, results := fleeing(r.Scene), map[*scene.Seat]rules.Result{}
	for _, runner := range runners {
		results[runner] = rules.Resolve(m.state(r.Field, runner), orders, func(int) (face int) {
			face, faces[runner] = faces[runner][0], faces[runner][1:]
			return face
		})
	}
	for i, seat := range drivers {
		var got rules.DriverResult
		if seat.Running() {
			got = results[quarry(r.Scene, seat)].Drivers[i]
		}
		r.Record(i, got.Roll, got.Crash)
	}
	for _, runner := range runners {
		result := results[runner]
		recordExchanges(r, result)
		racer := r.Moves[result.State.Runner]
		racer.Escaped, racer.Caught = result.Over && !result.Ending.Caught(), result.Ending == rules.RunDown
	}
	r.Then = func() *journal.Result {
		for _, runner := range runners {
			takeOutFinished(r, runner, results[runner])
		}
		r.Mode().Tidy(r.Play)
		if len(fleeing(r.Scene)) > 0 {
			return nil
		}
		return scatteredResult(r.Field)
	}
}

// takeOutFinished takes out a runner whose chase is over, and the pursuers who go with it.
func takeOutFinished(r *scene.Resolution, runner *scene.Seat, result rules.Result) {
	switch {
	case result.Ending == rules.RunDown:
		r.PutAllOut(runner, scene.Caught)
		for _, i := range result.Catchers {
			r.PutAllOut(r.Drivers()[i], scene.Catcher)
		}
	case result.Over && !result.Ending.Caught():
		for _, seat := range followers(r.Scene, runner) {
			r.PutAllOut(seat, scene.Dropped)
		}
		r.PutAllOut(runner, scene.Escaped)
	}
}

// scatteredResult has those who escaped win or, if nobody did, the pursuers who saw it through.
func scatteredResult(f scene.Field) *journal.Result {
	winners := f.Where(func(s *scene.Seat) bool { return s.Role == scene.Runner && (s.Running() || s.Out == scene.Escaped) })
	if len(winners) == 0 {
		winners = f.Where(func(s *scene.Seat) bool { return s.Role == scene.Driver && (s.Running() || s.Out == scene.Catcher) })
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
type pursuits []rules.State

func (p pursuits) Check(i int, o race.Order) error    { return p[i].Check(i, o) }
func (p pursuits) Fit(i int, o race.Order) race.Order { return p[i].Fit(i, o) }
func (p pursuits) Chance(i int, o race.Order) int     { return p[i].Chance(i, o) }
func (p pursuits) Moves(i int) []race.Move            { return p[i].Moves(i) }
func (p pursuits) Targets(i int) []int                { return p[i].Targets(i) }
func (p pursuits) MaxSpend(i int, move race.Move) int { return p[i].MaxSpend(i, move) }

func (p pursuits) Deadlocked() bool {
	return !slices.ContainsFunc(p, func(s rules.State) bool { return len(s.Running()) > 0 && !s.Deadlocked() })
}
