package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

const (
	tablesPerPage = 12
	// tableLine is the most that one table takes, so that a page is one message.
	tableLine = 160
	// listedName is what a name is cut to when a line is short of room.
	listedName = 16
)

// Tables lists the viewer's tables, those that wait on them first and then by
// deadline. Those on servers where they have never acted come last.
func Tables(l *lang.Language, tables []table.Seen, pageNumber int) []chat.Message {
	if len(tables) == 0 {
		return Say(l, "tables.none")
	}
	known := map[chat.GuildID]bool{}
	for _, s := range tables {
		known[s.Guild] = known[s.Guild] || s.Familiar
	}
	tables = slices.Clone(tables)
	slices.SortStableFunc(tables, func(a, b table.Seen) int {
		return cmp.Or(urgency(a, known)-urgency(b, known), a.Clock.Due.Compare(b.Clock.Due), cmp.Compare(a.Name, b.Name))
	})
	pages := slices.Collect(slices.Chunk(tables, tablesPerPage))
	pageNumber = min(pageNumber, len(pages)-1)
	p := page{lang: l}
	if len(pages) == 1 {
		p.line("tables.heading")
	} else {
		p.line("tables.page", pageNumber+1, len(pages))
	}
	for _, s := range pages[pageNumber] {
		p.put(tableEntry(l, s))
	}
	var buttons []control
	if pageNumber > 0 {
		buttons = append(buttons, labelled("button.previous", chat.Grey, button.ID{Verb: button.Tables, N: pageNumber - 1}))
	}
	if pageNumber < len(pages)-1 {
		buttons = append(buttons, labelled("button.next", chat.Grey, button.ID{Verb: button.Tables, N: pageNumber + 1}))
	}
	p.buttons(buttons...)
	return p.messages()
}

// heldUpBy lists whom a table waits for: in a round, to start a lobby, and to roll.
func heldUpBy(s table.Seen) (users []chat.UserID) {
	switch {
	case s.Scene.Underway():
		users = s.Awaited()
	case s.Scene.Live():
		users = s.ActingGMs()
	}
	return slices.Concat(users, slices.DeleteFunc(s.YetToRoll(), func(u chat.UserID) bool { return slices.Contains(users, u) }))
}

func waitsOnViewer(s table.Seen) bool { return slices.Contains(heldUpBy(s), s.User.ID) }

func urgency(s table.Seen, known map[chat.GuildID]bool) int {
	rank := 0
	for _, calmer := range []bool{!known[s.Guild], !waitsOnViewer(s), !s.Scene.Live() && len(heldUpBy(s)) == 0, s.Clock.Due.IsZero()} {
		rank *= 2
		if calmer {
			rank++
		}
	}
	return rank
}

func tableEntry(l *lang.Language, s table.Seen) words.Phrase {
	if !s.Scene.Live() && len(heldUpBy(s)) == 0 {
		return words.Say("tables.idle", s.Channel)
	}
	bullet, when := words.Literal("▫️"), words.Phrase{}
	if waitsOnViewer(s) {
		bullet = words.Literal("👉")
	}
	switch {
	case s.Clock.Parked != "":
		when = words.Say("tables.parked")
	case s.Clock.Paused != "":
		when = words.Say("tables.paused")
	case !s.Clock.Due.IsZero():
		when = words.Say("tables.ends", s.Clock.Due.Unix())
	}
	others := slices.DeleteFunc(slices.Clone(heldUpBy(s)), func(u chat.UserID) bool { return u == s.User.ID })
	for shown := len(others); ; shown-- {
		for _, room := range []int{sheet.MaxName, listedName} {
			line := words.Dots(words.Say("tables.entry", bullet, s.Channel, doing(s, room)), words.If(s.Scene.Live() && len(s.YetToRoll()) > 0, "tables.roll"), awaitedWords(s, others, shown), when)
			if chat.Length(string(l.Markup(line))) <= tableLine || (shown == 0 && room == listedName) {
				return line
			}
		}
	}
}

func doing(s table.Seen, room int) words.Phrase {
	switch {
	case s.Scene.Underway():
		return words.Say("tables.round", chat.Cut(s.Scene.Name, room), s.Scene.Round)
	case s.Scene.Live():
		return words.Say("tables.lobby", chat.Cut(s.Scene.Name, room))
	}
	return words.Say("tables.roll")
}

// viewerWords names the seat that is awaited too, for someone who has several characters.
func viewerWords(s table.Seen) words.Phrase {
	if c := s.AwaitedAs(s.User.ID); c != nil && len(s.Cast.Of(s.User.ID)) > 1 {
		return words.Say("tables.you_as", chat.Cut(c.Name, listedName))
	}
	return words.Say("tables.you")
}

func awaitedWords(s table.Seen, others []chat.UserID, shown int) words.Phrase {
	var who []words.Phrase
	gmListed := false
	if waitsOnViewer(s) {
		who = append(who, viewerWords(s))
	}
	for _, user := range others[:shown] {
		// A mention of someone from another server can show as a bare number.
		name := words.Say("name.player")
		if c := s.AwaitedAs(user); c != nil {
			name = words.Text(chat.Cut(c.Name, listedName))
		} else if slices.Contains(s.ActingGMs(), user) {
			name, gmListed = words.If(!gmListed, "name.gm"), true
		}
		who = append(who, name)
	}
	if rest := len(others) - shown; rest > 0 && len(who) > 0 {
		who = append(who, words.Say("count.others", rest))
	} else if rest > 0 {
		who = append(who, words.Say("count.players", rest))
	}
	return words.If(len(who) > 0, "tables.waiting", who)
}
