package command

import (
	"maps"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

func screenSteps() steps {
	return steps{
		"":                  showScreen,
		view.StepAsk:        gmPanel(view.RequestChoice),
		view.StepAskCheck:   gmForm(view.AskCheckForm, askByForm),
		view.StepAskTest:    gmForm(view.AskTestForm, askByForm),
		view.StepRequests:   listRequests,
		view.StepHandTurn:   gmForm(view.TurnForm, handTurn),
		view.StepHazard:     gmForm(view.GMHazardForm, throwHazard, "difficulty"),
		view.StepOpponent:   gmForm(view.OpponentForm, addOpponent, "skill", "grit"),
		view.StepNarrate:    narrateFromScreen,
		view.StepScenes:     gmPanel(view.SceneChoice),
		view.StepBoard:      showBoard,
		view.StepPause:      pause,
		view.StepResume:     resume,
		view.StepReveal:     revealNow,
		view.StepUndo:       confirmUndo,
		view.StepOpenSheet:  openChosenSheet,
		view.StepMore:       gmPanel(view.MoreScreen),
		view.StepRollDice:   gmForm(view.DiceForm, rollDice),
		view.StepInitiative: initiative,
		view.StepTag:        gmForm(view.TagForm, sceneTag),
		view.StepTracker:    gmForm(view.TrackerForm, tracker, "successes", "failures"),
		view.StepCounter:    gmForm(view.CounterForm, count, "change", "max"),
		view.StepRefresh:    refreshPlayers,
		view.StepExtend:     gmForm(view.ExtendForm, extend),
		view.StepCorrect:    gmForm(view.CorrectionForm, correct, "position", "difficulty"),
		view.StepBringCard:  status,
		view.StepEnd:        end,
	}
}

func checkScreen(s table.Seen) error { return s.CheckGM("deed.screen") }

func showScreen(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) { return drawScreen(r, s) })
}

func drawScreen(r *request, s table.Seen) ([]chat.Message, error) {
	if err := checkScreen(s); err != nil {
		if refusal.As(err).Code == refusal.NoGM {
			return view.UnclaimedScreen(r.lang, s), nil
		}
		return nil, err
	}
	step, err := r.Referee.LastStep(r.ctx, r.table)
	if err != nil {
		return nil, err
	}
	return view.Screen(r.lang, s, s.CheckUndo(step) == nil), nil
}

// gmPanel shows a GM one of the screen's further pages.
func gmPanel(draw func(*lang.Language, table.Seen) []chat.Message) handler {
	return func(r *request) (chat.Reply, error) {
		return r.show(func(s table.Seen) ([]chat.Message, error) { return draw(r.lang, s), checkScreen(s) })
	}
}

// gmForm is byFields for one of the screen's forms.
func gmForm(form func(*lang.Language, table.Seen) chat.Form, run handler, numbers ...string) handler {
	return byFields(func(r *request, s table.Seen) (chat.Form, error) {
		if err := checkScreen(s); err != nil {
			return chat.Form{}, err
		}
		if view.NeedsRound(r.id.Word) {
			if err := s.CheckUnderway(); err != nil {
				return chat.Form{}, refusal.Stale.Saying(refusal.As(err).Says)
			}
		}
		return form(r.lang, s), nil
	}, run, numbers...)
}

// askByForm reads the menus of a request's form, some of which stand for two options.
func askByForm(r *request) (chat.Reply, error) {
	given := maps.Clone(r.options)
	for _, name := range []string{"danger", "difficulty"} {
		if number, secret := strings.CutSuffix(given[name], view.InSecret); secret {
			given[name], given["secret"] = number, "true"
		}
	}
	maps.DeleteFunc(given, func(name, value string) bool { return name != "for" && value == view.Unspecified })
	return withOptions(askToRoll, given)(r)
}

// narrateFromScreen opens a post's form with the narrator as its speaker, even for a GM who plays a character.
func narrateFromScreen(r *request) (chat.Reply, error) {
	return withOptions(say, options{"as": r.lang.Label("post.narrator")})(r)
}

func listRequests(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		if err := checkScreen(s); err != nil {
			return nil, err
		}
		if len(s.OpenAsks()) == 0 {
			return nil, refusal.Stale.Say("ask.none_open")
		}
		return view.Asks(r.lang, s, s.OpenAsks()), nil
	})
}

func openChosenSheet(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		return drawSheet(r, s, sheet.Ref{ID: sheet.ID(r.chosenNumber())})
	})
}

// openLobby opens the kind of scene that its button names.
func openLobby(r *request) (chat.Reply, error) {
	mode, err := scene.Kind(r.id.Word).Mode()
	if err != nil {
		return chat.Reply{}, err
	}
	return r.act(r.ifPostable(func(a *table.Action) error { return a.Lobby().OpenScene(mode, scene.Amendment{}) }))
}
