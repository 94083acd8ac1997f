package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

// brace is never announced, since what it says is a secret.
func brace(r *request) (chat.Reply, error) {
	most := r.optional("spend")
	switch {
	case r.id.Word == view.BraceOn:
		most = &r.id.N
	case r.Kind == chat.Press && r.id.Word == "":
		return r.showInRound(func(s table.Seen) ([]chat.Message, error) {
			seat, err := s.Seat(r.who(), s.MayBrace)
			if err != nil {
				return nil, err
			}
			return view.BracePanel(r.lang, s, seat), nil
		})
	}
	return actThenPanel(r, r.inRound(func(a *table.Action) error {
		return a.Saves().Brace(r.who(), most, r.flag("off") || r.id.Word == view.BraceOff)
	}))
}

// actThenPanel is act for a button on a panel that stood in for the order panel,
// which comes back if there is still an order to give.
func actThenPanel(r *request, do func(*table.Action) error) (chat.Reply, error) {
	outcome, err := r.commit(r.visit(), do)
	reply, err := r.report(outcome, err)
	if err != nil || r.Kind != chat.Press || slices.Contains(outcome.Seen.Sealed, r.id.Who) || outcome.Seen.Epoch != r.id.Epoch {
		return reply, err
	}
	if panel, refused := drawOrderPanel(r, outcome.Seen, button.ID{Who: r.id.Who}); refused == nil {
		reply.Asides = append(reply.Asides, panel...)
	}
	return reply, nil
}
