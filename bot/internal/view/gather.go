package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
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
		n.line("-# %s.", chat.Count(len(run), "open save lapses", "open saves lapse"))
	default:
		run = events[:1]
		n.tell(run[0])
	}
	for _, e := range run {
		if h := e.Header(); h.Type != journal.TypeAnchor && h.Link != "" {
			n.links = append(n.links, h.Link)
		}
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
			n.attack(attacks[0])
		} else {
			n.volley(attacks)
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
		if len(open) > 0 {
			n.summon(open[0], len(open))
		}
	}
}

// summon pings whoever must settle some saves of one kind on one target.
func (n *news) summon(save *scene.Save, count int) {
	seat := n.seen.Scene.Seat(save.Target)
	deed, rule := chat.Markup("save"), key("Rule", chat.Grey, inRound(n.seen, button.Rule))
	if count > 1 {
		deed = chat.Format("make %d saves", count)
	}
	if save.Kind == journal.ByWord {
		n.ask(scene.Wait{Seat: seat, Need: scene.NeedRuling}, chat.Format("the GM's word decides whether they %s.", stakes(n.seen, seat)))
		n.offer(rule)
		return
	}
	faced, why := save.Terms, chat.Markup("")
	if c := n.seen.Field().Who(seat); save.Kind == journal.ByTest {
		faced.Difficulty += c.Penalty()
		why = penalties(&scene.Seat{}, c)
	}
	terms := scene.DescribeTerms(faced, seat.SaveAbility()) + why
	n.ask(scene.Wait{Seat: seat, Need: scene.NeedSave}, chat.Format("%s by %s, or %s.", deed, terms, stakes(n.seen, seat)))
	n.offer(key("Save", chat.Green, inRound(n.seen, button.Save)), rule)
}

// lastCalls pings one who has crashed, and their passengers, if they are
// out with doubles in hand. The round now waits for them, which an edit of its
// card would tell nobody.
func (n *news) lastCalls(crashed string) {
	for _, w := range n.seen.Waits() {
		if w.Need != scene.NeedAction || w.Seat.Running() {
			continue
		}
		if name, driver := n.seen.Field().Who(w.Seat).Name, n.seen.Cast.Get(w.Seat.With); name == crashed || (driver != nil && driver.Name == crashed) {
			n.ask(w, chat.Format("%s still has %s. `Call`, or press `Done`.", name, chat.Count(n.seen.Scene.Doubles(w.Seat), "double", "doubles")))
			n.offer(key("Call", chat.Red, inRound(n.seen, button.Call)), key("Done", chat.Grey, inRound(n.seen, button.Done)))
		}
	}
}

// ask tells those who can end a wait what is wanted of them.
func (n *news) ask(w scene.Wait, what chat.Markup) {
	users := n.seen.Answerers(w)
	n.line("↳ %s%s", ifAny(users, "%s: "), what)
	n.pings = append(n.pings, users...)
}

// stakes says what a target does on a failed save.
func stakes(s table.Seen, target *scene.Seat) chat.Markup {
	switch {
	case s.Scene.Stakes == scene.SetbackStakes:
		return "take a setback"
	case target.Drives():
		return "crash"
	}
	return "get thrown out"
}
