package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/race"
)

// contested reports whether anyone running can still reach another side.
func (f Field) contested() bool {
	return f.first(func(seat *Seat) bool {
		return seat.Running() && slices.ContainsFunc(f.Others(seat), func(o *Seat) bool { return f.Side(o) != f.Side(seat) })
	}) != nil
}

// Decided reports whether too few are left for another roll. The scene still
// ends only once no call or save is pending.
func (f Field) Decided() bool {
	switch f.Kind {
	case Combat:
		return !f.contested()
	case Chase:
		if !f.Runner().Running() {
			return true
		}
	}
	return len(f.Where((*Seat).Racing)) < 2
}

// Conclude ends a scene that is Decided, without a roll.
func (p Play) Conclude() {
	racing := p.Where((*Seat).Racing)
	switch {
	case p.Kind == Chase:
		state := p.chaseState()
		ending, catchers := state.Ending()
		p.finish(p.chaseResult(state, ending, catchers))
	case len(racing) == 0:
		p.finish(&journal.Result{Ending: journal.Ending(race.Wipeout)})
	case p.Kind == Combat:
		p.finish(&journal.Result{Ending: journal.LastSide, Winners: p.Sides()})
	default:
		p.finish(&journal.Result{Ending: journal.Ending(race.LastRunning), Winners: p.Names(racing)})
	}
}

// Stop ends the scene with no winner.
func (p Play) Stop() { p.finish(&journal.Result{Ending: journal.Stopped}) }

func (f Field) chaseResult(state chase.State, ending chase.Ending, catchers []int) *journal.Result {
	result := &journal.Result{Ending: journal.Ending(ending)}
	switch {
	case !ending.Caught():
		result.Winners = f.names([]int{state.Runner})
	case ending == chase.RunDown:
		result.Winners = f.names(catchers)
	default:
		result.Winners = f.names(state.Pursuers())
	}
	if f.Runner().Out == Left {
		result.Ending = journal.GaveUp
	}
	return result
}

func (p Play) finish(e *journal.Result) {
	for _, save := range slices.Clone(p.Saves) {
		p.close(save)
		p.Log.Jot(journal.TypeLapse, "The save that %s called lapses as the %s ends.", save.Caller, p.Kind)
	}
	e.Scene, e.Kind, e.Rounds = p.Name, string(p.Kind), p.Round
	e.Winners, e.Standings = append([]string{}, e.Winners...), p.standings(e.Winners)
	if runner := p.Runner(); runner != nil {
		e.Runner = p.Who(runner).Name
	}
	p.Log.Add(journal.TypeResult, e)
	p.Phase, p.Idle = Over, false
	p.clearRound()
}

func (f Field) standings(winners []string) []journal.Standing {
	standing := func(seat *Seat, place int) journal.Standing {
		return journal.Standing{Name: f.Who(seat).Name, Place: place, Position: seat.Position, Out: string(seat.Out)}
	}
	standings := []journal.Standing{}
	if f.Kind != Race {
		for _, seat := range f.Seats {
			standings = append(standings, standing(seat, 0))
		}
		return standings
	}
	drivers := f.Drivers()
	var first []int
	for _, name := range winners {
		first = append(first, slices.Index(f.Names(drivers), name))
	}
	for _, s := range f.raceState().Standings(first) {
		standings = append(standings, standing(drivers[s.Racer], s.Place))
	}
	return standings
}
