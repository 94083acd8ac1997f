package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// addOpponent makes what the form describes, and seats it if a scene is open. One with
// tags is a threat, which can be rolled against as well as seated.
func addOpponent(r *request) (chat.Reply, error) {
	npcs := table.NPCs{Name: r.text("name"), Skill: r.optional("skill"), Vehicle: r.text("vehicle"), Count: r.optional("count")}
	if r.text("count") == string(scene.Runner) {
		npcs.Count, npcs.Role = nil, scene.Runner
	}
	if r.flag("hidden") {
		npcs.Hidden = new(true) // A box left empty must not unhide an NPC that is named again.
	}
	threat := table.Threat{Name: npcs.Name, Tags: r.text("tags"), Grit: r.optional("grit"), Count: npcs.Count, Hidden: npcs.Hidden}
	_, askedForTags := r.options["tags"]
	return r.act(func(a *table.Action) error {
		switch {
		case a.Scene.Live() && threat.Tags != "":
			return seatThreats(a, threat, npcs)
		case a.Scene.Live():
			return a.Lobby().AddNPCs(npcs)
		case askedForTags:
			return a.Board().Threaten(threat)
		case r.id.Flag:
			return refusal.Stale.Say("scene.none")
		}
		_, err := a.Sheets().Create(table.Details{Name: npcs.Name, Abilities: r.text("abilities"), Vehicle: npcs.Vehicle, Marks: npcs.Marks}, true)
		return err
	})
}

// seatThreats adds threats, and gives each a seat.
func seatThreats(a *table.Action, threat table.Threat, seating table.NPCs) error {
	before := slices.Clone(a.Cast)
	if err := a.Board().Threaten(threat); err != nil {
		return err
	}
	names := a.Cast.Where(func(c *sheet.Character) bool { return before.Get(c.ID) == nil }).Names()
	if len(names) == 0 {
		names = []string{threat.Name} // it was on the board already
	}
	for _, name := range names {
		seating.Name, seating.Count = name, nil
		if err := a.Lobby().AddNPCs(seating); err != nil {
			return err
		}
	}
	return nil
}
