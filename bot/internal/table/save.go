package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/rules/hardcity"
)

// SaveFor returns a save that the visitor may answer: the one with that id or,
// for 0, the oldest of the named character's, or of anyone's whom they play.
func (v Visitor) SaveFor(ref Ref, id int) (*scene.Save, error) {
	if err := v.CheckUnderway(); err != nil {
		return nil, err
	}
	if id != 0 {
		save := v.Scene.OpenSave(id)
		if save == nil {
			return nil, refusal.Stale.Say("That save has already been settled.")
		}
		_, err := v.Character(Ref{ID: save.Target})
		return save, err
	}
	seats := v.MySeats()
	if ref != (Ref{}) {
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
	case ref != (Ref{}):
		return nil, refusal.Illegal.Say("%s has no open save to answer.", v.Field().Names(seats))
	case v.IsGM() && len(v.Scene.Saves) > 0:
		return nil, refusal.Illegal.Say("You have no open save to answer. To settle a player's, press `Rule`, or roll it with `/adrenaline save character:`.")
	}
	return nil, refusal.Illegal.Say("You have no open save to answer.")
}

func errByWord() error {
	return refusal.Illegal.Say("That save goes by the GM's word, so there is nothing to roll. A GM settles it with `Rule` or `/gm rule`.")
}

// Answer is a save's answer: a spend for a test, Action dice for a check, and
// neither for other dice.
type Answer struct {
	Character     Ref
	Save          int
	Spend, Action *int
}

// Save answers an open save.
func (a *Action) Save(answer Answer) error {
	save, err := a.answering(answer.Character, answer.Save)
	if err != nil {
		return err
	}
	c := a.Cast.Get(save.Target)
	switch terms := scene.DescribeTerms(save.Terms, a.Scene.Seat(c.ID).SaveAbility()); {
	case save.Kind == journal.ByTest && answer.Spend != nil && answer.Action == nil:
		return a.play().SaveByTest(save, *answer.Spend)
	case save.Kind == journal.ByTest:
		return refusal.Illegal.Say("This save is by %s. Answer it with `spend:`, or press `Save`.", terms)
	case save.Kind == journal.ByCheck && answer.Action != nil && answer.Spend == nil:
		return a.throw(throwing{character: c, save: save, reason: save.Hazard, pool: hardcity.Pool{Action: *answer.Action, Danger: save.Danger}})
	case save.Kind == journal.ByCheck:
		return refusal.Illegal.Say("This save is by %s. Answer it with `action:`, or press `Save` to build the pool.", terms)
	case save.Kind == journal.ByWord:
		return errByWord()
	case answer.Action != nil || (answer.Spend != nil && *answer.Spend != 0):
		return refusal.Illegal.Say("This save is a bare %s, with nothing to add. Press `Save`, or send `save 0`.", terms)
	}
	a.play().SaveByDice(save)
	return nil
}

// SaveWith answers the oldest open save with one number: a test's spend, or a
// check's Action dice.
func (a *Action) SaveWith(ref Ref, n int) error {
	if save, err := a.SaveFor(ref, 0); err == nil && save.Kind == journal.ByCheck {
		return a.SaveAndTell(Answer{Character: ref, Action: &n})
	}
	return a.SaveAndTell(Answer{Character: ref, Spend: &n})
}

// SaveAndTell is Save for an answer whose own reply won't show the roll.
func (a *Action) SaveAndTell(answer Answer) error {
	if err := a.Save(answer); err != nil {
		return err
	}
	outcome := chat.Markup("fails the save")
	recap := a.Scene.Recap[len(a.Scene.Recap)-1]
	if recap.Passed {
		outcome = "saves"
	}
	a.tell("**%s** %s. The roll is in <#%s>.", recap.Target, outcome, a.Channel)
	return nil
}

// remindOfSaves tells someone who has just made a save that they have another.
func (a *Action) remindOfSaves() {
	if !a.saved || a.opened {
		return
	}
	if next, err := a.SaveFor(Ref{}, 0); err == nil {
		a.tell("⚠️ **%s** has another save to make. Press `Save`.", a.Cast.Get(next.Target).Name)
	}
}

func (a *Action) answering(ref Ref, id int) (*scene.Save, error) {
	if err := a.checkRound(); err != nil {
		return nil, err
	}
	save, err := a.SaveFor(ref, id)
	if err == nil {
		a.attend(a.Scene.Seat(save.Target))
		a.saved = true
	}
	return save, err
}

// Ruling is a GM's word on a save.
type Ruling string

// The rulings.
const (
	Pass Ruling = "pass"
	Fail Ruling = "fail"
	Veto Ruling = "veto"
)

// Rulable returns the saves that a GM can rule on: a named target's, or all.
// Those that wait for a ruling come first.
func (v Visitor) Rulable(target Ref) ([]*scene.Save, error) {
	if err := cmp.Or(v.CheckGM("rule on a save"), v.CheckUnderway()); err != nil {
		return nil, err
	}
	saves := slices.Clone(v.Scene.Saves)
	if target != (Ref{}) {
		seat, err := v.AnySeat(target)
		if err != nil {
			return nil, err
		}
		saves = v.Scene.SavesOf(seat)
	}
	if len(saves) == 0 {
		return nil, refusal.Illegal.Say("No such save is open. One that was already rolled can be taken back with `/gm undo`.")
	}
	byWord := slices.DeleteFunc(slices.Clone(saves), func(s *scene.Save) bool { return s.Kind != journal.ByWord })
	return append(byWord, slices.DeleteFunc(saves, func(s *scene.Save) bool { return s.Kind == journal.ByWord })...), nil
}

// Rule passes, fails or vetoes a save: the one with that id or, for 0, the
// first that is Rulable, provided that they all have one target.
func (a *Action) Rule(target Ref, id int, ruling Ruling) error {
	saves, err := a.Rulable(target)
	if err := cmp.Or(err, a.checkRound()); err != nil {
		return err
	}
	save := saves[0]
	if id != 0 {
		if save, err = a.SaveFor(Ref{}, id); err != nil {
			return err
		}
	} else if slices.ContainsFunc(saves, func(s *scene.Save) bool { return s.Target != save.Target }) {
		return refusal.Ambiguous.Say("Several people have saves open. Say whose with `target:`, or press `Rule`.")
	}
	switch ruling {
	case Veto:
		a.veto(save)
	case Pass, Fail:
		a.play().Rule(save, ruling == Pass)
	default:
		return refusal.Unknown.Say("A ruling is `pass`, `fail` or `veto`.")
	}
	return nil
}

// veto cancels a call, and pings the player whose double it was.
func (a *Action) veto(save *scene.Save) {
	var caller any = a.Scene.Pools[save.Pool].Name
	var pings []chat.UserID
	for _, seat := range a.Scene.Veto(save) {
		if c := a.Cast.Get(seat.Character); !c.NPC && c.Name == save.Caller && seat.Attended() && c.Owner != a.User.ID {
			caller, pings = journal.Person{ID: c.Owner, Name: c.Name}, []chat.UserID{c.Owner}
		}
	}
	a.Log.Note(journal.TypeVeto, "🛠️ %s vetoes the call on **%s**, and the double goes back to %s.", a.actor(), a.Cast.Get(save.Target).Name, caller).Pings = pings
}
