package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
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
