package view

import (
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
)

// Gatherable returns the calls, saves, attacks and crashes among some events, unless
// any of the events needs a message of its own: for a ping, or for its buttons.
func Gatherable(l *lang.Language, s table.Seen, events []journal.Event) []journal.Event {
	gatherable := slices.DeleteFunc(slices.Clone(events), func(e journal.Event) bool {
		return !slices.Contains([]journal.Type{journal.TypeCall, journal.TypeSave, journal.TypeAttack, journal.TypeCrash, journal.TypeLapse}, e.Header().Type)
	})
	// A save by a check stays with its dice.
	if len(gatherable) == 0 || len(only[*journal.Check](events)) > 0 {
		return nil
	}
	letters, _ := News(l, s, events, nil)
	if slices.ContainsFunc(letters, func(l chat.Letter) bool { return len(l.Message.Pings)+len(l.Message.Rows) > 0 }) {
		return nil
	}
	return gatherable
}

func feedPage(l *lang.Language, s table.Seen, feed table.Feed) page {
	var events []journal.Event
	for _, entry := range feed.Entries {
		if e, err := journal.DecodeBounded([]byte(entry)); err == nil {
			events = append(events, e)
		}
	}
	p := page{lang: l}
	if s.Scene.Traits().Vehicles {
		p.line("feed.heading", s.Scene.Round)
	} else {
		p.line("on_foot.feed_heading", s.Scene.Round)
	}
	return withEvents(p, s, events)
}

// withEvents adds some events to a page, without saying who must act.
func withEvents(p page, s table.Seen, events []journal.Event) page {
	n := news{page: p, seen: s, quiet: true}
	for len(events) > 0 {
		events = events[n.gather(events):]
	}
	return n.page
}

// Gathered tells the actor what their action added to a feed.
func Gathered(l *lang.Language, s table.Seen, events []journal.Event) []chat.Message {
	p := withEvents(page{lang: l}, s, events)
	return p.messages()
}

// FeedFits reports whether one message holds a feed.
func FeedFits(l *lang.Language, s table.Seen, feed table.Feed) bool {
	p := feedPage(l, s, feed)
	return p.fits()
}

func feedCard(l *lang.Language, s table.Seen) Card {
	key := "fray:" + strconv.FormatInt(s.Feed.First, 10) // cards in channels are stored under this name
	message := func() chat.Message {
		p := feedPage(l, s, s.Feed)
		return p.messages()[0]
	}
	return Card{Key: key, Draw: func() Face { return Face{Key: key, Message: message()} }, Closed: message}
}
