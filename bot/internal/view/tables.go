package view

import (
	"cmp"
	"slices"
	"time"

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
	// listedNeeds is how many kinds of thing a line says that its table waits for.
	listedNeeds = 3
)

// Tables lists the viewer's tables, those that wait on them first and then by
// deadline. Those on servers where they have never acted come last.
func Tables(l *lang.Language, tables []table.Seen, pageNumber int, now time.Time) []chat.Message {
	if len(tables) == 0 {
		return Say(l, "tables.none")
	}
	pages := slices.Collect(slices.Chunk(byUrgency(tables), tablesPerPage))
	pageNumber = min(pageNumber, len(pages)-1)
	p := page{lang: l}
	if len(pages) == 1 {
		p.line("tables.heading")
	} else {
		p.line("tables.page", pageNumber+1, len(pages))
	}
	for _, s := range pages[pageNumber] {
		p.put(tableEntry(l, s, now))
	}
	to := func(number int) button.ID { return button.ID{Verb: button.Tables, N: number} }
	p.buttons(pageTurners(pageNumber, len(pages), to)...)
	return p.messages()
}

// Digest is the daily DM: one message, of the tables that wait on the viewer. It is nil if none does.
func Digest(l *lang.Language, tables []table.Seen, now time.Time) []chat.Message {
	tables = slices.DeleteFunc(byUrgency(tables), func(s table.Seen) bool { return !waitsOnViewer(s) })
	for shown := min(len(tables), tablesPerPage); shown > 0; shown-- {
		p := page{lang: l}
		p.line("digest.heading", len(tables))
		for _, s := range tables[:shown] {
			p.put(tableEntry(l, s, now))
		}
		p.put(words.If(shown < len(tables), "digest.more", len(tables)-shown))
		p.line("digest.how_to_stop")
		if p.fits() {
			return p.messages()
		}
	}
	return nil
}

// byUrgency returns the tables in the order of a list. Of those that are alike
// in urgency, the nearest deadline comes first, and then the longest wait.
func byUrgency(tables []table.Seen) []table.Seen {
	known := map[chat.GuildID]bool{}
	for _, s := range tables {
		known[s.Guild] = known[s.Guild] || s.Familiar
	}
	ranks := map[chat.ChannelID]int{}
	for _, s := range tables {
		ranks[s.Channel] = urgency(s, known)
	}
	waitingSince := func(s table.Seen) time.Time {
		if isOpen(s) {
			return s.LastPlayed
		}
		return time.Time{}
	}
	return slices.SortedStableFunc(slices.Values(tables), func(a, b table.Seen) int {
		if ranks[a.Channel] != ranks[b.Channel] {
			return ranks[a.Channel] - ranks[b.Channel]
		}
		return cmp.Or(dueOf(a).Compare(dueOf(b)), waitingSince(a).Compare(waitingSince(b)), cmp.Compare(a.Name, b.Name))
	})
}

func waitsOnViewer(s table.Seen) bool { return len(s.Waiting().On(s.User.ID)) > 0 }

// isOpen reports whether a table has a scene, or waits on someone.
func isOpen(s table.Seen) bool { return s.Scene.Live() || len(s.Waiting()) > 0 }

// dueOf is the deadline of the table's round or turn, or the zero time.
func dueOf(s table.Seen) time.Time { return cmp.Or(s.Clock.Due, s.TurnDue()) }

// urgency ranks a table, lowest first. Each reason to be calm outweighs all those after it.
func urgency(s table.Seen, known map[chat.GuildID]bool) int {
	rank := 0
	for _, calmer := range []bool{!known[s.Guild], !waitsOnViewer(s), !isOpen(s), dueOf(s).IsZero()} {
		rank *= 2
		if calmer {
			rank++
		}
	}
	return rank
}

// tableEntry is a table's line in a list. To fit, it gives up the scene's full
// name, then the names of those awaited, and then all but one of the needs.
func tableEntry(l *lang.Language, s table.Seen, now time.Time) words.Phrase {
	if !isOpen(s) {
		return words.Dots(words.Say("tables.idle", s.Channel), idleTime(s, now))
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
	case !dueOf(s).IsZero():
		when = words.Say("tables.ends", dueOf(s).Unix())
	}
	others, needs := namesAwaited(s), storyNeeds(s)
	line := func(nameRoom, shownOthers, shownNeeds int) words.Phrase {
		place := words.Sentences(bullet, words.Say("line.plain", s.Channel), sceneWords(s, nameRoom))
		return words.Dots(place, words.Commas(needs[:min(len(needs), shownNeeds)]...), awaitedWords(s, others, shownOthers), when, idleTime(s, now))
	}
	for shown := len(others); shown >= 0; shown-- {
		for _, room := range []int{sheet.MaxName, listedName} {
			if entry := line(room, shown, listedNeeds); chat.Length(string(l.Markup(entry))) <= tableLine {
				return entry
			}
		}
	}
	return line(listedName, 0, 1)
}

// idleTime says, in whole hours or days, how long nobody has played. Under an hour it says nothing.
func idleTime(s table.Seen, now time.Time) words.Phrase {
	const day = 24 * time.Hour
	idle := now.Sub(s.LastPlayed).Truncate(time.Hour)
	if idle >= day {
		idle = idle.Truncate(day)
	}
	return words.If(!s.LastPlayed.IsZero() && idle > 0, "tables.idle_for", idle)
}

func sceneWords(s table.Seen, nameRoom int) words.Phrase {
	switch {
	case s.Scene.Underway():
		return words.Say("tables.round", chat.Cut(s.Scene.Name, nameRoom), s.Scene.Round)
	case s.Scene.Live():
		return words.Say("tables.lobby", chat.Cut(s.Scene.Name, nameRoom))
	}
	return words.Phrase{}
}

// storyNeeds words each kind of thing that the table waits for outside its scene, the viewer's first.
func storyNeeds(s table.Seen) (needs []words.Phrase) {
	waiting := s.Waiting()
	var listed []table.Need
	for _, d := range slices.Concat(waiting.On(s.User.ID), waiting) {
		if !d.Need.OfRound() && d.Need != table.NeedStart && !slices.Contains(listed, d.Need) {
			listed = append(listed, d.Need)
			needs = append(needs, words.Term("need", string(d.Need)))
		}
	}
	return needs
}

// namesAwaited names those whom the table waits on, besides the viewer. The GMs count
// as one. It mentions nobody, since someone from another server can show as a bare number.
func namesAwaited(s table.Seen) (names []words.Phrase) {
	waiting, gmListed := s.Waiting(), false
	for _, user := range waiting.Users() {
		duty := waiting.On(user)[0]
		c := s.Cast.Get(duty.Character)
		playing := c != nil && c.Owner == user && duty.Need != table.NeedConsequence
		switch {
		case user == s.User.ID:
		case playing:
			names = append(names, words.Text(chat.Cut(c.Name, listedName)))
		case !slices.Contains(s.ActingGMs(), user):
			names = append(names, s.NameOf(duty))
		case !gmListed:
			names = append(names, words.Say("name.gm"))
			gmListed = true
		}
	}
	return names
}

// viewerWords names the seat that is awaited too, for someone who has several characters.
func viewerWords(s table.Seen) words.Phrase {
	if c := s.AwaitedAs(s.User.ID); c != nil && len(s.Cast.Of(s.User.ID)) > 1 {
		return words.Say("tables.you_as", chat.Cut(c.Name, listedName))
	}
	return words.Say("tables.you")
}

// awaitedWords says whom the table waits on: the viewer, so many of the others, and a count of the rest.
func awaitedWords(s table.Seen, others []words.Phrase, shown int) words.Phrase {
	var who []words.Phrase
	if waitsOnViewer(s) {
		who = append(who, viewerWords(s))
	}
	who = append(who, others[:shown]...)
	if rest := len(others) - shown; rest > 0 && len(who) > 0 {
		who = append(who, words.Say("count.others", rest))
	} else if rest > 0 {
		who = append(who, words.Say("count.players", rest))
	}
	return words.If(len(who) > 0, "tables.waiting", who)
}
