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
const logPage = 1900

// A page of one long entry is cut to logMessages, which hold a full field's
// reveal with every narration. The last one says so.
const (
	logMessages = 10
	logCut      = "-# This entry is too long to show whole. `/table export` has all of it."
)

func (p *page) entry(e journal.Event) {
	if e.Header().Undone {
		p.put("↩️ *Undone:*")
	}
	p.event(e)
}

// Stretch is a run of log entries: newest first, unless it is read Forward.
type Stretch struct {
	Events  []journal.Event
	Forward bool
	// More says that the log goes on past them.
	More bool
}

// onePage cuts the stretch to what one reply holds, oldest first.
func (s Stretch) onePage() (events []journal.Event, more bool) {
	size := 0
	for i, e := range s.Events {
		var one page
		if worthReading(e) {
			one.entry(e)
			one.put(dateline(e))
		}
		length := chat.Length(string(one.text))
		if size > 0 && length > 0 && size+length > logPage {
			s.Events, s.More = s.Events[:i], true
			break
		}
		size += length
	}
	if events = slices.Clone(s.Events); !s.Forward {
		slices.Reverse(events)
	}
	return events, s.More
}

func worthReading(e journal.Event) bool {
	return e.Header().Type != journal.TypeAnchor && e.Header().Type != journal.TypeRound
}

func dateline(e journal.Event) chat.Markup { return chat.Format("-# <t:%d:f>", e.Header().At.Unix()) }

// Log shows the first page of a stretch, with buttons to the pages beside it.
func Log(s table.Seen, stretch Stretch) []chat.Message {
	events, more := stretch.onePage()
	if len(events) == 0 {
		return Say("Nothing has happened here yet.")
	}
	var p page
	var last time.Time
	p.put("### The log")
	for _, e := range events {
		if !worthReading(e) {
			continue
		}
		if at := e.Header().At; at.Sub(last) >= time.Hour {
			p.gap()
			p.put(dateline(e))
			last = at
		}
		p.entry(e)
		if _, long := e.(*journal.Reveal); long {
			p.gap()
		}
	}
	var buttons []chat.Button
	if more || stretch.Forward {
		buttons = append(buttons, key("Earlier", chat.Grey, button.ID{Verb: button.Log, Table: s.Channel, N: int(events[0].Header().Seq)}))
	}
	if newest := events[len(events)-1].Header().Seq; newest < s.Seq {
		buttons = append(buttons, key("Later", chat.Grey, button.ID{Verb: button.Log, Table: s.Channel, N: int(newest), Flag: true}))
	}
	p.buttons(buttons...)
	messages := chat.Compose(chat.Cut(string(p.text), (logMessages+1)*chat.MaxContent), p.rows)
	if len(messages) > logMessages {
		messages = append(messages[:logMessages-1], chat.Message{Content: logCut, Rows: p.rows})
	}
	return messages
}

// Markdown is the readable half of an export.
type Markdown struct{ day string }

// Front gives the table's characters and scene.
func (*Markdown) Front(s table.Seen) string {
	var p page
	p.line("# %s", cmp.Or(s.Name, "Table"))
	if !s.IsGM() {
		p.put("This export wasn't made by a GM, so any notes on NPCs are left out.")
	}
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
