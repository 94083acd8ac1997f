// Package view words what a viewer may see as messages, in the language that it
// is handed. It is pure, and knows a table only as a table.Seen.
package view

import (
	"bytes"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// page is a message being written. It may come to several.
type page struct {
	lang  *lang.Language
	text  []byte
	rows  []chat.Row
	pings []chat.UserID
	// claims are the sealed orders that it shows.
	claims []chat.Claim
}

// line adds a line, as words.Say makes a phrase.
func (p *page) line(key words.Key, args ...any) { p.put(words.Say(key, args...)) }

// put adds a phrase as a line, unless it says nothing.
func (p *page) put(line words.Phrase) {
	if !line.IsZero() {
		p.raw(p.lang.Markup(line))
	}
}

func (p *page) raw(line chat.Markup) { p.text = append(append(p.text, line...), '\n') }

// gap adds a blank line, which is where a long page is split first.
func (p *page) gap() {
	if len(p.text) > 0 && !bytes.HasSuffix(p.text, []byte("\n\n")) {
		p.text = append(p.text, '\n')
	}
}

// list adds a line such as "Sealed: a, b and c", unless there is nobody in it.
func (p *page) list(key words.Key, names []string) { p.put(words.If(len(names) > 0, key, names)) }

// buttons adds as many rows as are needed for the buttons that the page doesn't have yet.
func (p *page) buttons(controls ...control) {
	var buttons []chat.Button
	for _, c := range controls {
		b := chat.Button{ID: c.id.String(), Label: chat.Cut(p.lang.Plain(c.label), chat.MaxButtonLabel), Style: c.style}
		sameID := func(other chat.Button) bool { return other.ID == b.ID }
		if !slices.ContainsFunc(p.rows, func(r chat.Row) bool { return slices.ContainsFunc(r.Buttons, sameID) }) {
			buttons = append(buttons, b)
		}
	}
	for row := range slices.Chunk(buttons, chat.MaxButtons) {
		p.rows = append(p.rows, chat.Row{Buttons: row})
	}
}

func (p *page) buttonsThatApply(all ...optional) {
	var controls []control
	for _, o := range all {
		if o.applies {
			controls = append(controls, labelled(o.label, o.style, o.id))
		}
	}
	p.buttons(controls...)
}

// menu adds a menu from which one entry is chosen, unless it has none. It holds the first 25.
func (p *page) menu(id button.ID, placeholder words.Key, entries []entry) {
	if len(entries) == 0 {
		return
	}
	offered := choices(p.lang, entries[:min(len(entries), chat.MaxChoices)])
	p.rows = append(p.rows, chat.Row{Menu: &chat.Menu{ID: id.String(), Placeholder: p.lang.Label(placeholder), Choices: offered}})
}

// menuOfMany is a menu from which any number of entries are chosen.
func (p *page) menuOfMany(id button.ID, placeholder words.Key, entries []entry) {
	p.menu(id, placeholder, entries)
	if len(entries) > 0 {
		p.rows[len(p.rows)-1].Menu.Many = true
	}
}

func (p *page) fits() bool { return chat.Length(string(p.text)) <= chat.MaxContent }

// messages puts rows that one message has no room for in another.
func (p *page) messages() []chat.Message {
	messages := chat.Compose(string(p.text), p.rows[:min(len(p.rows), chat.MaxRows)], p.pings...)
	for rows := range slices.Chunk(p.rows[min(len(p.rows), chat.MaxRows):], chat.MaxRows) {
		messages = append(messages, chat.Message{Content: string(p.lang.Say("panel.also")), Rows: rows})
	}
	for i := range messages {
		messages[i].Claims = p.claims
	}
	return messages
}

// Say words a plain reply.
func Say(l *lang.Language, key words.Key, args ...any) []chat.Message {
	return Lines(l, words.Say(key, args...))
}

// Lines joins lines into a plain reply.
func Lines(l *lang.Language, lines ...words.Phrase) []chat.Message {
	p := page{lang: l}
	p.put(words.Lines(lines...))
	return p.messages()
}
