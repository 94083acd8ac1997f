package view

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/race"
)

func standings(e *journal.Result) words.Phrase {
	lines := []words.Phrase{words.Say("result.heading", e.Scene, e.Rounds)}
	running := words.Key("result.running")
	if mode, err := scene.Kind(e.Kind).Mode(); err == nil && !mode.Traits().Vehicles {
		running = "on_foot.standing"
	}
	for _, s := range e.Standings {
		out := words.Term("exit", s.Out)
		var line words.Phrase
		switch {
		case s.Place == 0 && s.Out == "" && s.Name == e.Runner:
			line = words.Say("result.runner", s.Name)
		case s.Place == 0 && s.Out == "":
			line = words.Say(running, s.Name)
		case s.Place == 0:
			line = words.Say("result.out", s.Name, out)
		case s.Place == 1 && e.Ending == journal.Ending(race.Dashed):
			line = words.Say("result.dashed", s.Place, s.Name, s.Position)
		case s.Out == "":
			line = words.Say("result.placed", s.Place, s.Name, s.Position)
		default:
			line = words.Say("result.placed_out", s.Place, s.Name, out, s.Position)
		}
		lines = append(lines, line)
	}
	return words.Lines(lines...)
}

// verdict says who won a scene, and why.
func verdict(e *journal.Result) words.Phrase {
	if mode, err := scene.Kind(e.Kind).Mode(); err == nil {
		if own := mode.(Look).Verdict(e); !own.IsZero() {
			return own
		}
	}
	if e.Ending == journal.Ending(race.Wipeout) {
		return words.Say("verdict.wipeout")
	}
	return words.Say("verdict.stopped", e.Scene)
}

// SceneOver has the buttons of a scene that has ended.
func SceneOver(l *lang.Language, s table.Seen, replayable bool) []chat.Message {
	p := page{lang: l}
	p.line("status.over", emblem(s), s.Scene.Name)
	p.resultButtons(s, replayable, 0)
	return p.messages()
}

// resultButtons adds those of the result at an entry of the log or, for 0, of the latest.
func (p *page) resultButtons(s table.Seen, replayable bool, result int64) {
	p.buttonsThatApply(
		optional{true, "button.rematch", chat.Blue, inRound(s, button.Rematch)},
		optional{replayable, "button.replay", chat.Grey, button.ID{Verb: button.Replay, Table: s.Channel, N: int(result)}},
	)
}
