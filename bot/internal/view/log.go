package view

import (
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// logPageLength is about how much of the log one reply holds.
const logPageLength = 1900

// logMessages is the most that a page of one long entry takes. They hold a full
// field's reveal with every narration.
const logMessages = 10

func (p *page) logEntry(e journal.Event) {
	if e.Header().Undone {
		p.line("log.undone")
	}
	// The log is plain, and so mentions nobody.
	if note, ok := e.(*journal.Note); ok {
		p.raw(chat.LinkChannels(p.lang.Markup(words.Text(NoteText(p.lang, note)))))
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
			one.logEntry(e)
			one.put(dateline(e))
		}
		length := chat.Length(string(one.text))
		if size > 0 && length > 0 && size+length > logPageLength {
			s.Events, s.More = s.Events[:i], true
			break
		}
		size += length
	}
	events = slices.Clone(s.Events)
	if !s.Forward {
		slices.Reverse(events)
	}
	return events, s.More
}

// isBlank reports whether nothing is left of an entry, for this reader or for anyone.
func isBlank(e journal.Event) bool {
	switch e := e.(type) {
	case *journal.Note:
		return e.Blank()
	case *journal.Say:
		return e.Retracted
	}
	return false
}

func worthReading(e journal.Event) bool {
	return !isBlank(e) && e.Header().Type != journal.TypeAnchor && e.Header().Type != journal.TypeRound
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
		p.logEntry(e)
		if _, long := e.(*journal.Reveal); long {
			p.gap()
		}
	}
	var buttons []control
	if more || stretch.Forward {
		buttons = append(buttons, labelled("button.earlier", chat.Grey, button.ID{Verb: button.Log, Table: s.Channel, N: int(events[0].Header().Seq)}))
	}
	if newest := events[len(events)-1].Header().Seq; newest < s.Seq {
		buttons = append(buttons, labelled("button.later", chat.Grey, button.ID{Verb: button.Log, Table: s.Channel, N: int(newest), Flag: true}))
	}
	p.buttons(buttons...)
	messages := chat.Compose(chat.Cut(string(p.text), (logMessages+1)*chat.MaxContent), p.rows)
	if len(messages) > logMessages {
		messages = append(messages[:logMessages-1], chat.Message{Content: string(l.Say("log.too_long")), Rows: p.rows})
	}
	return messages
}
