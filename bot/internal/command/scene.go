package command

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

func sceneCommand() command {
	role := text("role").oneOf("driver", "runner", "passenger")
	with := text("with").suggesting(seatsWhere(func(_ table.Seen, seat *scene.Seat) bool { return seat.Racing() }))
	faction := text("faction").suggesting(orTyped(factions))
	seated := character(controlledSeats())
	start := roundAction(func(a *table.Action) error { return a.Lobby().Start() })
	refresh := roundAction(func(a *table.Action) error { return a.Lobby().RefreshAll() })
	lower := roundAction(func(a *table.Action) error { return a.Round().Lower() })
	next := roundAction(func(a *table.Action) error { return a.Round().NextRound() })
	nudge := roundAction(func(a *table.Action) error { return a.Round().Nudge() })
	return command{
		name: "scene",
		subs: []command{
			sub("join", offeringCharacters(lacksCharacter, join), character(controlled), role, with, integer("score"), faction),
			sub("npc", offeringParents(gmLacksNPC, addNPCs),
				text("name").required().suggesting(orTyped(npcTypes)),
				integer("driving"), integer("skill"), integer("shooting"),
				integer("health"), vehicleOption(), integer("count"), faction, role,
				styleOption(), with, boolean("hidden"), boolean("mook")),
			sub("settings", settings, settingOptions()...),
			sub("start", start),
			sub("status", status),
			sub("done", done, seated),
			sub("away", away, integer("spend"), seated, text("for")),
			sub("brace", brace, integer("spend"), boolean("off"), seated),
			sub("board", leap, text("with").required().suggesting(opponents), seated),
			sub("wheel", wheel, seated),
			sub("back", back, seated),
			sub("leave", leave, seated),
			sub("end", end),
			sub("odds", heavy(showOdds)),
		},
		buttons: map[button.Verb]handler{
			button.Join:     offeringCharacters(lacksCharacter, join),
			button.Ride:     offeringCharacters(lacksCharacter, ride),
			button.Leave:    leave,
			button.Rival:    addRival,
			button.Refresh:  refresh,
			button.Start:    start,
			button.Settings: settings,
			button.Amend:    amend,
			button.Rematch:  rematch,
			button.End:      end,
			button.Lower:    lower,
			button.Done:     done,
			button.Nudge:    nudge,
			button.Next:     next,
			button.Odds:     heavy(showOdds),
			button.Replay:   heavy(replay),
			button.Brace:    brace,
			button.Wheel:    wheel,
		},
	}
}

func vehicleOption() option {
	return text("vehicle").suggesting(orTyped(vehicles))
}

func joiningFrom(r *request) table.Joining {
	j := table.Joining{
		Character: r.who(), Role: scene.Role(r.text("role")), With: sheet.Ref{Name: r.text("with"), ID: r.id.Target},
		Score: r.optional("score"), Faction: r.text("faction"),
	}
	if r.id.Flag {
		j.Role = scene.Runner
	}
	return j
}

func join(r *request) (chat.Reply, error) {
	return r.announce(r.inRound(func(a *table.Action) error { return a.Lobby().Join(joiningFrom(r)) }))
}

func ride(r *request) (chat.Reply, error) {
	if driver := sheet.ID(r.chosenNumber()); driver != 0 {
		return r.announce(r.inRound(func(a *table.Action) error { return a.Lobby().Join(table.Joining{With: sheet.Ref{ID: driver}}) }))
	}
	return r.showInRound(func(s table.Seen) ([]chat.Message, error) {
		if err := s.CheckLive(); err != nil {
			return nil, err
		}
		own := s.CharacterOf(s.User.ID)
		drivers := s.Scene.Where(func(seat *scene.Seat) bool { return seat.Racing() && s.Field().Who(seat) != own })
		if len(drivers) == 0 {
			return nil, refusal.Illegal.Say("join.nobody_else")
		}
		return view.RidePanel(r.lang, s, drivers), nil
	})
}

func addNPCs(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error {
		return a.Lobby().AddNPCs(table.NPCs{
			Name: r.text("name"), Driving: r.optional("driving"), Skill: r.optional("skill"), Shooting: r.optional("shooting"), Health: r.optional("health"),
			Vehicle: r.text("vehicle"), Count: r.optional("count"), Style: r.text("style"), Joining: joiningFrom(r), Marks: r.marks(),
		})
	})
}

// status brings back a scene's buttons: its card while it lasts, and those of its result afterwards.
func status(r *request) (chat.Reply, error) {
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	if seen.Scene != nil && !seen.Scene.Live() {
		reveals, err := r.Referee.History().Reveals(r.ctx, seen, 0, 1)
		return update(view.SceneOver(r.lang, seen, seen.Scene.HasOrders() && len(reveals) > 0)), err
	}
	return r.actAndShow(func(a *table.Action) error { return a.Lobby().Status() }, view.Status)
}

func done(r *request) (chat.Reply, error) {
	return r.act(r.inRound(func(a *table.Action) error { return a.Round().Done(r.who()) }))
}

func away(r *request) (chat.Reply, error) {
	var span time.Duration
	var err error
	if r.has("for") {
		span, err = typed.Duration(r.text("for"))
		if err != nil {
			return chat.Reply{}, err
		}
	}
	return r.act(func(a *table.Action) error { return a.Orders().Away(r.who(), r.optional("spend"), span) })
}

func back(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error { return a.Orders().Back(r.who()) })
}

// leave asks who, if its button is pressed by someone for whom that isn't plain.
func leave(r *request) (chat.Reply, error) {
	who := sheet.Ref{Name: r.text("character"), ID: sheet.ID(r.chosenNumber())}
	if r.Kind != chat.Slash && who.ID == 0 {
		s, err := r.look()
		if err == nil {
			err = cmp.Or(r.checkEpoch(s.Open), s.CheckLive())
		}
		if err != nil {
			return chat.Reply{}, err
		}
		own := s.Scene.Where(func(seat *scene.Seat) bool { return s.Field().Who(seat).Owner == s.User.ID })
		controlled := s.Scene.Where(func(seat *scene.Seat) bool { return s.Controls(s.Field().Who(seat)) })
		if len(controlled) > 0 && (len(own) != 1 || r.id.Flag) {
			return update(view.LeavePanel(r.lang, s, controlled)), nil
		}
		if len(own) == 1 {
			who.ID = own[0].Character
		}
	}
	return r.announce(r.inRound(func(a *table.Action) error { return a.Lobby().Leave(who) }))
}

// end asks first only if it would discard someone's sealed order, since undo
// brings back everything else.
func end(r *request) (chat.Reply, error) {
	if r.id.Verb != button.End {
		seen, err := r.look()
		if err != nil {
			return chat.Reply{}, err
		}
		if seen.CheckEnder() == nil && slices.ContainsFunc(seen.Sealed, func(id sheet.ID) bool { return !seen.Scene.Seat(id).Auto() }) {
			id := button.ID{Verb: button.End, Table: r.table, Epoch: seen.Epoch}
			return private(view.Confirm(r.lang, id, words.Say("scene.confirm_end", seen.Scene.Name))), nil
		}
	}
	return roundAction(func(a *table.Action) error { return a.Lobby().End() })(r)
}

func leap(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Mayhem().Leap(r.who(), sheet.Ref{Name: r.text("with")}) })
}

func wheel(r *request) (chat.Reply, error) {
	return r.announce(r.inRound(func(a *table.Action) error { return a.Mayhem().Wheel(r.who()) }))
}
