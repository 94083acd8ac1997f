package view

import (
	"bytes"
	"cmp"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Markdown is the readable half of an export.
type Markdown struct {
	Lang *lang.Language
	day  string
	// campaign is nil outside one, and in an export's further files.
	campaign *campaign.Campaign
}

// Front gives the table's characters and scene.
func (m *Markdown) Front(s table.Seen) string {
	p := page{lang: m.Lang}
	m.campaign, _ = s.Campaign()
	p.line("export.title", cmp.Or(s.Name, m.Lang.Label("export.untitled")))
	p.put(words.If(!s.IsGM(), "export.lacks_notes"))
	for _, c := range s.Regulars() {
		p.gap()
		p.sheet(c)
	}
	if s.Scene.Live() {
		p.gap()
		p.line("export.scene", s.Scene.Name, s.Scene.Round)
		if s.Scene.Underway() && s.Scene.HasOrders() {
			lookOf(s).WriteField(SceneWriter{s, &p, everything})
		} else {
			p.put(s.Scene.Describe())
		}
	}
	p.gap()
	p.list("export.tags", s.Tags)
	for _, t := range s.Trackers {
		p.put(t.Words())
	}
	p.exportedNotebook(s)
	p.gap()
	p.line("export.log")
	return m.write(p)
}

// Entry gives the next entry of the log.
func (m *Markdown) Entry(e journal.Event) string {
	p := page{lang: m.Lang}
	if isBlank(e) {
		return ""
	}
	if day := e.Header().At.UTC().Format(time.DateOnly); day != m.day {
		m.day = day
		p.line("export.day", words.Literal(day))
	}
	p.logEntry(e)
	if reveal, ok := e.(*journal.Reveal); ok {
		p.track(RevealedLanes(reveal), reveal.Length)
	}
	return m.write(p)
}

func (m *Markdown) write(p page) string {
	var b bytes.Buffer
	writeMarkdown(&b, string(p.text), channelNames(m.Lang, m.campaign))
	return b.String() + "\n"
}

// channelNames names the tables of a campaign, which may be nil, as markdown.
func channelNames(l *lang.Language, c *campaign.Campaign) func(chat.ChannelID) string {
	return func(id chat.ChannelID) string {
		if c == nil || c.Table(id).Name == "" {
			return l.Label("recap.a_channel")
		}
		return chat.Finish(chat.Escape("#" + c.Table(id).Name))
	}
}

// writeMarkdown turns Discord's markdown into the common kind, in which there is no
// small print, and a line ends only after two spaces or, in a quote, a blank line.
func writeMarkdown(b *bytes.Buffer, text string, channels func(chat.ChannelID) string) {
	for line := range strings.Lines(chat.NameChannels(chat.NameEmoji(chat.Finish(text)), channels)) {
		if line == chat.QuoteMark+"\n" {
			continue // Each line of a quote is a paragraph already.
		}
		line = strings.TrimSuffix(strings.TrimPrefix(line, "-# "), "\n")
		b.WriteString(line)
		switch {
		case strings.HasPrefix(line, ">"):
			b.WriteString("\n")
		case line != "" && line != "```" && line[0] != '#':
			b.WriteString("  ")
		}
		b.WriteString("\n")
	}
}

// MoreToExport offers the rest of a long log.
func MoreToExport(l *lang.Language, id button.ID, entries int) []chat.Message {
	p := page{lang: l}
	p.line("export.more", entries)
	p.buttons(labelled("button.continue", chat.Blue, id))
	return p.messages()
}
