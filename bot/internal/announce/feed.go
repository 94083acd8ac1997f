package announce

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

// gather moves the calls, saves and attacks that need nobody to act into the
// round's feed, which is one message that is edited as the round goes on. It
// returns the events that are left to post, and those of the actor's own round
// that it moved.
func (a Action) gather() (news, gathered []journal.Event, err error) {
	events, s := a.Log.Events, a.Table.Scene
	if len(events) == 0 || s == nil || !s.HasOrders() {
		return events, nil, nil
	}
	// An action can end one round and open the next. Events before the first such
	// turning point belong to the old round's feed, and those after the last to the new one's.
	turns := func(e journal.Event) bool {
		return slices.Contains([]journal.Type{journal.TypeRound, s.Traits().Entry, journal.TypeResult}, e.Header().Type)
	}
	first, last := slices.IndexFunc(events, turns), len(events)
	for first >= 0 && !turns(events[last-1]) {
		last--
	}
	switch {
	case first < 0 && s.Underway():
		gathered, err = a.addTo(&a.Table.Feed, events, true)
	case first >= 0 && events[first].Header().Type != journal.TypeResult && a.Before.Feed.First != 0:
		gathered, err = a.addTo(&a.Before.Feed, events[:first], false)
	}
	var opening []journal.Event
	if first >= 0 && err == nil && s.Underway() {
		opening, err = a.addTo(&a.Table.Feed, events[last:], true)
	}
	news = slices.DeleteFunc(slices.Clone(events), func(e journal.Event) bool {
		return slices.Contains(opening, e) || slices.Contains(gathered, e)
	})
	return news, gathered, err
}

// addTo adds to a feed those of some events that belong there, and returns them.
// If they overfill it, they may begin another.
func (a Action) addTo(feed *table.Feed, events []journal.Event, mayBegin bool) ([]journal.Event, error) {
	public := a.public()
	events = view.Gatherable(a.Lang, public, events)
	if len(events) == 0 {
		return nil, nil
	}
	own := table.Feed{First: events[0].Header().Seq}
	for _, e := range events {
		entry, err := json.Marshal(e)
		if err != nil {
			return nil, err
		}
		own.Entries = append(own.Entries, string(entry))
	}
	longer := table.Feed{First: cmp.Or(feed.First, own.First), Entries: slices.Concat(feed.Entries, own.Entries)}
	switch {
	case view.FeedFits(a.Lang, public, longer):
		*feed = longer
	case mayBegin && view.FeedFits(a.Lang, public, own):
		*feed = own
	default:
		return nil, nil
	}
	return events, nil
}
