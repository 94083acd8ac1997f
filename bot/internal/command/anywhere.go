package command

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

// Someone who has installed the app for themselves can roll where the bot has no
// table: on other servers, and in DMs. Nothing is stored there.

// tableless reports whether the request is from such a place, and not for a table elsewhere.
func (r *request) tableless() bool {
	return r.Place.Foreign || (r.Place.DM() && r.Kind == chat.Slash && r.commands[r.Command].anywhere)
}

// checkTableless refuses a request that needs a table, from a place that has none.
func (r *request) checkTableless() error {
	if !r.tableless() || r.id.Verb == button.Help {
		return nil
	}
	bare := r.has("action") && !r.has("tracker") && !r.has("against") && !r.has("character") && !r.flag("asked")
	if !r.commands[r.Command].anywhere || r.to() == journal.ToGM || (r.Command == "check" && !bare) {
		return refusal.Illegal.Say("anywhere.needs_table")
	}
	return nil
}

// rollWithoutTable rolls on a temporary one, and stores nothing.
func rollWithoutTable(r *request, do func(*table.Action) error) (chat.Reply, error) {
	o, err := r.Referee.ActWithoutSaving(r.visit(), r.lang, do)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := private(view.RollsWithoutTable(r.lang, o.Rolls, o.Told))
	if r.to() == journal.ToTable {
		reply.Kind = chat.Public
	}
	return reply, nil
}
