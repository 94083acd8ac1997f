package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view/picture"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/race"
)

// ChaseLook shows a chase.
type ChaseLook struct{}

func (ChaseLook) Emblem() string { return "🚨" }

func (ChaseLook) field(p *page, s table.Seen, d detail) {
	p.line("chase.card", s.Scene.Difficulty, s.Scene.Terrain, chase.MaxLead)
	p.road(s, d)
	for _, runner := range s.Scene.Runners() {
		after := d.names(s, s.Scene.Where(func(o *scene.Seat) bool { return o.Running() && o.Follows == runner.Character }))
		p.put(words.If(len(after) > 0 && d < essentials, "chase.followers", d.name(s.Field().Who(runner).Name), after))
	}
}

func (ChaseLook) entrant(_ table.Seen, seat *scene.Seat, d detail) (words.Phrase, bool) {
	if seat.Role == scene.Runner {
		return words.Say("chase.runner"), false
	}
	return words.If(seat.Drives() && d < noFaces, "chase.pursuer"), false
}

func (ChaseLook) verdict(e *journal.Result) words.Phrase {
	escapes, caught := words.Say("verdict.escapes", e.Runner), words.Say("verdict.caught", e.Runner)
	switch e.Ending {
	case journal.Ending(chase.SuddenEscape):
		return words.Lines(escapes, words.Say("verdict.sudden_escape"))
	case journal.Ending(chase.NoPursuers):
		return words.Lines(escapes, words.Say("verdict.no_pursuers"))
	case journal.Ending(chase.RunDown):
		return words.Lines(caught, words.Say("verdict.run_down", e.Winners))
	case journal.Ending(chase.RunnerCrashed):
		return words.Lines(caught, words.Say("verdict.runner_crashed"))
	case journal.Scattered:
		return words.Lines(words.If(len(e.Escaped) > 0, "verdict.all_escape", e.Escaped), words.If(len(e.Caught) > 0, "verdict.all_caught", e.Caught))
	case journal.GaveUp:
		return words.Lines(caught, words.Say("verdict.gave_up"))
	}
	return words.Phrase{}
}

func (ChaseLook) advice(move race.Move) words.Phrase {
	if move == race.Swerve {
		return words.Say("chase.swerve_advice", race.SwerveFee)
	}
	return words.If(move == race.Dash, "chase.dash_advice")
}

func (ChaseLook) dashes() words.Phrase { return words.Say("chase.dashes") }

func (ChaseLook) moved(e *journal.Reveal, r journal.Racer) words.Phrase {
	switch {
	case r.Caught:
		return words.Say("chase.is_caught")
	case r.Escaped:
		return words.Say("chase.clean_away")
	case cutOff(e, r):
		return words.Say("chase.cut_off")
	case r.Runner:
		return words.If(r.Move == race.Dash, "chase.clean_away")
	}
	step := words.Key("chase.for_margin")
	switch {
	case r.Step > 1:
		step = "chase.for_runner"
	case r.Step < -1:
		step = "chase.for_pursuer"
	}
	change := words.Say("chase.lead_change", r.From, r.To, aside(workings(r, step, "chase.for_vehicle")...))
	if r.Dropped {
		return words.Say("chase.drops_out", change)
	}
	return change
}

func (ChaseLook) rammed(loser string) words.Phrase {
	return words.Say("chase.rammed", loser)
}

func (ChaseLook) footnote(*journal.Reveal) words.Phrase { return words.Phrase{} }

func (ChaseLook) lane(_ *journal.Reveal, r journal.Racer) journal.Lane { return r.Lane }

func (ChaseLook) picture(e *journal.Reveal) *picture.Spec {
	spec := &picture.Chase{Title: e.Scene, Round: e.Round, Difficulty: e.Raised}
	lanes := revealedLanes(e)
	runners := slices.DeleteFunc(slices.Clone(lanes), func(lane journal.Lane) bool { return !lane.Runner })
	for _, runner := range runners {
		drawn := picture.Runner{Driver: pictured(e, runner), Escaped: runner.Escaped || slices.Contains(e.Winners, runner.Name), Caught: runner.Caught}
		for _, lane := range lanes {
			if !lane.Runner && (lane.Follows == runner.Name || len(runners) == 1) {
				caught := lane.To == 0 && !lane.Crashed && (runner.Caught || slices.Contains(e.Winners, lane.Name))
				drawn.Pursuers = append(drawn.Pursuers, picture.Pursuer{Driver: pictured(e, lane), From: lane.From, To: lane.To, DroppedOut: lane.Dropped && !caught, Caught: caught})
			}
		}
		if len(runners) == 1 {
			spec.Runner, spec.Escaped, spec.Pursuers = drawn.Driver, drawn.Escaped, drawn.Pursuers
		} else {
			spec.Runners = append(spec.Runners, drawn)
		}
	}
	return &picture.Spec{Chase: spec}
}

func (ChaseLook) chart(table.Seen, *journal.Result) *picture.Spec { return nil }
