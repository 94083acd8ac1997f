package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/hardcity"
)

// Saves answers calls and hazards: by a roll, a brace or a ruling.
type Saves struct {
	attendance
	braces map[sheet.ID]brace
	// answered is set once the actor has answered a save.
	answered *bool
	noir     func() noir.Play
}

// SaveFor returns a save that the visitor may answer: the one with that id or,
// for 0, the oldest of the named character's, or of anyone's whom they play.
func (v Visitor) SaveFor(ref sheet.Ref, id int) (*scene.Save, error) {
	if err := v.CheckUnderway(); err != nil {
		return nil, err
	}
	if id != 0 {
		save := v.Scene.OpenSave(id)
		if save == nil {
			return nil, refusal.Stale.Say("save.settled")
		}
		_, err := v.Character(sheet.Ref{ID: save.Target})
		return save, err
	}
	seats := v.MySeats()
	if ref != (sheet.Ref{}) {
		seat, err := v.Seat(ref, anySeat)
		if err != nil {
			return nil, err
		}
		seats = []*scene.Seat{seat}
	}
	var ruled bool
	for _, save := range v.Scene.Saves {
		if slices.Contains(seats, v.Scene.Seat(save.Target)) {
			if save.Kind != journal.ByWord {
				return save, nil
			}
			ruled = true
		}
	}
	switch {
	case ruled:
		return nil, errByWord()
	case ref != (sheet.Ref{}):
		return nil, refusal.Illegal.Say("save.none_of_theirs", v.Field().Names(seats))
	case v.IsGM() && len(v.Scene.Saves) > 0:
		return nil, refusal.Illegal.Say("save.none_gm")
	}
	return nil, refusal.Illegal.Say("save.none")
}

func errByWord() error {
	return refusal.Illegal.Say("save.gms_word")
}

// Answer is a save's answer: a spend for a test, Action dice for a check, and
// neither for other dice.
type Answer struct {
	Character     sheet.Ref
	Save          int
	Spend, Action *int
}

// Save answers an open save.
func (a Saves) Save(answer Answer) error {
	save, err := a.answering(answer.Character, answer.Save)
	if err != nil {
		return err
	}
	c := a.Cast.Get(save.Target)
	switch terms := scene.DescribeTerms(save.Terms, a.Scene.SaveAbility(a.Scene.Seat(c.ID))); {
	case save.Kind == journal.ByTest && answer.Spend != nil && answer.Action == nil:
		return a.play().SaveByTest(save, *answer.Spend)
	case save.Kind == journal.ByTest:
		return refusal.Illegal.Say("save.needs_spend", terms)
	case save.Kind == journal.ByCheck && answer.Action != nil && answer.Spend == nil:
		return a.noir().CheckToSave(c, save.Hazard, hardcity.Pool{Action: *answer.Action, Danger: save.Danger}, func(o hardcity.Outcome) { a.play().SaveByCheck(save, o) })
	case save.Kind == journal.ByCheck:
		return refusal.Illegal.Say("save.needs_action", terms)
	case save.Kind == journal.ByWord:
		return errByWord()
	case answer.Action != nil || (answer.Spend != nil && *answer.Spend != 0):
		return refusal.Illegal.Say("save.bare", terms)
	}
	a.play().SaveByDice(save)
	return nil
}

// SaveWith answers the oldest open save with one number: a test's spend, or a
// check's Action dice.
func (a Saves) SaveWith(ref sheet.Ref, n int) error {
	if save, err := a.SaveFor(ref, 0); err == nil && save.Kind == journal.ByCheck {
		return a.SaveAndTell(Answer{Character: ref, Action: &n})
	}
	return a.SaveAndTell(Answer{Character: ref, Spend: &n})
}

// SaveAndTell is Save for an answer whose own reply won't show the roll.
func (a Saves) SaveAndTell(answer Answer) error {
	if err := a.Save(answer); err != nil {
		return err
	}
	if recap := a.Scene.Recap[len(a.Scene.Recap)-1]; recap.Passed {
		a.tell("save.told_passed", recap.Target, a.Channel)
	} else {
		a.tell("save.told_failed", recap.Target, a.Channel)
	}
	return nil
}

// remindOfSaves tells someone who has just made a save that they have another.
func (a Saves) remindOfSaves() {
	if !*a.answered || a.when.opened {
		return
	}
	if next, err := a.SaveFor(sheet.Ref{}, 0); err == nil {
		a.tell("save.another", a.Cast.Get(next.Target).Name)
	}
}

// answering is SaveFor in an open round, and counts the save's player as present.
func (a Saves) answering(ref sheet.Ref, id int) (*scene.Save, error) {
	if err := a.checkRound(); err != nil {
		return nil, err
	}
	save, err := a.SaveFor(ref, id)
	if err == nil {
		a.attend(a.Scene.Seat(save.Target))
		*a.answered = true
	}
	return save, err
}

// BuildSave opens the builder for a save that is made by a check.
func (a Saves) BuildSave(id int) error {
	save, err := a.SaveFor(sheet.Ref{}, id)
	if err != nil {
		return err
	}
	return a.noir().BuildSave(save)
}

// AlikeSaves returns the open saves of one's target and kind, which one tap answers.
func (o *Open) AlikeSaves(save *scene.Save) []*scene.Save {
	return slices.DeleteFunc(o.Scene.SavesOf(o.Scene.Seat(save.Target)), func(s *scene.Save) bool { return s.Kind != save.Kind })
}

// SaveAll answers a save and those alike, spending as much on each as the pool still has.
func (a Saves) SaveAll(id, spend int) error {
	first, err := a.SaveFor(sheet.Ref{}, id)
	if err != nil {
		return err
	}
	seat := a.Scene.Seat(first.Target)
	for _, save := range a.AlikeSaves(first) {
		if a.Scene.OpenSave(save.ID) == nil {
			continue // it lapsed with a crash
		}
		if err := a.SaveAndTell(Answer{Save: save.ID, Spend: &spend}); err != nil {
			return err
		}
		spend = min(spend, a.Cast.Get(seat.Character).Spendable(a.Scene.SaveAbility(seat)))
	}
	return nil
}
