package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/words"
)

// gather tells the first of some events, together with those of its type that
// follow it, where they read better as one. It returns how many it told.
func (n *news) gather(events []journal.Event) int {
	first, run := events[0].Header().Type, events
	if end := slices.IndexFunc(events, func(e journal.Event) bool { return e.Header().Type != first }); end >= 0 {
		run = events[:end]
	}
	switch first {
	case journal.TypeAttack:
		n.attacks(run)
	case journal.TypeCall:
		n.calls(run)
	case journal.TypeLapse:
		n.line("news.lapses", len(run))
	default:
		run = events[:1]
		n.tell(run[0])
	}
	return len(run)
}

// byTarget groups events of one type. The last event's target comes last, so
// that whatever it led to follows on.
func byTarget[E journal.Event](events []journal.Event, target func(E) string) (groups [][]E) {
	for _, event := range events {
		e, group := event.(E), []E(nil)
		if at := slices.IndexFunc(groups, func(g []E) bool { return target(g[0]) == target(e) }); at >= 0 {
			group = groups[at]
			groups = slices.Delete(groups, at, at+1)
		}
		groups = append(groups, append(group, e))
	}
	return groups
}

func (n *news) attacks(run []journal.Event) {
	for _, attacks := range byTarget(run, func(e *journal.Attack) string { return e.Target }) {
		if n.gap(); len(run) == 1 {
			n.event(attacks[0])
		} else {
			n.put(volley(attacks))
		}
	}
}

func (n *news) calls(run []journal.Event) {
	for _, calls := range byTarget(run, func(e *journal.Call) string { return e.Target }) {
		n.gap()
		var open []*scene.Save
		for _, call := range calls {
			n.event(call)
			if save := n.seen.Scene.OpenSave(call.ID); save != nil {
				open = append(open, save)
			}
		}
		if len(open) > 0 && !n.quiet {
			n.summon(open[0], len(open))
		}
	}
}

// summon pings whoever must settle some saves of one kind on one target.
func (n *news) summon(save *scene.Save, count int) {
	seat := n.seen.Scene.Seat(save.Target)
	rule := key("button.rule", chat.Grey, inRound(n.seen, button.Rule))
	if save.Kind == journal.ByWord {
		n.ask(scene.Wait{Seat: seat, Need: scene.NeedRuling}, words.Say("news.by_word", stakes(n.seen, seat, save)))
		n.buttons(rule)
		return
	}
	faced, why := save.Terms, words.Phrase{}
	if c := n.seen.Field().Who(seat); save.Kind == journal.ByTest {
		faced.Difficulty += c.Penalty()
		why = penalties(&scene.Seat{}, c)
	}
	n.ask(scene.Wait{Seat: seat, Need: scene.NeedSave}, words.Say("news.must_save", count, scene.DescribeTerms(faced, seat.SaveAbility()), why, stakes(n.seen, seat, save)))
	// One button serves all who are called on in a message, each for their own.
	if id := inRound(n.seen, button.Save); !n.saving {
		id.Item, n.saving = save.ID, true
		n.buttons(key("button.save", chat.Green, id), rule)
	}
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
			n.ask(w, words.Say("news.last_calls", name, words.Say("count.doubles", n.seen.Scene.Doubles(w.Seat))))
			n.buttons(key("button.call", chat.Red, inRound(n.seen, button.Call)), key("button.done", chat.Grey, inRound(n.seen, button.Done)))
		}
	}
}

// ask tells those who can end a wait what is wanted of them.
func (n *news) ask(w scene.Wait, what words.Phrase) {
	users := n.seen.Answerers(w)
	if len(users) > 0 {
		what = words.Say("line.addressed", users, what)
	}
	n.put(follows(what))
	n.pings = append(n.pings, users...)
}

// stakes says what a target does on a failed save.
func stakes(s table.Seen, target *scene.Seat, save *scene.Save) words.Key {
	switch {
	case s.Scene.StakesOf(save) == scene.SetbackStakes:
		return "stakes.setback"
	case target.Drives():
		return "stakes.crash"
	}
	return "stakes.thrown"
}
