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
	"github.com/jehu/jehu/bot/internal/view/lang"
	"github.com/jehu/jehu/bot/internal/words"
)

// logPage is about how much of the log one reply holds.
const logPage = 1900

// logMessages is the most that a page of one long entry takes. They hold a full
// field's reveal with every narration.
const logMessages = 10

func (p *page) entry(e journal.Event) {
	if e.Header().Undone {
		p.line("log.undone")
	}
	// The log is plain, and so mentions nobody.
	if note, ok := e.(*journal.Note); ok {
		p.put(words.Text(NoteText(p.lang, note)))
	} else {
		p.event(e)
	}
}

// NoteText is a note's plain wording: in this language, unless all that it has
// is the text that it was first told in.
func NoteText(l *lang.Language, note *journal.Note) string {
	if l.Knows(note.Says) {
		return l.Plain(note.Says)
	}
	return note.Text
}

// Stretch is a run of log entries: newest first, unless it is read Forward.
type Stretch struct {
	Events  []journal.Event
	Forward bool
	// More says that the log goes on past them.
	More bool
}

// onePage cuts the stretch to what one reply holds, oldest first.
func (s Stretch) onePage(l *lang.Language) (events []journal.Event, more bool) {
	size := 0
	for i, e := range s.Events {
		one := page{lang: l}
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
	note, _ := e.(*journal.Note)
	return (note == nil || !note.Blank()) && e.Header().Type != journal.TypeAnchor && e.Header().Type != journal.TypeRound
}

func dateline(e journal.Event) words.Phrase { return words.Say("log.dateline", e.Header().At.Unix()) }

// Log shows the first page of a stretch, with buttons to the pages beside it.
func Log(l *lang.Language, s table.Seen, stretch Stretch) []chat.Message {
	events, more := stretch.onePage(l)
	if len(events) == 0 {
		return Say(l, "log.empty")
	}
	p := page{lang: l}
	var last time.Time
	p.line("log.heading")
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
	var buttons []control
	if more || stretch.Forward {
		buttons = append(buttons, key("button.earlier", chat.Grey, button.ID{Verb: button.Log, Table: s.Channel, N: int(events[0].Header().Seq)}))
	}
	if newest := events[len(events)-1].Header().Seq; newest < s.Seq {
		buttons = append(buttons, key("button.later", chat.Grey, button.ID{Verb: button.Log, Table: s.Channel, N: int(newest), Flag: true}))
	}
	p.buttons(buttons...)
	messages := chat.Compose(chat.Cut(string(p.text), (logMessages+1)*chat.MaxContent), p.rows)
	if len(messages) > logMessages {
		messages = append(messages[:logMessages-1], chat.Message{Content: string(l.Say("log.too_long")), Rows: p.rows})
	}
	return messages
}

// Markdown is the readable half of an export.
type Markdown struct {
	Lang *lang.Language
	day  string
}

// Front gives the table's characters and scene.
func (m *Markdown) Front(s table.Seen) string {
	p := page{lang: m.Lang}
	p.line("export.title", cmp.Or(s.Name, m.Lang.Label("export.untitled")))
	p.put(words.If(!s.IsGM(), "export.lacks_notes"))
	for _, c := range s.Cast.Onstage() {
		p.gap()
		p.sheet(c)
	}
	if s.Scene.Live() {
		p.gap()
		p.line("export.scene", s.Scene.Name, s.Scene.Round)
		if s.Scene.Underway() && s.Scene.HasOrders() {
			lookOf(s).field(&p, s, everything)
		} else {
			p.put(s.Scene.Describe())
		}
	}
	p.gap()
	p.list("export.tags", s.Tags)
	for _, clue := range s.Clues {
		p.line("clue.new", clue)
	}
	for _, t := range s.Trackers {
		p.put(t.Words())
	}
	p.gap()
	p.line("export.log")
	return p.markdown()
}

// Entry gives the next entry of the log.
func (m *Markdown) Entry(e journal.Event) string {
	p := page{lang: m.Lang}
	if note, ok := e.(*journal.Note); ok && note.Blank() {
		return ""
	}
	if day := e.Header().At.UTC().Format(time.DateOnly); day != m.day {
		m.day = day
		p.line("export.day", words.Literal(day))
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

// MoreToExport offers the rest of a long log.
func MoreToExport(l *lang.Language, id button.ID, entries int) []chat.Message {
	p := page{lang: l}
	p.line("export.more", entries)
	p.buttons(key("button.continue", chat.Blue, id))
	return p.messages()
}
