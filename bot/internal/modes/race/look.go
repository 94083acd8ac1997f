package race

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/bot/internal/view/picture"
	rules "github.com/jehu/jehu/rules/race"
)

func (Mode) Emblem() string { return "🏁" }

func (Mode) WriteField(w view.SceneWriter) {
	s := w.Seen.Scene
	w.Line("race.card", s.Difficulty, s.DashLine(), s.Length)
	if len(s.Features) > 0 && w.Roomy() {
		w.Line("race.features", words.Semicolons(s.Features...))
	}
	w.Road()
}

func (Mode) Verdict(e *journal.Result) words.Phrase {
	why, won := map[rules.Ending]words.Key{
		rules.Dashed: "verdict.dashed", rules.Finished: "verdict.finished",
		rules.LastRunning: "verdict.last_running",
	}[rules.Ending(e.Ending)]
	if !won {
		return words.Phrase{}
	}
	tie := map[rules.TieBreak]words.Key{
		rules.ByDistance: "verdict.by_distance",
		rules.ByMargin:   "verdict.by_margin",
		rules.BySpeed:    "verdict.by_speed",
		rules.ByRollOff:  "verdict.by_roll_off",
		rules.DeadHeat:   "verdict.dead_heat",
	}[e.TieBreak]
	return words.Lines(words.Say("verdict.wins", e.Winners), words.Sentences(words.Say(why), words.Say(tie)))
}

func (Mode) Advice(move rules.Move) words.Phrase {
	if move == rules.Swerve {
		return words.Say("race.swerve_advice", rules.SwerveFee)
	}
	return words.If(move == rules.Dash, "race.dash_advice")
}

func (Mode) Dashes() words.Phrase { return words.Say("race.dashes") }

func (Mode) Moved(_ *journal.Reveal, r journal.Racer) words.Phrase {
	parts := view.MoveParts(r, "race.for_success", "race.for_margin")
	if len(parts) == 1 && r.Step != 0 {
		parts = nil
	}
	switch {
	case r.Move == rules.Dash && !r.Crashed:
		return words.Say("race.first_across")
	case r.To > r.From:
		return words.Say("race.moves", r.To-r.From, r.To, words.Aside(parts...))
	case r.To < r.From:
		return words.Say("race.falls_back", r.From-r.To, r.To, words.Aside(parts...))
	}
	return words.If(!r.Crashed, "race.stays", r.To, words.Aside(parts...))
}

func (Mode) Rammed(loser string) words.Phrase {
	return words.Say("race.rammed", loser)
}

func (Mode) Footnote(e *journal.Reveal) words.Phrase {
	return words.If(e.Swerved, "race.swerved")
}

// DrawnLane has a winning Dash at the finish, though the log has it where it began.
func (Mode) DrawnLane(e *journal.Reveal, r journal.Racer) journal.Lane {
	if r.Move == rules.Dash && !r.Crashed {
		r.To = e.Length
	}
	return r.Lane
}

func (Mode) Picture(e *journal.Reveal) *picture.Spec {
	spec := &picture.Race{Title: e.Scene, Round: e.Round, Length: e.Length, Dash: e.DashLine, Difficulty: e.Raised}
	for _, f := range e.Features {
		spec.Features = append(spec.Features, picture.Feature(f))
	}
	for _, lane := range view.RevealedLanes(e) {
		spec.Racers = append(spec.Racers, picture.Racer{Driver: view.PicturedDriver(e, lane), From: lane.From, To: lane.To, Winner: slices.Contains(e.Winners, lane.Name)})
	}
	return &picture.Spec{Race: spec}
}

// Chart is nil for a race that had no reveal.
func (Mode) Chart(s table.Seen, e *journal.Result) *picture.Spec {
	chart := &picture.Chart{Title: e.Scene, Length: s.Scene.Length, Dash: s.Scene.DashLine(), Rounds: e.Rounds}
	revealed := false
	for i, seat := range s.Scene.Drivers() {
		name := s.Cast.Get(seat.Character).Name
		line := picture.Line{Name: name, Number: i + 1, Start: seat.TrailFrom, Positions: slices.Clone(seat.Trail), Crashed: seat.Out == scene.Crashed, Winner: slices.Contains(e.Winners, name)}
		if len(line.Positions) == 0 {
			continue
		}
		if line.Winner && e.Ending == journal.Ending(rules.Dashed) {
			line.Positions[len(line.Positions)-1] = s.Scene.Length
		}
		chart.Lines, revealed = append(chart.Lines, line), revealed || len(line.Positions) > 1
	}
	if !revealed {
		return nil
	}
	return &picture.Spec{Chart: chart}
}
