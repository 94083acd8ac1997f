package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/driver"
)

func gmCommand() command {
	seated := seatsWhere(func(table.Seen, *scene.Seat) bool { return true })
	saving := seatsWhere(func(s table.Seen, seat *scene.Seat) bool { return len(s.Scene.SavesOf(seat)) > 0 })
	return command{
		name: "gm",
		subs: []command{
			sub("screen", showScreen),
			sub("claim", claim),
			sub("add", changeGMs(table.GM.AddGM), user("user")),
			sub("remove", changeGMs(table.GM.RemoveGM), user("user")),
			sub("resolve", revealNow),
			sub("pause", pause),
			sub("resume", resume),
			sub("extend", extend, text("by").required()),
			sub("undo", confirmUndo),
			sub("set", correct,
				text("character").suggesting(seated), integer("position"),
				boolean("crashed"), integer("difficulty")),
			sub("rule", rule,
				text("ruling").oneOf("pass", "fail", "veto"), text("target").suggesting(saving)),
			sub("ask", askToRoll,
				text("who").suggesting(orTyped(playersCharacters)),
				reason(), integer("danger"), integer("action"), text("tracker").suggesting(trackers),
				text("ability").suggesting(abilities()), integer("difficulty"), boolean("secret"), text("against").suggesting(threats)),
			sub("hazard", throwHazard,
				text("who").required().suggesting(inList(endangered)), text("text"), integer("difficulty"), text("save").suggesting(saveKinds()), text("stakes").oneOf("setback", "crash")),
			sub("style", restyle,
				text("character").required().suggesting(seatsWhere(func(s table.Seen, seat *scene.Seat) bool { return s.Field().Who(seat).NPC })), styleOption().required()),
			sub("award", award, integer("points").required(), text("who").suggesting(inList(playersFuries))),
			sub("refresh", refreshPlayers, text("except").suggesting(inList(exceptions))),
		},
		buttons: map[button.Verb]handler{
			button.Screen:  screenSteps().take,
			button.Open:    openLobby,
			button.Claim:   claim,
			button.Undo:    undo,
			button.Rule:    rule,
			button.Request: nudgeOrWithdraw,
		},
	}
}

func claim(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.GM().Claim() })
}

func changeGMs(change func(table.GM, chat.User) error) handler {
	return func(r *request) (chat.Reply, error) {
		return r.announce(func(a *table.Action) error { return change(a.GM(), cmp.Or(r.Users["user"], r.User)) })
	}
}

func extend(r *request) (chat.Reply, error) {
	by, err := typed.Duration(r.text("by"))
	if err != nil {
		return chat.Reply{}, err
	}
	return r.announce(func(a *table.Action) error { return a.Timer().Extend(by) })
}

func revealNow(r *request) (chat.Reply, error) {
	return r.announce(r.inRound(func(a *table.Action) error { return a.Round().Resolve() }))
}

func pause(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Timer().Pause() })
}

func resume(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Timer().Resume() })
}

func undo(r *request) (chat.Reply, error) {
	return r.report(r.Referee.Undo(r.ctx, r.visit(), int64(r.id.N)))
}

func confirmUndo(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		step, err := r.Referee.LastStep(r.ctx, r.table)
		if err := cmp.Or(err, s.CheckUndo(step)); err != nil {
			return nil, err
		}
		return view.ConfirmUndo(r.lang, s, step), nil
	})
}

func correct(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error {
		return a.Rulings().Set(table.Correction{Character: r.who(), Position: r.optional("position"), Difficulty: r.optional("difficulty"), Crashed: r.optionalFlag("crashed")})
	})
}

func rule(r *request) (chat.Reply, error) {
	if ruling := table.Ruling(cmp.Or(r.text("ruling"), r.id.Word)); ruling != "" {
		return r.announce(r.inRound(func(a *table.Action) error { return a.Saves().Rule(r.target(), r.id.Item, ruling) }))
	}
	return r.showInRound(func(s table.Seen) ([]chat.Message, error) {
		saves, err := s.Rulable(r.target())
		if err != nil {
			return nil, err
		}
		return view.RulePanel(r.lang, s, saves), nil
	})
}

func endangered(r *request, s table.Seen) []chat.Choice {
	return slices.Concat(named(r.lang.Label("suggestion.everyone")), factions(r, s), seatsWhere(func(_ table.Seen, seat *scene.Seat) bool { return seat.Running() })(r, s))
}

func throwHazard(r *request) (chat.Reply, error) {
	h := table.Hazard{Who: r.text("who"), Text: r.text("text"), Stakes: scene.Stakes(r.text("stakes")), Demand: scene.Demand{Save: r.text("save"), Difficulty: r.optional("difficulty")}}
	return r.announce(func(a *table.Action) error { return a.Rulings().Hazard(h) })
}

func styleOption() option {
	var names []string
	for _, style := range driver.Styles() {
		names = append(names, string(style))
	}
	return text("style").oneOf(append(names, "gm")...)
}

func restyle(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Lobby().Restyle(r.who(), r.text("style")) })
}

func exceptions(r *request, s table.Seen) []chat.Choice {
	return append(playersCharacters(r, s), abilities()(r, s)...)
}

func refreshPlayers(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Sheets().RefreshPlayers(r.text("except")) })
}
