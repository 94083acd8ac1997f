package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These are what the GM's screen and a character's sheet have in common.

// The steps that both panels have.
const (
	StepBoard   = "board"
	StepRefresh = "refresh"
)

// MarkFrom adds to an encoded id the panel that it was reached from, unless it has one.
func MarkFrom(encoded string, from button.Panel) string {
	id, err := button.Parse(encoded)
	if err != nil || id.From != (button.Panel{}) {
		return encoded
	}
	id.From = from
	return id.String()
}

// markRows marks every control with the panel that it is reached from.
func markRows(rows []chat.Row, from button.Panel) {
	for _, row := range rows {
		if row.Menu != nil {
			row.Menu.ID = MarkFrom(row.Menu.ID, from)
		}
		for i, b := range row.Buttons {
			row.Buttons[i].ID = MarkFrom(b.ID, from)
		}
	}
}

// hasWayBack reports whether a marked message has a button that shows a panel, as a Cancel does.
func hasWayBack(m chat.Message) bool {
	for _, row := range m.Rows {
		for _, b := range row.Buttons {
			id, err := button.Parse(b.ID)
			showsPanel := (id.Verb == button.Screen || id.Verb == button.Sheet) && id.Word == ""
			if err == nil && (showsPanel || id.Verb == button.Cancel) {
				return true
			}
		}
	}
	return false
}

// LeadBack makes the controls of some messages return to a panel, and adds Back where there is room.
func LeadBack(l *lang.Language, messages []chat.Message, channel chat.ChannelID, from button.Panel) {
	for _, m := range messages {
		markRows(m.Rows, from)
	}
	if slices.ContainsFunc(messages, hasWayBack) {
		return
	}
	back := chat.Button{ID: panelID(channel, from).String(), Label: l.Label("button.back")}
	last := &messages[len(messages)-1]
	if len(last.Rows) < chat.MaxRows {
		last.Rows = append(last.Rows, chat.Row{Buttons: []chat.Button{back}})
	} else if row := &last.Rows[chat.MaxRows-1]; row.Menu == nil && len(row.Buttons) < chat.MaxButtons {
		row.Buttons = append(slices.Clip(row.Buttons), back)
	}
}

// panelID is that of a button which shows a panel.
func panelID(channel chat.ChannelID, panel button.Panel) button.ID {
	if panel.Screen {
		return button.ID{Verb: button.Screen, Table: channel, From: panel}
	}
	return button.ID{Verb: button.Sheet, Table: channel, Who: panel.Sheet, From: panel}
}

// UnderReceipt shows a panel with a receipt at its top or, if that is too long, after it.
func UnderReceipt(receipt chat.Message, panel []chat.Message) []chat.Message {
	top := &panel[0]
	joined := receipt.Content + "\n" + top.Content
	if chat.Length(joined) > chat.MaxContent {
		return append(panel, receipt)
	}
	top.Plain = cmp.Or(receipt.Plain, receipt.Content) + "\n" + cmp.Or(top.Plain, top.Content)
	top.Content = joined
	return panel
}

// brief renders a line, cut to about two lines of a phone if it is longer.
func (p *page) brief(line words.Phrase) chat.Markup {
	const longest = 140
	if plain := p.lang.Plain(line); chat.Length(plain) > longest {
		return p.lang.Markup(words.Text(chat.Cut(plain, longest)))
	}
	return p.lang.Markup(line)
}
