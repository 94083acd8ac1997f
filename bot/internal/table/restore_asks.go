package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// OpenAsks returns the requests that someone can still roll, as an export has them.
func (g *Game) OpenAsks() (open []*Ask) {
	for _, ask := range g.Asks {
		if ask.Anyone || slices.ContainsFunc(ask.Players, func(p Asked) bool { return !p.Rolled }) {
			// Any number can answer a request to anyone, and a file's lists are bounded.
			kept := *ask
			kept.Players = ask.Players[max(0, len(ask.Players)-sheet.MaxCharacters):]
			open = append(open, &kept)
		}
	}
	return open
}

func (s *Saved) vetAsks() error {
	for i, ask := range s.Asks {
		if err := s.vetAsk(ask); err != nil {
			return refusal.At(words.Say("import.request", i+1), err)
		}
	}
	err := refusal.Range("what.requests", len(s.Asks), 0, maxAsks)
	s.Asks = s.OpenAsks()
	return err
}

func (s *Saved) vetAsk(ask *Ask) (err error) {
	if ask == nil {
		return refusal.Unreadable.Say("import.null")
	}
	for i, p := range ask.Players {
		if !userID.MatchString(string(p.User)) {
			return refusal.Unreadable.Say("import.bad_user", string(p.User))
		}
		// A deleted character's id may be given out again.
		if s.Cast.Get(p.Character) == nil {
			ask.Players[i].Character = 0
		}
	}
	if ask.For, err = sheet.Text("what.reason", ask.For); err != nil {
		return err
	}
	if ask.Secret && ask.Difficulty == 0 && ask.Ability != "" {
		ask.Difficulty = fury.StandardDifficulty // a player's export lacks it
	}
	if s.Cast.Get(ask.Against) == nil {
		ask.Against = 0
	}
	if ask.Ability != "" {
		ask.Action, ask.Danger, ask.Tracker = 0, 0, ""
		ask.Ability, err = typed.Ability(string(ask.Ability))
		return cmp.Or(err, scene.CheckDifficulty(ask.Difficulty))
	}
	ask.Tracker = sheet.Shorten(ask.Tracker, sheet.MaxName)
	return cmp.Or(refusal.Range("what.extra_dice", ask.Action, 0, scene.MaxDice-1), scene.CheckPool(hardcity.Pool{Action: 1, Danger: ask.Danger}))
}

// askAgain posts each restored request with a button that works in this
// channel. It pings nobody: they were pinged when it was made.
func (a Records) askAgain() {
	for _, ask := range a.Asks {
		ask.ID = a.newID()
		var names []words.Phrase
		for _, p := range ask.Players {
			if c := a.Cast.Get(p.Character); c != nil && !p.Rolled {
				names = append(names, words.Text(c.Name))
			} else if !p.Rolled {
				names = append(names, words.Say("name.player"))
			}
		}
		if ask.Anyone {
			names = []words.Phrase{words.Say("ask.anyone")}
		}
		a.Timer().scheduleAsk(ask)
		a.Requests().announce(ask, "ask.still_asks", words.And(names...))
	}
}
