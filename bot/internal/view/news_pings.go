package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These tell people, in the news of a call or a crash, what the round now wants of them.

// pingToSave pings whoever must answer some saves. Each target faces count saves like
// theirs, and targets whose terms are the same share a line.
func (n *news) pingToSave(saves []*scene.Save, count int) {
	if len(saves) == 0 || n.quiet {
		return
	}
	var lines []string
	alike := map[string][]*scene.Save{}
	for _, save := range saves {
		line := n.lang.Plain(saveTerms(n.seen, save, count))
		if alike[line] == nil {
			lines = append(lines, line)
		}
		alike[line] = append(alike[line], save)
	}
	for _, line := range lines {
		var waits []scene.Wait
		for _, save := range alike[line] {
			wait := scene.Wait{Seat: n.seen.Scene.Seat(save.Target), Need: scene.NeedSave}
			if save.Kind == journal.ByWord {
				wait.Need = scene.NeedRuling
			}
			waits = append(waits, wait)
		}
		n.address(saveTerms(n.seen, alike[line][0], count), waits...)
	}
	rule := labelled("button.rule", chat.Grey, inRound(n.seen, button.Rule))
	switch id := inRound(n.seen, button.Save); {
	case saves[0].Kind == journal.ByWord:
		n.buttons(rule)
	case !n.saving:
		// One button serves all who are called on in a message, each for their own.
		id.Item, n.saving = saves[0].ID, true
		n.buttons(labelled("button.save", chat.Green, id), rule)
	}
}

// saveTerms says how count saves like this one are made, and what is at stake.
func saveTerms(s table.Seen, save *scene.Save, count int) words.Phrase {
	seat := s.Scene.Seat(save.Target)
	if save.Kind == journal.ByWord {
		return words.Say("news.by_word", stakes(s, seat, save))
	}
	terms, why := save.Terms, words.Phrase{}
	if c := s.Field().Who(seat); save.Kind == journal.ByTest {
		terms.Difficulty += c.Penalty()
		why = words.Aside(hurtPenalty(c))
	}
	return words.Say("news.must_save", count, scene.DescribeTerms(terms, s.Scene.SaveAbility(seat)), why, stakes(s, seat, save))
}

// lastCalls pings one who has crashed, and their passengers, if they are
// out with doubles in hand. The round now waits for them, which an edit of its
// card would tell nobody.
func (n *news) lastCalls(crashed string) {
	for _, w := range n.seen.Waits() {
		if w.Need != scene.NeedAction || w.Seat.Running() || n.quiet {
			continue
		}
		if name, driver := n.seen.Field().Who(w.Seat).Name, n.seen.Cast.Get(w.Seat.With); name == crashed || (driver != nil && driver.Name == crashed) {
			n.address(words.Say("news.last_calls", name, doubles(n.seen.Scene.Doubles(w.Seat))), w)
			n.buttons(labelled("button.call", chat.Red, inRound(n.seen, button.Call)), labelled("button.done", chat.Grey, inRound(n.seen, button.Done)))
		}
	}
}

// address tells those who can end some waits what is wanted of them.
func (n *news) address(what words.Phrase, waits ...scene.Wait) {
	var users []chat.UserID
	for _, w := range waits {
		for _, user := range n.seen.Answerers(w) {
			if !slices.Contains(users, user) {
				users = append(users, user)
			}
		}
	}
	if len(users) > 0 {
		what = words.Say("line.addressed", users, what)
	}
	n.put(follows(what))
	n.pings = append(n.pings, users...)
}

// stakes says what a target does on a failed save.
func stakes(s table.Seen, target *scene.Seat, save *scene.Save) words.Key {
	switch {
	case s.Scene.StakesOf(save) == scene.SetbackStakes && !s.Scene.HasOrders():
		return "stakes.lost_attack"
	case s.Scene.StakesOf(save) == scene.SetbackStakes:
		return "stakes.setback"
	case target.Drives():
		return "stakes.crash"
	}
	return "stakes.thrown"
}
