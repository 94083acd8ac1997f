package referee

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

// gather moves into the round's one edited message the calls, saves and attacks
// that need nobody to act, and returns the events that are left to post.
func (t *staged) gather(before *table.Table, outcome *Outcome) (news []journal.Event, _ error) {
	events := t.action.Log.Events
	if t.table.Scene == nil || !t.table.Scene.HasOrders() || t.change.Purge {
		return events, nil
	}
	turn := func(e journal.Event) bool {
		return slices.Contains([]journal.Type{journal.TypeRound, t.table.Scene.Traits().Entry, journal.TypeResult}, e.Header().Type)
	}
	first, last := slices.IndexFunc(events, turn), len(events)
	for first >= 0 && !turn(events[last-1]) {
		last--
	}
	var gathered []journal.Event
	var err error
	switch {
	case first < 0 && t.table.Scene.Underway():
		outcome.Gathered, err = t.addTo(&t.table.Fray, events, true)
	case first >= 0 && events[first].Header().Type != journal.TypeResult && before.Fray.First != 0:
		outcome.Gathered, err = t.addTo(&before.Fray, events[:first], false)
	}
	if first >= 0 && err == nil && t.table.Scene.Underway() {
		gathered, err = t.addTo(&t.table.Fray, events[last:], true)
	}
	return slices.DeleteFunc(slices.Clone(events), func(e journal.Event) bool {
		return slices.Contains(gathered, e) || slices.Contains(outcome.Gathered, e)
	}), err
}

// addTo adds to a fray those of some events that belong there, and returns them.
// If they overfill it, they may begin another.
func (t *staged) addTo(fray *table.Fray, events []journal.Event, mayBegin bool) ([]journal.Event, error) {
	if len(events) == 0 {
		return nil, nil
	}
	public := t.public()
	if events = view.Gatherable(t.lang, public, events); len(events) == 0 {
		return nil, nil
	}
	own := table.Fray{First: events[0].Header().Seq}
	for _, e := range events {
		entry, err := json.Marshal(e)
		if err != nil {
			return nil, err
		}
		own.Entries = append(own.Entries, string(entry))
	}
	longer := table.Fray{First: cmp.Or(fray.First, own.First), Entries: slices.Concat(fray.Entries, own.Entries)}
	switch {
	case view.FrayFits(t.lang, public, longer):
		*fray = longer
	case mayBegin && view.FrayFits(t.lang, public, own):
		*fray = own
	default:
		return nil, nil
	}
	return events, nil
}
