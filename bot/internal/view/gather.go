package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// gather tells the first of some events, together with those that follow it where
// they read better as one. It returns how many it told.
func (n *news) gather(events []journal.Event) int {
	switch events[0].(type) {
	case *journal.Attack, *journal.Call:
		return n.mayhem(events)
	}
	if lapses := leadingRun(events, journal.TypeLapse); len(lapses) > 0 {
		n.line("news.lapses", len(lapses))
		return len(lapses)
	}
	n.tell(events[0])
	return 1
}

// leadingRun returns the events up to the first that is of none of the types.
func leadingRun(events []journal.Event, types ...journal.Type) []journal.Event {
	if end := slices.IndexFunc(events, func(e journal.Event) bool { return !slices.Contains(types, e.Header().Type) }); end >= 0 {
		return events[:end]
	}
	return events
}

// mayhem tells a run of attacks and the calls that follow it, each by target. Of the calls,
// those that someone must answer come first. It returns how many events it told.
func (n *news) mayhem(events []journal.Event) int {
	shots := leadingRun(events, journal.TypeAttack, journal.TypeCrash)
	calls := leadingRun(events[len(shots):], journal.TypeCall, journal.TypeSave, journal.TypeCrash)
	for _, g := range byTarget(shots) {
		n.gap()
		if len(only[*journal.Attack](shots)) == 1 {
			n.event(g.events[0])
		} else {
			n.put(volley(only[*journal.Attack](g.events)))
		}
		for _, crash := range only[*journal.Crash](g.events) {
			n.tell(crash)
		}
	}
	var settled []group
	for _, g := range byTarget(calls) {
		if len(n.openSaves(g)) > 0 && !n.quiet {
			n.calls(g)
		} else {
			settled = append(settled, g)
		}
	}
	for _, g := range settled {
		n.calls(g)
	}
	return len(shots) + len(calls)
}

// group is the attacks or the calls that are told together, with the saves and crashes that came of them.
type group struct {
	about  callGroup
	events []journal.Event
}

// byTarget groups events. The last event's group comes last, so that whatever it led to follows on.
func byTarget(events []journal.Event) (groups []group) {
	var about callGroup // A crash stays with the event before it, which is its cause.
	ofCall := map[int]callGroup{}
	for _, event := range events {
		switch e := event.(type) {
		case *journal.Attack:
			about = callGroup{target: e.Target}
		case *journal.Call:
			about = callGroupOf(e)
			ofCall[e.ID] = about
		case *journal.Save:
			about = cmp.Or(ofCall[e.ID], callGroup{target: e.Target})
		}
		g := group{about: about}
		if at := slices.IndexFunc(groups, func(other group) bool { return other.about == about }); at >= 0 {
			g = groups[at]
			groups = slices.Delete(groups, at, at+1)
		}
		g.events = append(g.events, event)
		groups = append(groups, g)
	}
	return groups
}

// only returns the events of one type.
func only[E journal.Event](events []journal.Event) (kept []E) {
	for _, event := range events {
		if e, ok := event.(E); ok {
			kept = append(kept, e)
		}
	}
	return kept
}

func (n *news) openSaves(g group) (open []*scene.Save) {
	for _, call := range only[*journal.Call](g.events) {
		if save := n.seen.Scene.OpenSave(call.ID); save != nil {
			open = append(open, save)
		}
	}
	return open
}

// calls tells a group of calls, then who must answer them, and then the saves that have
// been made. A GM's hazard is told once for all its targets.
func (n *news) calls(g group) {
	n.gap()
	calls, open := only[*journal.Call](g.events), n.openSaves(g)
	if g.about.hazard {
		var targets []string
		for _, call := range calls {
			targets = append(targets, call.Target)
		}
		n.line("event.endangered", targets, hazard(g.about.text))
		n.pingToSave(open, 1)
	} else {
		for _, call := range calls {
			n.event(call)
		}
		n.pingToSave(open[:min(len(open), 1)], len(open))
	}
	for _, e := range g.events {
		if e.Header().Type != journal.TypeCall {
			n.tell(e)
		}
	}
}

// callGroup is what the calls that are told together have in common.
type callGroup struct {
	target string
	// hazard marks a GM's, which has a text and any number of targets.
	hazard bool
	text   string
}

func callGroupOf(e *journal.Call) callGroup {
	if isHazard(e) {
		return callGroup{hazard: true, text: e.Hazard}
	}
	return callGroup{target: e.Target}
}

func isHazard(e *journal.Call) bool { return e.Forced && e.Leap == "" }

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
		why = penalties(&scene.Seat{}, c)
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
