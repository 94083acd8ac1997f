package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/modes"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/chase"
)

// sceneOpeners are the commands that open a lobby, one for each mode. They share
// their options with /scene settings.
func sceneOpeners() (all []command) {
	for _, mode := range modes.All() {
		kind := string(mode.Traits().Kind)
		options := settingOptions(mode.Traits().Options...)
		if _, onTheRoad := mode.(scene.OrderMode); onTheRoad {
			options = append(options, text("prize").suggesting(orTyped(secretEntries)))
		}
		all = append(all, command{name: kind, run: opener(mode), options: options})
	}
	return all
}

// settingOptions returns the named options or, for none, all of them.
func settingOptions(names ...scene.Option) []option {
	lengths := func(r *request, _ table.Seen) []chat.Choice {
		return []chat.Choice{{Label: r.lang.Label("race.drag"), Value: "5"}, {Label: r.lang.Label("race.standard"), Value: "10"}, {Label: r.lang.Label("race.cross_country"), Value: "20"}}
	}
	return slices.DeleteFunc([]option{
		text("name"),
		integer("length").suggesting(lengths),
		integer("lead"),
		text("terrain").oneOf("open", "normal", "cramped"),
		integer("difficulty"),
		text("deadline").suggesting(deadlines()),
		text("adrenaline").oneOf("off", "setback", "crash"),
		text("saves").suggesting(saveKinds()),
		boolean("attacks"),
		paceOption(),
		text("track").suggesting(savedTracks),
	}, func(o option) bool { return len(names) > 0 && !slices.Contains(names, scene.Option(o.Name)) })
}

func paceOption() option { return text("pace").oneOf(string(scene.AutoPace), string(scene.GMPace)) }

func (o options) amendment() scene.Amendment {
	return scene.Amendment{
		Name: o.text("name"), Deadline: o.text("deadline"), Saves: o.text("saves"), Track: o.text("track"), Pace: scene.Pace(o.text("pace")),
		Length: o.optional("length"), Lead: o.optional("lead"), Difficulty: o.optional("difficulty"),
		Terrain: chase.Terrain(o.text("terrain")), Stakes: scene.Stakes(o.text("adrenaline")), Attacks: o.optionalFlag("attacks"),
	}
}

func opener(mode scene.Mode) handler {
	return func(r *request) (chat.Reply, error) {
		return r.actAndShow(r.ifPostable(func(a *table.Action) error {
			if err := a.Lobby().OpenScene(mode, r.amendment()); err != nil {
				return err
			}
			return a.Notebook().OfferPrize(r.text("prize"))
		}), lobbyOpened)
	}
}

func rematch(r *request) (chat.Reply, error) {
	return r.actAndShow(r.inRound(r.ifPostable(func(a *table.Action) error { return a.Lobby().Rematch() })), lobbyOpened)
}

func lobbyOpened(l *lang.Language, s table.Seen) []chat.Message {
	switch {
	case s.IsGM():
		return view.Say(l, "lobby.open_gm")
	case s.Challenger == s.User.ID:
		return view.Say(l, "lobby.open_challenger")
	case len(s.ActingGMs()) == 0:
		return view.Say(l, "lobby.open_no_gm")
	}
	return view.Say(l, "lobby.open", s.ActingGMs())
}

// settings changes what its options, form or menu give, and otherwise shows the panel.
func settings(r *request) (chat.Reply, error) {
	given := r.options
	if r.id.Word != "" {
		given = options{r.id.Word: r.chosen()}
	}
	if len(given) == 0 {
		return r.showInRound(func(s table.Seen) ([]chat.Message, error) {
			if err := s.CheckConfigurer(); err != nil {
				return nil, err
			}
			return view.SettingsPanel(r.lang, s), nil
		})
	}
	if err := r.checkNumbers("length", "lead", "difficulty"); err != nil {
		return chat.Reply{}, err
	}
	return r.actAndShow(r.inRound(func(a *table.Action) error { return a.Lobby().Configure(given.amendment()) }), func(_ *lang.Language, s table.Seen) []chat.Message {
		if !s.Scene.Live() {
			return view.Say(r.lang, "settings.ended")
		}
		return view.SettingsPanel(r.lang, s)
	})
}

// amend opens the form of the settings that are typed, and takes it back.
func amend(r *request) (chat.Reply, error) {
	if r.Kind == chat.Submit {
		return settings(r)
	}
	return r.openForm(func(s table.Seen) (chat.Form, error) {
		if err := cmp.Or(r.checkEpoch(s.Open), s.CheckConfigurer()); err != nil {
			return chat.Form{}, err
		}
		return view.SettingsForm(r.lang, s), nil
	})
}
