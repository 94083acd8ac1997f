package command

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

// These close a case of the notebook, and give the players what they have earned.

// closeCase asks first, unless its button has Flag set.
func closeCase(r *request) (chat.Reply, error) {
	if !r.id.Flag {
		return r.show(func(s table.Seen) ([]chat.Message, error) {
			c, err := caseToClose(r, s.Visitor)
			return view.ConfirmClose(r.lang, s, c), err
		})
	}
	return r.actAndShow(r.ifPostable(func(a *table.Action) error {
		c, err := caseToClose(r, a.Visitor)
		if err != nil {
			return err
		}
		return a.Notebook().CloseCase(c)
	}), view.Downtime)
}

func caseToClose(r *request, v table.Visitor) (notebook.Case, error) {
	c, err := chosenCase(r, v.Known())
	if c == nil {
		return notebook.Case{}, cmp.Or(err, refusal.Stale.Say("stale.unknown_button"))
	}
	return *c, v.Pages().CheckCloser(*c)
}

func refreshAfterCase(r *request) (chat.Reply, error) {
	return r.actAndShow(func(a *table.Action) error { return a.Sheets().RefreshPlayers("") }, view.Downtime)
}

func healAfterCase(r *request) (chat.Reply, error) {
	return r.actAndShow(func(a *table.Action) error { return a.Downtime().Heal() }, view.Downtime)
}

func awardAfterCase(r *request) (chat.Reply, error) {
	if r.Kind != chat.Submit {
		return showForm(view.AwardForm(r.lang, r.id)), nil
	}
	if err := r.checkNumbers("points"); err != nil {
		return chat.Reply{}, err
	}
	return r.actAndShow(func(a *table.Action) error { return a.Downtime().Award(r.number("points"), r.text("who")) }, view.Downtime)
}

func award(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Downtime().Award(r.number("points"), r.text("who")) })
}

func playersFuries(_ *request, s table.Seen) []chat.Choice {
	return named(s.PlayersFuries().Names()...)
}
