package command

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

func counterCommand() command {
	return command{name: "counter", run: count, options: []option{
		text("name").suggesting(orTyped(knownCounters)), integer("change"), integer("set"), integer("max"),
		character(controlled), boolean("secret"), boolean("remove"),
	}}
}

// count changes a counter. Given only a name, it shows that counter or starts it. Given none, it lists them.
func count(r *request) (chat.Reply, error) {
	change := table.Counting{
		Name: r.text("name"), Character: r.text("character"), Change: r.optional("change"), Set: r.optional("set"), Max: r.optional("max"),
		Secret: r.optionalFlag("secret"), Remove: r.flag("remove"),
	}
	switch {
	case change.Name == "" && change.Changes():
		return chat.Reply{}, refusal.Unreadable.Say("counter.which")
	case change.Name == "":
		return r.show(func(s table.Seen) ([]chat.Message, error) {
			counters, err := countersMeant(r, s)
			return view.Counters(r.lang, s, counters), err
		})
	case !change.Changes():
		seen, err := r.look()
		if err != nil {
			return chat.Reply{}, err
		}
		if c, _ := seen.Pages().FindCounter(change); c.ID != 0 { // Any refusal comes again below.
			return private(view.Counters(r.lang, seen, []notebook.Counter{c})), nil
		}
	}
	return r.announce(func(a *table.Action) error { return a.Notebook().Count(change) })
}

// countersMeant returns the counters of the character that the request names, or else all that are known.
func countersMeant(r *request, s table.Seen) ([]notebook.Counter, error) {
	if !r.has("character") {
		return s.Known().Counters, nil
	}
	c, err := s.Find(r.who())
	if err != nil {
		return nil, err
	}
	return s.Known().CountersOf(c.ID), nil
}

func knownCounters(r *request, s table.Seen) []chat.Choice {
	counters, _ := countersMeant(r, s) // A suggestion can do without.
	return named(distinct(notebook.Names(counters))...)
}
