package race

import (
	"slices"

	"github.com/jehu/jehu/rules/dice"
)

// dash gives the race to the best Dash that succeeded, and crashes every other.
func (r *Result) dash(roll dice.Roller) {
	r.Winners = r.those(func(x RacerResult) bool { return x.Order.Move == Dash && x.Success })
	r.breakTie(ByMargin, r.margin)
	r.breakTie(BySpeed, r.speed)
	for len(r.Winners) > 1 {
		off := RollOff{Racers: r.Winners, Dice: roll.Roll(len(r.Winners), 6)}
		r.RollOffs = append(r.RollOffs, off)
		r.breakTie(ByRollOff, func(i int) int { return off.Dice[slices.Index(off.Racers, i)] })
	}
	for _, i := range r.those(func(x RacerResult) bool { return x.Order.Move == Dash }) {
		switch {
		case !r.Racers[i].Success:
			r.Racers[i].Crash = FailedDash
		case i == r.Winners[0]:
			r.Ending = Dashed
		default:
			r.Racers[i].Crash = BeatenDash
		}
	}
}

// finish ends the race if it can, once everyone has moved.
func (r *Result) finish() {
	running := r.State.Running()
	home := r.those(func(x RacerResult) bool { return x.Crash == "" && x.To >= r.State.Length })
	switch {
	case r.Ending == Dashed:
	case len(home) > 0:
		r.Ending, r.Winners = Finished, home
		r.breakTie(ByDistance, func(i int) int { return r.Racers[i].To })
		r.breakTie(ByMargin, r.margin)
		r.breakTie(BySpeed, r.speed)
		if len(r.Winners) > 1 {
			r.TieBreak = DeadHeat
		}
	case len(running) == 1:
		r.Ending, r.Winners = LastRunning, running
	case len(running) == 0:
		r.Ending = Wipeout
	}
	r.Over = r.Ending != ""
}

func (r *Result) speed(racer int) int { return r.State.Racers[racer].Speed }

// breakTie narrows several would-be winners to those with the best score.
func (r *Result) breakTie(by TieBreak, score func(racer int) int) {
	if len(r.Winners) > 1 {
		r.Winners, r.TieBreak = best(r.Winners, score), by
	}
}

// best returns those of the racers who share the highest score.
func best(racers []int, score func(racer int) int) []int {
	var top []int
	for _, i := range racers {
		switch {
		case top == nil || score(i) > score(top[0]):
			top = []int{i}
		case score(i) == score(top[0]):
			top = append(top, i)
		}
	}
	return top
}
