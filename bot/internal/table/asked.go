package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/hardcity"
)

// AskFor returns a request that the visitor has yet to roll, and for which
// character: the one with that id or, for 0, the newest.
func (v Visitor) AskFor(id int) (*Ask, sheet.Ref, error) {
	var err error
	for _, ask := range slices.Backward(v.Asks) {
		if id != 0 && ask.ID != id {
			continue
		}
		mine := slices.DeleteFunc(slices.Clone(ask.Players), func(p Asked) bool { return !v.isAsked(p) })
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

// isAsked follows a character that has changed hands since the request.
func (v Visitor) isAsked(p Asked) bool {
	if c := v.Cast.Get(p.Character); c != nil {
		return c.Owner == v.User.ID
	}
	return p.User == v.User.ID
}

func (a Requests) markAnswered(id int, character sheet.ID) error {
	ask, ref, err := a.AskFor(id)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(ask.Players, func(p Asked) bool { return a.isAsked(p) && p.Character == ref.ID && !p.Rolled })
	if at < 0 {
		at, ask.Players = len(ask.Players), append(ask.Players, Asked{User: a.User.ID, Character: character})
	}
	ask.Players[at].Rolled = true
	return nil
}

// BuildAsked opens the builder for a GM's request.
func (a Requests) BuildAsked(id int) error {
	ask, ref, err := a.AskFor(id)
	if err != nil {
		return err
	}
	return a.Noir().BuildAsked(ask.ID, ref, ask.For, ask.Tracker, hardcity.Pool{Action: ask.Action, Danger: ask.Danger})
}

// TestAsked makes the test that a GM asked for.
func (a Requests) TestAsked(id, spend int) error {
	ask, ref, err := a.AskFor(id)
	if err != nil {
		return err
	}
	if err := a.markAnswered(ask.ID, ref.ID); err != nil {
		return err
	}
	return a.Sheets().Test(Testing{Character: ref, Ability: string(ask.Ability), Spend: spend, Difficulty: &ask.Difficulty, For: ask.For})
}
