package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

// The GM's screen and a character's sheet are panels. Their buttons run the same
// handlers as the commands do, with a form's fields in place of options. A panel keeps
// no state: each button says which panel it came from, and that is drawn afresh.

// returningToPanel answers a button. If it was reached from a panel, whatever it opens
// leads back there, and once there is nothing more to press the panel is shown again.
func returningToPanel(r *request, press handler) (chat.Reply, error) {
	from := r.id.From
	reply, err := press(r)
	if from == (button.Panel{}) {
		return reply, err
	}
	refused := refusal.As(err)
	switch {
	case refused != nil && refused.Code == refusal.Stale && r.Kind == chat.Press:
		// The panel has fallen behind the table, so it is brought up to date.
		return withPanel(r, update(view.Refusal(r.lang, r.table, refused))), nil
	case err != nil:
		return reply, err
	case reply.Kind == chat.ShowForm:
		reply.Form.ID = view.MarkFrom(reply.Form.ID, from)
		return reply, nil
	}
	messages := append([]chat.Message{reply.Message}, reply.Asides...)
	if !slices.ContainsFunc(messages, func(m chat.Message) bool { return len(m.Rows)+len(m.Files)+len(m.Claims) > 0 }) {
		return withPanel(r, reply), nil
	}
	view.LeadBack(r.lang, messages, r.table, from)
	reply.Message, reply.Asides = messages[0], messages[1:]
	return reply, nil
}

// withPanel puts the request's panel under a receipt. What the receipt tells of is
// done, so it stands alone if the panel can no longer be shown.
func withPanel(r *request, receipt chat.Reply) chat.Reply {
	visit := r.visit()
	visit.Shown = 0 // A panel is drawn afresh, however old the button was.
	seen, err := r.Referee.Look(r.ctx, visit)
	if err != nil {
		return receipt
	}
	var panel []chat.Message
	if r.id.From.Screen {
		panel, err = drawScreen(r, seen)
	} else {
		panel, err = drawSheet(r, seen, sheet.Ref{ID: r.id.From.Sheet})
	}
	if err != nil {
		return receipt
	}
	messages := append(view.UnderReceipt(receipt.Message, panel), receipt.Asides...)
	if seen.CheckShown(r.Shown) != nil {
		return private(messages) // Buttons on a message that is older than the table would be refused.
	}
	return update(messages)
}

// steps are what a panel's buttons do, by their Word.
type steps map[string]handler

func (s steps) take(r *request) (chat.Reply, error) {
	step, known := s[r.id.Word]
	if !known {
		return chat.Reply{}, refusal.Stale.Say("stale.unknown_button")
	}
	return step(r)
}

// byFields opens a form, and runs a command's handler on what is submitted. The
// fields that are named must hold numbers.
func byFields(form func(*request, table.Seen) (chat.Form, error), run handler, numbers ...string) handler {
	return func(r *request) (chat.Reply, error) {
		if r.Kind != chat.Submit {
			return r.openForm(func(s table.Seen) (chat.Form, error) { return form(r, s) })
		}
		if err := r.checkNumbers(numbers...); err != nil {
			return chat.Reply{}, err
		}
		return run(r)
	}
}

// withOptions runs a command's handler as if some options had been typed.
func withOptions(run handler, given options) handler {
	return func(r *request) (chat.Reply, error) {
		r.options = given
		return run(r)
	}
}
