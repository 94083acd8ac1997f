package view

import (
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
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
