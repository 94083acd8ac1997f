package scenario

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const timeLayout = "Mon 2 Jan 15:04:05 UTC"

// transcript tells a script's story as its people saw it.
type transcript struct {
	untold []string
	read   int                 // entries of the record
	lines  map[string][]string // of each message, as last told
}

func (t *transcript) add(text string) { t.untold = append(t.untold, text) }

// take returns what has been added since it was last called.
func (t *transcript) take() string {
	text := strings.Join(t.untold, "\n")
	t.untold = nil
	return text
}

// transcribe adds what has been shown since it was last called. A public
// edit is told by the lines that it changed.
func (s *stage) transcribe() {
	t := &s.transcript
	if t.lines == nil {
		t.lines = map[string][]string{}
	}
	record := s.discord.Record()
	for _, entry := range record[t.read:] {
		m := entry.Message
		if m.AuthorID != "" && m.AuthorID != standin.BotID {
			continue
		}
		lines, before := strings.Split(s.reader.entryText(entry), "\n"), t.lines[m.ID]
		t.lines[m.ID] = lines
		t.add("  ┌ " + s.heading(entry))
		switch {
		case entry.Kind == standin.Deleted:
			s.quote("-", lines[:1])
		case entry.Kind == standin.Edited && isPublic(m):
			s.quote("-", without(before, lines))
			s.quote("+", without(lines, before))
		default:
			s.quote("│", lines)
		}
	}
	t.read = len(record)
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

var timestampPattern = regexp.MustCompile(`<t:(\d+)(:\w)?>`)

func (s *stage) quote(margin string, lines []string) {
	spell := func(markup string) string { return spellTime(markup, s.props.time()) }
	for _, line := range lines {
		s.transcript.add("  " + margin + " " + timestampPattern.ReplaceAllStringFunc(line, spell))
	}
}

// spellTime writes out a timestamp, as Discord would show it now.
func spellTime(markup string, now time.Time) string {
	parts := timestampPattern.FindStringSubmatch(markup)
	seconds, _ := strconv.ParseInt(parts[1], 10, 64)
	at := time.Unix(seconds, 0).UTC()
	switch ahead := at.Sub(now); {
	case parts[2] != ":R":
		return "⟨" + at.Format(timeLayout) + "⟩"
	case ahead < 0:
		return "⟨" + ahead.Abs().String() + " ago⟩"
	default:
		return "⟨in " + ahead.String() + "⟩"
	}
}

func (s *stage) heading(e standin.Entry) string {
	m := e.Message
	channel := s.discord.ChannelByID(m.ChannelID)
	heading := "#" + channel.Name
	if channel.IsBotDM() {
		heading = "DM to " + channel.Name
	} else if m.OnlyFor != "" {
		heading += ", only " + s.reader.name(m.OnlyFor)
	}
	if e.Kind == standin.Posted && len(m.Pinged) > 0 {
		return heading + ", pings " + strings.Join(s.reader.names(m.Pinged), ", ")
	}
	return heading + map[standin.EntryKind]string{
		standin.Edited: ", edited", standin.Deleted: ", deleted", standin.FormShown: ", a form", standin.Suggested: ", suggestions",
	}[e.Kind]
}

// logTail is the end of the bot's log, to go with a failure.
func (s *stage) logTail() string {
	const most = 15
	lines := strings.Split(strings.TrimSpace(s.props.logged()), "\n")
	return "The end of the bot's log:\n" + strings.Join(lines[max(0, len(lines)-most):], "\n")
}
