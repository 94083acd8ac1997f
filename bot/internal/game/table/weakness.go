package table

import (
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/formula"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// WeaknessPenalty is how much harder a save is against one of its maker's weaknesses.
const WeaknessPenalty = 2

// weaknessNamed returns the first of a character's revealed weaknesses that a hazard names.
func (a Mayhem) weaknessNamed(hazard string, target sheet.ID) (notebook.Entry, bool) {
	for _, e := range a.Pages().KnownToAll().Weaknesses(target) {
		if typed.Names(hazard, e.Name) {
			return e, true
		}
	}
	return notebook.Entry{}, false
}

// callOnWeakness is scene.Play.Call, but for a harder save if the hazard names a weakness.
func (a Mayhem) callOnWeakness(caller, target *scene.Seat, hazard string, terms journal.Terms) error {
	weakness, named := a.weaknessNamed(hazard, target.Character)
	if !named {
		return a.play().Call(caller, target, hazard, terms)
	}
	if err := a.play().Call(caller, target, hazard, harder(a.Field().TermsAgainst(target, terms))); err != nil {
		return err
	}
	a.Log.Note(journal.TypeScene, "weakness.struck", a.Field().Who(target).Name, weakness.Name, WeaknessPenalty)
	return nil
}

// harder adds the WeaknessPenalty to a test's Difficulty, a check's Danger dice or other
// dice's target, within their limits. A save on the GM's word is left to the GM.
func harder(terms journal.Terms) journal.Terms {
	switch terms.Kind {
	case journal.ByTest:
		terms.Difficulty = min(terms.Difficulty+WeaknessPenalty, sheet.MaxScore)
	case journal.ByCheck:
		terms.Danger = min(terms.Danger+WeaknessPenalty, scene.MaxDice)
	case journal.ByDice:
		f, _ := formula.ParseSave(terms.DiceWords()) // They were checked when they were set.
		if f.Aim == formula.Under {
			f.Target -= WeaknessPenalty
		} else {
			f.Target += WeaknessPenalty
		}
		if _, err := formula.ParseSave(f.String()); err == nil {
			terms = journal.Terms{Kind: journal.ByDice, Formula: f.String()}
		}
	}
	return terms
}
