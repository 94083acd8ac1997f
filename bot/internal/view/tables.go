package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
)

const (
	tablesPerPage = 12
	// tableLine is the most that one table takes, so that a page is one message.
	tableLine = 155
)

// Tables lists the viewer's tables, those that wait on them first and then by deadline.
func Tables(tables []table.Seen, pageNumber int) []chat.Message {
	if len(tables) == 0 {
		return Say("You aren't at any table yet. `/help` shows how to start.")
	}
	tables = slices.Clone(tables)
	slices.SortStableFunc(tables, func(a, b table.Seen) int {
		return cmp.Or(urgency(a)-urgency(b), a.Clock.Due.Compare(b.Clock.Due), cmp.Compare(a.Name, b.Name))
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

func waitsOnViewer(s table.Seen) bool {
	return slices.Contains(s.Awaited(), s.User.ID) || (s.Scene.Live() && !s.Scene.Underway() && s.IsGM())
}

func urgency(s table.Seen) int {
	rank := 0
	for _, calmer := range []bool{!waitsOnViewer(s), !s.Scene.Live(), s.Clock.Due.IsZero()} {
		if rank *= 2; calmer {
			rank++
		}
	}
	return rank
}

func tableEntry(s table.Seen) chat.Markup {
	if !s.Scene.Live() {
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
	others := slices.DeleteFunc(slices.Clone(s.Awaited()), func(u chat.UserID) bool { return u == s.User.ID })
	for shown := len(others); ; shown-- {
		name, state := s.Scene.Name, chat.Markup("lobby")
		if shown < len(others) || shown == 0 {
			name = chat.Cut(name, 16)
		}
		if s.Scene.Underway() {
			state = chat.Format("round %d", s.Scene.Round) + awaitedWords(s, others, shown)
		}
		if line := chat.Format("%s %s **%s** · %s%s", bullet, Link(s.Channel), name, state, when); chat.Length(string(line)) <= tableLine || shown == 0 {
			return line
		}
	}
}

func awaitedWords(s table.Seen, others []chat.UserID, shown int) chat.Markup {
	var who []chat.Markup
	if waitsOnViewer(s) {
		who = append(who, "**you**")
	}
	for _, user := range others[:shown] {
		// A mention of someone from another server can show as a bare number.
		if c := s.Cast.Active(user); c != nil {
			who = append(who, chat.Format("%s", chat.Cut(c.Name, 16)))
		} else {
			who = append(who, "the GM")
		}
	}
	if rest := len(others) - shown; rest > 0 {
		who = append(who, chat.Count(rest, "other", "others"))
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
