package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/race"
)

// Rulings are a GM's hazards and corrections in a scene.
type Rulings struct{ attendance }

// Correction is what a GM puts right.
type Correction struct {
	Character            sheet.Ref
	Position, Difficulty *int
	Crashed              *bool
}

// Set corrects a position, a crash or Difficulty.
func (a Rulings) Set(c Correction) error {
	if err := cmp.Or(a.CheckGM("deed.correct"), a.checkTimely()); err != nil {
		return err
	}
	switch {
	case c.Position == nil && c.Crashed == nil && c.Difficulty == nil:
		return refusal.Unreadable.Say("correct.what")
	case c.Difficulty != nil && !a.Scene.Traits().Takes(scene.DifficultyOption):
		return refusal.Illegal.Say("correct.no_difficulty", a.Scene.Kind)
	case c.Difficulty != nil:
		if err := refusal.Range("what.difficulty", *c.Difficulty, race.MinDifficulty, sheet.MaxScore); err != nil {
			return err
		}
		a.Log.Note(journal.TypeGM, "correct.difficulty", a.actor(), a.Scene.Difficulty, *c.Difficulty)
		a.Scene.Difficulty = *c.Difficulty
	}
	if c.Position == nil && c.Crashed == nil {
		return nil
	}
	if c.Character == (sheet.Ref{}) && a.CharacterOf(a.User.ID) == nil {
		return refusal.Unreadable.Say("correct.whom")
	}
	seat, err := a.AnySeat(c.Character)
	if err != nil {
		return err
	}
	return a.correct(seat, c)
}

func (a Rulings) correct(seat *scene.Seat, c Correction) (err error) {
	name := a.Cast.Get(seat.Character).Name
	switch {
	case c.Crashed == nil:
	case *c.Crashed:
		a.Log.Note(journal.TypeGM, "correct.crashed", a.actor(), name).Crashed = seat.Character
		err = a.play().MarkCrashed(seat)
	default:
		a.Log.Note(journal.TypeGM, "correct.back", a.actor(), name, a.Scene.Kind)
		err = a.play().Reinstate(seat)
	}
	if err != nil || c.Position == nil {
		return err
	}
	a.Log.Note(journal.TypeGM, "correct.position", a.actor(), a.Scene.Traits().Position, name, seat.Position, *c.Position)
	return a.play().Place(seat, *c.Position)
}
