package view

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
)

// logPage is about how much of the log one reply holds.
const logPage = 1800

func (p *page) entry(e journal.Event) {
	if e.Header().Undone {
		p.put("↩️ *Undone:*")
	}
	p.event(e)
}

// Log shows the newest of some entries, which come newest first, as many as
// make a page. more says that there are earlier ones still.
func Log(channel chat.ChannelID, entries []journal.Event, more bool) []chat.Message {
	var shown []journal.Event
	size, from := 0, int64(0)
	for _, e := range entries {
		var one page
		if t := e.Header().Type; t != journal.TypeAnchor && t != journal.TypeRound {
			one.entry(e)
			if size += chat.Length(string(one.text)); size > logPage && len(shown) > 0 {
				more = true
				break
			}
			shown = append(shown, e)
		}
		from = e.Header().Seq
	}
	if len(shown) == 0 && !more {
		return Say("Nothing has happened here yet.")
	}
	var p page
	var last time.Time
	for _, e := range slices.Backward(shown) {
		if at := e.Header().At; at.Sub(last) >= time.Hour {
			p.gap()
			p.line("-# <t:%d:f>", at.Unix())
			last = at
		}
		p.entry(e)
		if _, long := e.(*journal.Reveal); long {
			p.gap()
		}
	}
	if more {
		p.put("-# There is more before this.")
		p.buttons(key("Earlier", chat.Grey, button.ID{Verb: button.Log, Table: channel, N: int(from)}))
	}
	return p.messages()
}

// Markdown is the readable half of an export.
type Markdown struct{ day string }

// Front gives the table's characters and scene.
func (*Markdown) Front(s table.Seen) string {
	var p page
	p.line("# %s", cmp.Or(s.Name, "Table"))
	for _, c := range s.Cast {
		p.gap()
		p.sheet(s.Sheet(c))
	}
	if s.Scene.Live() {
		p.gap()
		p.line("## %s, round %d", s.Scene.Name, s.Scene.Round)
		p.put(s.Scene.Describe())
		if s.Scene.Underway() && s.Scene.Kind != scene.Combat {
			p.standing(s)
		}
	}
	p.gap()
	p.list("Scene tags:", s.Tags)
	for _, t := range s.Trackers {
		p.put(t.Words())
	}
	p.gap()
	p.put("# Log")
	return p.markdown()
}

// Entry gives the next entry of the log.
func (m *Markdown) Entry(e journal.Event) string {
	var p page
	if day := e.Header().At.UTC().Format(time.DateOnly); day != m.day {
		m.day = day
		p.line("*%s*\n", chat.Markup(day))
	}
	p.entry(e)
	if reveal, ok := e.(*journal.Reveal); ok {
		p.track(revealedLanes(reveal), reveal.Length)
	}
	return p.markdown()
}

// markdown turns Discord's markdown into the common kind, in which there is no
// small print, and a line ends only after two spaces or, in a quote, a blank line.
func (p *page) markdown() string {
	var b strings.Builder
	for line := range strings.Lines(chat.Finish(string(p.text))) {
		line = strings.TrimSuffix(strings.TrimPrefix(line, "-# "), "\n")
		switch b.WriteString(line); {
		case strings.HasPrefix(line, ">"):
			b.WriteString("\n")
		case line != "" && line != "```" && line[0] != '#':
			b.WriteString("  ")
		}
		b.WriteString("\n")
	}
	return b.String() + "\n"
}
