package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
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
func Tables(tables []table.Seen, pageNumber int) []chat.Message {
	if len(tables) == 0 {
		return Say("You aren't at any table yet. `/help` shows how to start.")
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
	var p page
	if len(pages) == 1 {
		p.put("### Your tables")
	} else {
		p.line("### Your tables · page %d of %d", pageNumber+1, len(pages))
	}
	for _, s := range pages[pageNumber] {
		p.put(tableEntry(s))
	}
	var buttons []chat.Button
	if pageNumber > 0 {
		buttons = append(buttons, key("Previous", chat.Grey, button.ID{Verb: button.Tables, N: pageNumber - 1}))
	}
	if pageNumber < len(pages)-1 {
		buttons = append(buttons, key("Next", chat.Grey, button.ID{Verb: button.Tables, N: pageNumber + 1}))
	}
	p.buttons(buttons...)
	return p.messages()
}

// heldUpBy lists whom a table waits for: in a round, to start a lobby, or else to roll.
func heldUpBy(s table.Seen) []chat.UserID {
	switch {
	case s.Scene.Underway():
		return s.Awaited()
	case s.Scene.Live():
		return s.Masters()
	}
	return s.YetToRoll()
}

func waitsOnViewer(s table.Seen) bool { return slices.Contains(heldUpBy(s), s.User.ID) }

func urgency(s table.Seen, known map[chat.GuildID]bool) int {
	rank := 0
	for _, calmer := range []bool{!known[s.Guild], !waitsOnViewer(s), !s.Scene.Live() && len(heldUpBy(s)) == 0, s.Clock.Due.IsZero()} {
		if rank *= 2; calmer {
			rank++
		}
	}
	return rank
}

func tableEntry(s table.Seen) chat.Markup {
	if !s.Scene.Live() && len(heldUpBy(s)) == 0 {
		return chat.Format("▫️ %s · no scene", Link(s.Channel))
	}
	bullet, when := chat.Markup("▫️"), chat.Markup("")
	if waitsOnViewer(s) {
		bullet = "👉"
	}
	switch {
	case s.Clock.Parked != "":
		when = " · I can't post there"
	case s.Clock.Paused != "":
		when = " · paused"
	case !s.Clock.Due.IsZero():
		when = chat.Format(" · ends <t:%d:R>", s.Clock.Due.Unix())
	}
	others := slices.DeleteFunc(slices.Clone(heldUpBy(s)), func(u chat.UserID) bool { return u == s.User.ID })
	for shown := len(others); ; shown-- {
		for _, room := range []int{sheet.MaxName, listedName} {
			line := chat.Format("%s %s %s%s%s", bullet, Link(s.Channel), doing(s, room), awaitedWords(s, others, shown), when)
			if chat.Length(string(line)) <= tableLine || (shown == 0 && room == listedName) {
				return line
			}
		}
	}
}

func doing(s table.Seen, room int) chat.Markup {
	switch {
	case s.Scene.Underway():
		return chat.Format("**%s** · round %d", chat.Cut(s.Scene.Name, room), s.Scene.Round)
	case s.Scene.Live():
		return chat.Format("**%s** · lobby", chat.Cut(s.Scene.Name, room))
	}
	return "· a roll"
}

func awaitedWords(s table.Seen, others []chat.UserID, shown int) chat.Markup {
	var who []chat.Markup
	if waitsOnViewer(s) {
		who = append(who, "**you**")
	}
	for _, user := range others[:shown] {
		// A mention of someone from another server can show as a bare number.
		name := chat.Markup("a player")
		if c := s.Cast.Active(user); c != nil {
			name = chat.Format("%s", chat.Cut(c.Name, listedName))
		} else if slices.Contains(s.Masters(), user) {
			name = "the GM"
		}
		if !slices.Contains(who, name) || name != "the GM" {
			who = append(who, name)
		}
	}
	if rest := len(others) - shown; rest > 0 && len(who) > 0 {
		who = append(who, chat.Count(rest, "other", "others"))
	} else if rest > 0 {
		who = append(who, chat.Count(rest, "player", "players"))
	}
	if len(who) == 0 {
		return ""
	}
	return chat.Format(" · waiting for %s", who)
}

// Setup shows a table's settings.
func Setup(s table.Seen) []chat.Message {
	var p page
	p.put("### This table")
	p.put(cmp.Or(ifAny(s.GMs, "GM: %s."), "It has no lasting GM. Anyone can take that on with `/gm claim`."))
	p.put(s.Describe())
	p.put("-# A GM changes these with the options of `/table settings`.")
	return p.messages()
}
