package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// AskFor returns a request that the visitor has yet to roll, and for which
// character: the one with that id or, for 0, the newest. A GM may name a character
// to roll for, and a player one of their own who were asked.
func (v Visitor) AskFor(id int, character sheet.ID) (*Ask, sheet.Ref, error) {
	var err error
	character = v.CurrentID(character)
	for _, ask := range slices.Backward(v.Asks) {
		if id != 0 && ask.ID != id {
			continue
		}
		mine := slices.DeleteFunc(slices.Clone(ask.Players), func(p Asked) bool { return !v.answers(p, character) })
		if at := slices.IndexFunc(mine, func(p Asked) bool { return p.Character == character }); at >= 0 && character != 0 {
			mine = mine[at : at+1]
		}
		switch at := slices.IndexFunc(mine, func(p Asked) bool { return !p.Rolled }); {
		case at >= 0:
			return ask, sheet.Ref{ID: mine[at].Character}, nil
		case len(mine) > 0:
			err = cmp.Or(err, refusal.Illegal.Say("ask.already"))
		case ask.Anyone:
			return ask, sheet.Ref{}, nil
		default:
			err = cmp.Or(err, refusal.Forbidden.Say("ask.someone_else"))
		}
	}
	return nil, sheet.Ref{}, cmp.Or(err, refusal.Stale.Say("ask.none"))
}

// answers reports whether the visitor rolls for one who was asked: as them, or as
// a GM who names their character.
func (v Visitor) answers(p Asked, character sheet.ID) bool {
	if c := v.Cast.Get(character); c != nil && v.IsGM() && c.Owner != v.User.ID {
		return p.Character == character
	}
	return v.isAsked(p)
}

// isAsked follows a character that has changed hands since the request.
func (v Visitor) isAsked(p Asked) bool {
	if c := v.Cast.Get(p.Character); c != nil {
		return c.Owner == v.User.ID
	}
	return p.User == v.User.ID
}

func (a Requests) markAnswered(id int, character sheet.ID) error {
	ask, ref, err := a.AskFor(id, character)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(ask.Players, func(p Asked) bool { return a.answers(p, character) && p.Character == ref.ID && !p.Rolled })
	if at < 0 {
		at = len(ask.Players)
		ask.Players = append(ask.Players, Asked{User: a.User.ID, Character: character})
	}
	ask.Players[at].Rolled = true
	return nil
}

// BuildAsked opens the builder for a GM's request.
func (a Requests) BuildAsked(id int, character sheet.ID) error {
	ask, ref, err := a.AskFor(id, character)
	if err != nil {
		return err
	}
	builder := noir.Builder{Ask: ask.ID, For: ask.For, Tracker: ask.Tracker, Secret: ask.Secret}
	if threat := a.Cast.Get(ask.Against); threat != nil && !threat.Unmet() {
		builder.Against = threat.ID
	}
	return a.noir().BuildAsked(builder, ref, hardcity.Pool{Action: ask.Action, Danger: ask.Danger})
}

// TestAsked makes the test that a GM asked for.
func (a Requests) TestAsked(id int, character sheet.ID, spend int) error {
	ask, ref, err := a.AskFor(id, character)
	if err != nil {
		return err
	}
	if err := a.markAnswered(ask.ID, ref.ID); err != nil {
		return err
	}
	testing := Testing{Character: ref, Ability: string(ask.Ability), Spend: spend, Difficulty: &ask.Difficulty, For: ask.For, secret: ask.Secret}
	return a.dice.test(testing, ask.Tracker)
}

// Withdraw takes back a request.
func (a Requests) Withdraw(id int) error {
	at := slices.IndexFunc(a.Asks, func(ask *Ask) bool { return ask.ID == id })
	if err := a.CheckGM("deed.ask"); err != nil || at < 0 {
		return cmp.Or(err, refusal.Stale.Say("ask.none"))
	}
	a.Log.Note(journal.TypeNoir, "ask.withdrawn", a.actor(), a.AskWords(a.Asks[at], true), words.Reason(a.Asks[at].For))
	a.Asks = slices.Delete(a.Asks, at, at+1)
	return nil
}

// Nudge pings those who have yet to roll for a request or, for 0, for any.
func (a Requests) Nudge(id int) error {
	if !a.PlaysHere() {
		return refusal.Forbidden.Say("nudge.stranger")
	}
	err := refusal.Illegal.Say("nudge.nobody")
	for _, ask := range a.Asks {
		others := slices.DeleteFunc(a.askedOf(ask), func(p words.Person) bool { return p.ID == a.User.ID })
		switch next := ask.Nudged.Add(nudgeGap); {
		case (id != 0 && ask.ID != id) || len(others) == 0:
		case a.Log.Now.Before(next) && err != nil:
			err = refusal.Limit.Say("nudge.too_soon", nudgeGap, next)
		case !a.Log.Now.Before(next):
			ask.Nudged, err = a.Log.Now.UTC(), nil
			a.reminders.remindOf(ask, others)
		}
	}
	return err
}
