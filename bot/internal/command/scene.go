package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view"
)

func sceneCommand() command {
	role := text("role", "Their part. In a chase, a driver pursues").oneOf("driver", "runner", "passenger")
	with := text("with", "A passenger's driver").suggesting(seatsWhere(func(_ table.Seen, seat *scene.Seat) bool { return seat.Racing() }))
	faction := text("faction", "The side that they are on").suggesting(orTyped(factions))
	seated := character(controlledSeats())
	start, refresh, lower := roundAction((*table.Action).Start), roundAction((*table.Action).RefreshAll), roundAction((*table.Action).Lower)
	next, nudge, rival := roundAction((*table.Action).NextRound), roundAction((*table.Action).Nudge), roundAction((*table.Action).AddRival)
	return command{
		name: "scene", about: "Join and run the race, chase or combat",
		subs: []command{
			sub("join", "Join the scene", join, character(controlled), role, with, integer("score", "A passenger's adrenaline dice, 0 to 10"), faction),
			sub("npc", "GM: add NPCs of one type", addNPCs,
				text("name", "Their name, or an NPC that the table has").required().suggesting(orTyped(npcTypes)),
				integer("driving", "Driving rating (usually 20)"), integer("skill", "Adrenaline skill, 0 to 10"), integer("shooting", "Shooting rating (usually 8)"),
				integer("health", "Health rating (usually 10)"), vehicleOption(), integer("count", "How many"), faction, role,
				text("style", "How they drive themselves, or gm to order them yourself").oneOf("steady", "cautious", "reckless", "gm"), with),
			sub("rival", "GM: add one self-driving NPC", rival),
			sub("refresh", "GM: refresh everyone's pools", refresh),
			sub("settings", "GM: change the scene's settings", settings, settingOptions()...),
			sub("start", "GM: start the scene", start),
			sub("status", "Bring the card back to the bottom", status),
			sub("order", "Open your order panel", orderPanel),
			sub("lower", "Agree to lower the Difficulty by 1", lower),
			sub("done", "Pass up this round's calls and attack", done, seated),
			sub("nudge", "Ping those whom the round is waiting for", nudge),
			sub("next", "GM: move on from a round that waits for nobody", next),
			sub("away", "Stop rounds waiting for you", away, integer("spend", "A standing order: spend this each round"), seated),
			sub("back", "Have rounds wait for you again", back, seated),
			sub("leave", "Leave the scene", leave, seated),
			sub("end", "GM: end the scene with no winner", end),
			sub("rematch", "Open the last scene's lobby again", rematch),
		},
		buttons: map[button.Verb]handler{
			button.Join: join, button.Ride: ride, button.Leave: leave, button.Rival: rival, button.Refresh: refresh, button.Start: start,
			button.Settings: settings, button.Amend: amend, button.Rematch: rematch, button.End: end,
			button.Lower: lower, button.Done: done, button.Nudge: nudge, button.Next: next,
		},
	}
}

func vehicleOption() option {
	return text("vehicle", "A preset, or a name with Speed/Maneuver such as Charger 4/2").suggesting(orTyped(vehicles))
}

func (c *call) joining() table.Joining {
	j := table.Joining{
		Character: c.who(), Role: scene.Role(c.text("role")), With: table.Ref{Name: c.text("with"), ID: c.id.Target},
		Score: c.optional("score"), Faction: c.text("faction"),
	}
	if c.id.Flag {
		j.Role = scene.Runner
	}
	return j
}

func join(c *call) (chat.Reply, error) {
	return c.announce(c.inRound(func(a *table.Action) error { return a.Join(c.joining()) }))
}

func ride(c *call) (chat.Reply, error) {
	if c.id.Target = sheet.ID(c.chosenNumber()); c.id.Target != 0 {
		return join(c)
	}
	return c.showInRound(func(s table.Seen) ([]chat.Message, error) {
		if err := s.CheckLive(); err != nil {
			return nil, err
		}
		own := s.Cast.Active(s.User.ID)
		drivers := s.Scene.Where(func(seat *scene.Seat) bool { return seat.Racing() && s.Field().Who(seat) != own })
		if len(drivers) == 0 {
			return nil, refusal.Illegal.Say("Nobody else is driving yet, so there is nobody to ride with.")
		}
		return view.RidePanel(s, drivers), nil
	})
}

func addNPCs(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error {
		return a.AddNPCs(table.NPCs{
			Name: c.text("name"), Driving: c.optional("driving"), Skill: c.optional("skill"), Shooting: c.optional("shooting"), Health: c.optional("health"),
			Vehicle: c.text("vehicle"), Count: c.optional("count"), Style: c.text("style"), Joining: c.joining(),
		})
	})
}

func status(c *call) (chat.Reply, error) { return c.actAndShow((*table.Action).Status, view.Status) }

func done(c *call) (chat.Reply, error) {
	return c.act(c.inRound(func(a *table.Action) error { return a.Done(c.who()) }))
}

func away(c *call) (chat.Reply, error) {
	return c.act(func(a *table.Action) error { return a.Away(c.who(), c.optional("spend")) })
}

func back(c *call) (chat.Reply, error) {
	return c.act(func(a *table.Action) error { return a.Back(c.who()) })
}

// leave asks who, if its button is pressed by someone for whom that isn't plain.
func leave(c *call) (chat.Reply, error) {
	if c.id.Who = sheet.ID(c.chosenNumber()); c.Kind != chat.Slash && c.id.Who == 0 {
		s, err := c.look()
		if err == nil {
			err = cmp.Or(c.checkEpoch(s.Open), s.CheckLive())
		}
		if err != nil {
			return chat.Reply{}, err
		}
		own := s.Scene.Where(func(seat *scene.Seat) bool { return s.Field().Who(seat).Owner == s.User.ID })
		controlled := s.Scene.Where(func(seat *scene.Seat) bool { return s.Controls(s.Field().Who(seat)) })
		if len(controlled) > 0 && (len(own) != 1 || c.id.Flag) {
			return update(view.LeavePanel(s, controlled)), nil
		}
		if len(own) == 1 {
			c.id.Who = own[0].Character
		}
	}
	return c.announce(c.inRound(func(a *table.Action) error { return a.Leave(c.who()) }))
}

// end asks first only if it would discard someone's sealed order, since undo
// brings back everything else.
func end(c *call) (chat.Reply, error) {
	if c.Kind == chat.Slash {
		seen, err := c.look()
		if err != nil {
			return chat.Reply{}, err
		}
		if seen.CheckEnder() == nil && slices.ContainsFunc(seen.Sealed, func(id sheet.ID) bool { return !seen.Scene.Seat(id).Auto() }) {
			id := button.ID{Verb: button.End, Table: c.table, Epoch: seen.Epoch}
			return private(view.Confirm(id, "End **%s** with no winner? The orders that are sealed will be discarded unseen.", seen.Scene.Name)), nil
		}
	}
	return c.announce(c.inRound((*table.Action).End))
}
