// Package view words what a viewer may see as messages. It is pure, and knows a
// table only as a table.Seen, so it can show no secret but the viewer's own.
package view

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// page is a message being written. It may come to several.
type page struct {
	text  []byte
	rows  []chat.Row
	pings []chat.UserID
	// earlier is the messages before text, and asked is where in text the
	// request ends whose button is among rows.
	earlier []chat.Message
	asked   int
}

// line adds a line, worded as by chat.Format.
func (p *page) line(format string, args ...any) { p.put(chat.Format(format, args...)) }

func (p *page) put(line chat.Markup) { p.text = append(append(p.text, line...), '\n') }

// gap adds a blank line, which is where a long page is split first.
func (p *page) gap() {
	if len(p.text) > 0 && !bytes.HasSuffix(p.text, []byte("\n\n")) {
		p.text = append(p.text, '\n')
	}
}

// list adds a line such as "Sealed: a, b and c", unless there is nobody in it.
func (p *page) list(label chat.Markup, names []string) {
	if len(names) > 0 {
		p.line("%s %s", label, names)
	}
}

// buttons adds as many rows as the buttons need.
func (p *page) buttons(buttons ...chat.Button) {
	if slices.ContainsFunc(buttons, answersRequest) {
		p.partRequests()
	}
	for row := range slices.Chunk(buttons, chat.MaxButtons) {
		p.rows = append(p.rows, chat.Row{Buttons: row})
	}
}

func answersRequest(b chat.Button) bool {
	id, err := button.Parse(b.ID)
	return err == nil && id.Verb == button.Asked
}

// partRequests ends a message after the request before this one, since their
// buttons read alike.
func (p *page) partRequests() {
	if p.asked > 0 {
		p.earlier = append(p.earlier, chat.Compose(string(p.text[:p.asked]), p.rows, p.pings...)...)
		p.text, p.rows = p.text[p.asked:], nil
	}
	p.asked = len(p.text)
}

// menu adds a menu, unless it has no choices.
func (p *page) menu(id button.ID, placeholder string, many bool, choices []chat.Choice) {
	if len(choices) > 0 {
		p.rows = append(p.rows, chat.Row{Menu: &chat.Menu{ID: id.String(), Placeholder: placeholder, Many: many, Choices: choices}})
	}
}

func (p *page) fits() bool { return chat.Length(string(p.text)) <= chat.MaxContent }

func (p *page) messages() []chat.Message {
	return slices.Concat(p.earlier, chat.Compose(string(p.text), p.rows, p.pings...))
}

// Say words a plain reply.
func Say(format string, args ...any) []chat.Message { return Lines(chat.Format(format, args...)) }

// Lines joins lines into a plain reply.
func Lines(lines ...chat.Markup) []chat.Message {
	var p page
	for _, line := range lines {
		p.put(line)
	}
	return p.messages()
}

func key(label string, style chat.Style, id button.ID) chat.Button {
	return chat.Button{ID: id.String(), Label: chat.Cut(label, chat.MaxButtonLabel), Style: style}
}

// toggle is a button that shows whether it is on, by more than its colour.
func toggle(label string, on bool, id button.ID) chat.Button {
	if on {
		return key(label+" ✓", chat.Green, id)
	}
	return key(label, chat.Grey, id)
}

func choice(label, value string, chosen bool) chat.Choice {
	return chat.Choice{Label: chat.Cut(label, chat.MaxChoiceText), Value: value, Chosen: chosen}
}

// seatChoices offers participants, by their characters' ids.
func seatChoices(s table.Seen, seats []*scene.Seat, chosen sheet.ID) []chat.Choice {
	var choices []chat.Choice
	for _, seat := range seats {
		choices = append(choices, choice(s.Cast.Get(seat.Character).Name, strconv.Itoa(int(seat.Character)), seat.Character == chosen))
	}
	return choices
}

// inRound is the id of a button for the current lobby or round.
func inRound(s table.Seen, verb button.Verb) button.ID {
	return button.ID{Verb: verb, Table: s.Channel, Epoch: s.Epoch}
}

// join puts a separator between parts.
func join(parts []chat.Markup, separator chat.Markup) chat.Markup {
	var joined strings.Builder
	for i, part := range parts {
		if i > 0 {
			joined.WriteString(string(separator))
		}
		joined.WriteString(string(part))
	}
	return chat.Markup(joined.String())
}

// aside brackets remarks, if there are any.
func aside(remarks []chat.Markup) chat.Markup {
	if len(remarks) == 0 {
		return ""
	}
	return " (" + join(remarks, ", ") + ")"
}

func mark(good bool) chat.Markup {
	if good {
		return "✅"
	}
	return "❌"
}

// Link shows a channel, as a link that works in DMs too.
func Link(channel chat.ChannelID) chat.Markup { return chat.Markup("<#" + channel + ">") }
