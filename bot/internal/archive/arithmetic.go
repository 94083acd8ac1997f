package archive

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/hardcity"
	"github.com/jehu/jehu/rules/race"
)

// checkArithmetic works out an entry's results from its other keys, and names the
// first that is wrong. It passes over what was withheld from the export's maker.
func checkArithmetic(event journal.Event) error {
	switch e := event.(type) {
	case *journal.Test:
		return checkTrial(e.Trial)
	case *journal.Attack:
		return checkAttack(e)
	case *journal.Push:
		return checkRefresh(e.Refresh, e.Push, e.Die)
	case *journal.Check:
		return checkOutcome(e)
	case *journal.Roll:
		_, outcome, ok := journal.Replay(e.Formula, e.Faces)
		if !ok {
			return errFormula
		}
		return agree("total", e.Total, outcome.Total())
	case *journal.Save:
		return checkSave(e)
	case *journal.Adrenaline:
		return each(e.Pools, func(p journal.Pool) error { return agree("doubles", p.Doubles, len(adrenaline.Doubles(p.Dice))) })
	case *journal.Crash:
		return each(e.Wounds, checkWound)
	case *journal.Reveal:
		return checkReveal(e)
	case *journal.Screened:
		if behind := e.Behind(); behind != nil {
			return checkArithmetic(behind)
		}
	}
	return nil
}

var errFormula = errors.New("its formula can't have rolled its dice")

// agree compares the value under a key with what it should be.
func agree[T comparable](key string, listed, workedOut T) error {
	if listed != workedOut {
		return fmt.Errorf("its %q is %v, but the rest of the entry gives %v", key, listed, workedOut)
	}
	return nil
}

func each[T any](items []T, check func(T) error) error {
	for _, item := range items {
		if err := check(item); err != nil {
			return err
		}
	}
	return nil
}

// countTrue counts the conditions that hold.
func countTrue(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

func checkTrial(t journal.Trial) error {
	if t.Terms == journal.Withheld {
		return nil
	}
	return agree("margin", t.Margin, t.Die+t.Spend-t.Difficulty)
}

func checkAttack(e *journal.Attack) error {
	if err := checkTrial(e.Trial); err != nil {
		return err
	}
	switch {
	case e.Passed() != (e.Wound != nil):
		return errors.New("it must have a wound if its margin is a hit, and only then")
	case e.Wound != nil:
		return checkWound(*e.Wound)
	}
	return nil
}

func checkWound(w journal.Wound) error {
	return agree("damage", w.Damage, max(w.Die+w.Modifier, 0)-w.Armor)
}

// checkRefresh bounds what a Push regains. It may be less, since a rating caps it.
func checkRefresh(refresh, push, die int) error {
	if most := 2 * push * countTrue(die >= push); refresh > most {
		return agree("refresh", refresh, most)
	}
	return nil
}

func checkOutcome(e *journal.Check) error {
	if e.Terms == journal.Withheld {
		return nil
	}
	judged := hardcity.Judge(e.Action, e.Danger)
	return cmp.Or(agree("outcome", e.Outcome, judged.Outcome), agree("boons", e.Boons, judged.Boons))
}

func checkSave(e *journal.Save) error {
	switch {
	case e.Passed && e.Cost != "":
		return errors.New("it passed, but has a cost")
	case e.Trial != nil:
		return cmp.Or(checkTrial(*e.Trial), agree("passed", e.Passed, e.Trial.Passed()))
	case e.Kind == journal.ByDice || e.Faces != nil:
		_, outcome, ok := journal.Replay(e.DiceWords(), e.Faces)
		if !ok {
			return errFormula
		}
		return agree("passed", e.Passed, outcome.Results[0].Passed)
	}
	return nil
}

// The types of the reveals whose movement is worked out.
const (
	raceReveal  journal.Type = "reveal"
	chaseReveal journal.Type = "chase"
)

func checkReveal(e *journal.Reveal) error {
	for _, racer := range e.Racers {
		if err := checkRacer(e, racer); err != nil {
			return fmt.Errorf("racer %d: %w", racer.Number, err)
		}
	}
	if e.Type == raceReveal {
		raises, failedRaises := 0, 0
		for _, racer := range e.Racers {
			raises += countTrue(racer.Raise)
			failedRaises += countTrue(racer.Raise && racer.Margin < 0)
		}
		if err := cmp.Or(agree("raised_difficulty", e.Raised, e.Difficulty+raises), agree("next_difficulty", e.NextDifficulty, e.Raised-failedRaises)); err != nil {
			return err
		}
	}
	return each(e.Wounds, checkWound)
}

func checkRacer(e *journal.Reveal, r journal.Racer) error {
	if err := cmp.Or(agree("margin", r.Margin, r.Die+r.Spend-r.Against), checkRefresh(r.Refresh, r.Push, r.Die)); err != nil {
		return err
	}
	change := r.Step + r.Bonus + r.Rammed
	if r.Doubled {
		change *= 2
	}
	to := max(r.From+change+r.Setback, 0)
	switch e.Type {
	case raceReveal:
		return cmp.Or(checkRacersStep(e, r), agree("to", r.To, to))
	case chaseReveal:
		return agree("to", r.To, min(to, chase.MaxLead))
	}
	return nil
}

// checkRacersStep checks a driver's own Difficulty in a race, and the spaces that their margin earns.
func checkRacersStep(e *journal.Reveal, r journal.Racer) error {
	against := e.Raised + countTrue(r.Hurt, r.Attacked, r.Move == race.Dash)
	for _, feature := range e.Features {
		if feature.Space == r.From {
			against += feature.Change
		}
	}
	if r.Move == race.Push {
		against = r.Push
	}
	advances := func(r journal.Racer) bool { return r.Margin >= 0 && r.Move != race.Dash && r.Move != race.Push }
	best := advances(r)
	for _, other := range e.Racers {
		best = best && (!advances(other) || other.Margin <= r.Margin)
	}
	return cmp.Or(agree("against", r.Against, against), agree("step", r.Step, countTrue(advances(r))), agree("bonus", r.Bonus, countTrue(best)))
}
