package command

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

// A spender is a handler that needs a number of points.
type spender func(r *request, points int) (chat.Reply, error)

// byTap takes the points from the button.
func byTap(spend spender) handler {
	return func(r *request) (chat.Reply, error) { return spend(r, r.id.N) }
}

// byForm takes the points from a form, which it opens first.
func byForm(spend spender) handler {
	return func(r *request) (chat.Reply, error) {
		if r.Kind != chat.Submit {
			return showForm(view.SpendForm(r.lang, r.id)), nil
		}
		if err := r.checkNumbers("points"); err != nil {
			return chat.Reply{}, err
		}
		if !r.has("points") {
			return chat.Reply{}, refusal.Unreadable.Say("form.points_missing")
		}
		return spend(r, r.number("points"))
	}
}

// orByForm is byTap, unless the button has Flag set to ask for the number.
func orByForm(spend spender) handler {
	return func(r *request) (chat.Reply, error) {
		if r.id.Flag {
			return byForm(spend)(r)
		}
		return byTap(spend)(r)
	}
}
