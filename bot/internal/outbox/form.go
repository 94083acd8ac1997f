package outbox

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// form is how much of a message is left after refusals. The numbers are stored.
type form int

const (
	formWhole form = iota
	formNoPicture
	formPlain
	formNoRows
	formNotice // only a notice that there was a message
)

// inCurrentForm is m in the form that the letter has come down to.
func (d *delivery) inCurrentForm(m chat.Message) chat.Message {
	if d.state.Form == formNotice {
		return chat.Message{Content: d.cfg.Say(d.ctx, d.key, "delivery.refused")}
	}
	return d.state.Form.of(m)
}

func (f form) of(m chat.Message) chat.Message {
	if f >= formNoPicture {
		m.Files = nil
	}
	if f >= formPlain && m.Plain != "" {
		m.Content, m.Plain = m.Plain, ""
	}
	if f >= formNoRows {
		m.Rows = nil
	}
	return m
}

// simplerForm is the next form to try after sent was rejected, if any would differ.
func simplerForm(sent chat.Message) (form, bool) {
	if len(sent.Files) > 0 {
		return formNoPicture, true
	}
	if sent.Plain != "" {
		return formPlain, true
	}
	return formNoRows, len(sent.Rows) > 0
}
