package chase

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/bot/internal/view/picture"
	rules "github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/race"
)

func (Mode) Emblem() string { return "🚨" }

func (Mode) WriteField(w view.SceneWriter) {
	f := w.Seen.Field()
	w.Line("chase.card", f.Difficulty, f.Terrain, rules.MaxLead)
	w.Road()
	for _, runner := range f.Runners() {
		after := w.Names(f.Where(func(o *scene.Seat) bool { return o.Running() && o.Follows == runner.Character }))
		w.Put(words.If(len(after) > 0 && !w.Cramped(), "chase.followers", w.Name(runner), after))
	}
}

// Entrant says whom each pursuer will follow, where there are several runners.
func (Mode) Entrant(w view.SceneWriter, seat *scene.Seat) (words.Phrase, bool) {
	start := linedUp(w.Seen.Scene)
	seat = start.Seat(seat.Character)
	switch runner := start.Seat(seat.Follows); {
	case slices.Contains(unfollowed(start), seat) && len(start.Drivers()) > len(start.Runners()):
		return words.Say("chase.runner_unfollowed"), false
	case seat.Role == scene.Runner:
		return words.Say("chase.runner"), false
	case runner != nil && seat.Drives() && !w.Cramped():
		return words.Commas(words.If(w.Roomy(), "chase.pursuer"), words.Say("chase.follows", w.Name(runner))), false
	}
	return words.If(seat.Drives() && w.Roomy(), "chase.pursuer"), false
}

func (Mode) Verdict(e *journal.Result) words.Phrase {
	escapes, caught := words.Say("verdict.escapes", e.Runner), words.Say("verdict.caught", e.Runner)
	switch e.Ending {
	case journal.Ending(rules.SuddenEscape):
		return words.Lines(escapes, words.Say("verdict.sudden_escape"))
	case journal.Ending(rules.NoPursuers):
		return words.Lines(escapes, words.Say("verdict.no_pursuers"))
	case journal.Ending(rules.RunDown):
		return words.Lines(caught, words.Say("verdict.run_down", e.Winners))
	case journal.Ending(rules.RunnerCrashed):
		return words.Lines(caught, words.Say("verdict.runner_crashed"))
	case journal.Scattered:
		return words.Lines(words.If(len(e.Escaped) > 0, "verdict.all_escape", e.Escaped), words.If(len(e.Caught) > 0, "verdict.all_caught", e.Caught))
	case journal.GaveUp:
		return words.Lines(caught, words.Say("verdict.gave_up"))
	}
	return words.Phrase{}
}

func (Mode) Advice(move race.Move) words.Phrase {
	if move == race.Swerve {
		return words.Say("chase.swerve_advice", race.SwerveFee)
	}
	return words.If(move == race.Dash, "chase.dash_advice")
}

func (Mode) Dashes() words.Phrase { return words.Say("chase.dashes") }

func (Mode) Moved(e *journal.Reveal, r journal.Racer) words.Phrase {
	switch {
	case r.Caught:
		return words.Say("chase.is_caught")
	case r.Escaped:
		return words.Say("chase.clean_away")
	case e.CutOff(r):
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
	change := words.Say("chase.lead_change", r.From, r.To, words.Aside(view.MoveParts(r, step, "chase.for_vehicle")...))
	if r.Dropped {
		return words.Say("chase.drops_out", change)
	}
	return change
}

func (Mode) Rammed(loser string) words.Phrase {
	return words.Say("chase.rammed", loser)
}

func (Mode) Footnote(*journal.Reveal) words.Phrase { return words.Phrase{} }

func (Mode) DrawnLane(_ *journal.Reveal, r journal.Racer) journal.Lane { return r.Lane }

func (Mode) Picture(e *journal.Reveal) *picture.Spec {
	spec := &picture.Chase{Title: e.Scene, Round: e.Round, Difficulty: e.Raised}
	lanes := view.RevealedLanes(e)
	runners := slices.DeleteFunc(slices.Clone(lanes), func(lane journal.Lane) bool { return !lane.Runner })
	for _, runner := range runners {
		drawn := picture.Runner{Driver: view.PicturedDriver(e, runner), Escaped: runner.Escaped || slices.Contains(e.Winners, runner.Name), Caught: runner.Caught}
		for _, lane := range lanes {
			if !lane.Runner && (lane.Follows == runner.Name || len(runners) == 1) {
				caught := lane.To == 0 && !lane.Crashed && (runner.Caught || slices.Contains(e.Winners, lane.Name))
				drawn.Pursuers = append(drawn.Pursuers, picture.Pursuer{Driver: view.PicturedDriver(e, lane), From: lane.From, To: lane.To, DroppedOut: lane.Dropped && !caught, Caught: caught})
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
