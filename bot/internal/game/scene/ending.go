package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
)

// Decided reports whether too few are left to play another round. The scene still
// ends only once no call or save is pending.
func (f Field) Decided() bool { return f.Mode().Decided(f) }

// Conclude ends a scene that is Decided, without a roll.
func (p Play) Conclude() { p.finish(p.Mode().Result(p.Field)) }

// Stop ends the scene with no winner.
func (p Play) Stop() { p.finish(&journal.Result{Ending: journal.Stopped}) }

func (p Play) finish(e *journal.Result) {
	for _, save := range slices.Clone(p.Saves) {
		p.removeSave(save)
		if save.Leap != 0 {
			p.Log.NoteSilently(journal.TypeLapse, "save.leap_lapses_at_end", p.Cast.Get(save.Target).Name, p.Kind)
		} else {
			p.Log.NoteSilently(journal.TypeLapse, "save.lapses_at_end", save.Caller, p.Kind)
		}
	}
	e.Scene, e.Kind, e.Rounds = p.Name, string(p.Kind), p.Round
	e.Winners = append([]string{}, e.Winners...) // so that none is stored as [], and not as null
	p.Mode().Complete(p.Field, e)
	p.Log.Add(journal.TypeResult, e)
	p.Phase, p.Idle = Over, false
	p.clearRound()
}

// Standing says how a participant finished. A place of 0 is none.
func (f Field) Standing(seat *Seat, place int) journal.Standing {
	return journal.Standing{Name: f.Who(seat).Name, Place: place, Position: seat.Position, Out: string(seat.Out)}
}
