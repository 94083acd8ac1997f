package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/chase"
)

// The three commands that open a lobby share their options with /scene settings.

func raceCommand() command {
	return command{name: "race", about: "Open the lobby of a race", run: opener(scene.Race),
		options: settingOptions("name", "length", "difficulty", "deadline", "adrenaline", "saves", "attacks")}
}

func chaseCommand() command {
	return command{name: "chase", about: "Open the lobby of a chase", run: opener(scene.Chase),
		options: settingOptions("name", "lead", "terrain", "difficulty", "deadline", "adrenaline", "saves", "attacks")}
}

func combatCommand() command {
	return command{name: "combat", about: "Open the lobby of a road combat", run: opener(scene.Combat),
		options: settingOptions("name", "deadline", "saves")}
}

// settingOptions returns the named options or, for none, all of them.
func settingOptions(names ...string) []option {
	lengths := func(*call, table.Seen) []chat.Choice {
		return []chat.Choice{{Label: "5 (a drag)", Value: "5"}, {Label: "10 (standard)", Value: "10"}, {Label: "20 (cross-country)", Value: "20"}}
	}
	return slices.DeleteFunc([]option{
		text("name", "What to call it"),
		integer("length", "The Track's length, 2 to 100 (usually 10)").suggesting(lengths),
		integer("lead", "The starting Lead, 1 to 9 (usually 5)"),
		text("terrain", "Open favours Speed, and cramped Maneuver").oneOf("open", "normal", "cramped"),
		integer("difficulty", "The starting Difficulty, 2 to 12 (usually 4)"),
		text("deadline", "Time for each round, such as 90s or 24h, or none").suggesting(deadlines()),
		text("adrenaline", "Adrenaline Dice, and what a failed save costs").oneOf("off", "setback", "crash"),
		text("saves", "The usual save: driving, check, gm, or dice such as 2d6+1 vs 8").suggesting(saveKinds()),
		boolean("attacks", "Allow attacks"),
	}, func(o option) bool { return len(names) > 0 && !slices.Contains(names, o.Name) })
}

func (c *call) amendment() scene.Amendment {
	return scene.Amendment{
		Name: c.text("name"), Deadline: c.text("deadline"), Saves: c.text("saves"),
		Length: c.optional("length"), Lead: c.optional("lead"), Difficulty: c.optional("difficulty"),
		Terrain: chase.Terrain(c.text("terrain")), Stakes: scene.Stakes(c.text("adrenaline")), Attacks: c.optionalFlag("attacks"),
	}
}

// checkPostable refuses to begin what could never be posted.
func (c *call) checkPostable() error {
	if c.Place.Locked && len(c.Place.Missing) == 0 {
		return refusal.Forbidden.Say("I can't post in a locked thread. Unlock it, or play somewhere else.")
	}
	if obstacle := view.Obstacle(c.Place); obstacle != "" {
		return refusal.Forbidden.Say("%s", obstacle)
	}
	return nil
}

func opener(kind scene.Kind) handler {
	return func(c *call) (chat.Reply, error) {
		return c.actAndShow(func(a *table.Action) error { return cmp.Or(c.checkPostable(), a.OpenScene(kind, c.amendment())) }, lobbyOpened)
	}
}

func rematch(c *call) (chat.Reply, error) {
	return c.actAndShow(c.inRound(func(a *table.Action) error { return cmp.Or(c.checkPostable(), a.Rematch()) }), lobbyOpened)
}

func lobbyOpened(s table.Seen) []chat.Message {
	if s.IsGM() {
		return view.Say("The lobby is open, and you are its GM. Press `Start` once everyone is in.")
	}
	return view.Say("The lobby is open. %s can `Start` it once everyone is in.", s.Masters())
}

// settings changes what its options, form or menu give, and otherwise shows the panel.
func settings(c *call) (chat.Reply, error) {
	if c.id.Word != "" {
		c.Options = map[string]string{c.id.Word: c.chosen()}
	}
	if len(c.Options) == 0 {
		return c.showInRound(func(s table.Seen) ([]chat.Message, error) {
			if err := s.CheckConfigurer(); err != nil {
				return nil, err
			}
			return view.SettingsPanel(s), nil
		})
	}
	if err := c.readNumbers("length", "lead", "difficulty"); err != nil {
		return chat.Reply{}, err
	}
	return c.actAndShow(c.inRound(func(a *table.Action) error { return a.Configure(c.amendment()) }), func(s table.Seen) []chat.Message {
		if !s.Scene.Live() {
			return view.Say("The settings are changed, and the scene has ended.")
		}
		return view.SettingsPanel(s)
	})
}

func amend(c *call) (chat.Reply, error) {
	if c.Kind == chat.Submit {
		return settings(c)
	}
	return c.ask(func(s table.Seen) (chat.Form, error) {
		if err := cmp.Or(c.checkEpoch(s.Open), s.CheckConfigurer()); err != nil {
			return chat.Form{}, err
		}
		return view.SettingsForm(s), nil
	})
}
