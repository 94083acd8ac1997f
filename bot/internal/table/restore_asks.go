package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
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
			return refusal.At(chat.Format("request %d", i+1), err)
		}
	}
	err := refusal.Range("The number of requests", len(s.Asks), 0, maxAsks)
	s.Asks = s.OpenAsks()
	return err
}

func (s *Saved) vetAsk(ask *Ask) (err error) {
	if ask == nil {
		return refusal.Unreadable.Say("It is `null`.")
	}
	for i, p := range ask.Players {
		if !userID.MatchString(string(p.User)) {
			return refusal.Unreadable.Say("`user` is a Discord user's id, not %s.", string(p.User))
		}
		// A deleted character's id may be given out again.
		if s.Cast.Get(p.Character) == nil {
			ask.Players[i].Character = 0
		}
	}
	if ask.For, err = sheet.Text("A reason", ask.For); err != nil {
		return err
	}
	if ask.Ability != "" {
		ask.Action, ask.Danger, ask.Tracker = 0, 0, ""
		ask.Ability, err = typed.Ability(string(ask.Ability))
		return cmp.Or(err, scene.CheckDifficulty(ask.Difficulty))
	}
	ask.Tracker = sheet.Shorten(ask.Tracker, sheet.MaxName)
	return cmp.Or(refusal.Range("The GM's extra Action dice", ask.Action, 0, scene.MaxDice-1), scene.CheckPool(hardcity.Pool{Action: 1, Danger: ask.Danger}))
}

// askAgain posts each restored request with a button that works in this
// channel. It pings nobody: they were pinged when it was made.
func (a *Action) askAgain() {
	for _, ask := range a.Asks {
		ask.ID = a.newID()
		var names []string
		for _, p := range ask.Players {
			if c := a.Cast.Get(p.Character); c != nil && !p.Rolled {
				names = append(names, c.Name)
			} else if !p.Rolled {
				names = append(names, "a player")
			}
		}
		if ask.Anyone {
			names = []string{"anyone"}
		}
		what := chat.Markup("a check")
		if ask.Ability != "" {
			what = chat.Format("a test of **%s** at Difficulty **%d**", ask.Ability, ask.Difficulty)
		} else if ask.Danger > 0 {
			what += chat.Format(" against **%s**", chat.Count(ask.Danger, "Danger die", "Danger dice"))
		}
		a.Log.Note(journal.TypeNoir, "🎲 The GM still asks %s for %s%s.", names, what, because(ask.For)).Ask = ask.ID
	}
}
