package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view/picture"
	"github.com/jehu/jehu/rules/race"
)

// RaceLook shows a race.
type RaceLook struct{}

func (RaceLook) Emblem() string { return "🏁" }

func (RaceLook) field(p *page, s table.Seen, d detail) {
	p.line("race.card", s.Scene.Difficulty, s.Scene.DashLine(), s.Scene.Length)
	if len(s.Scene.Features) > 0 && d < noFaces {
		p.line("race.features", words.Semicolons(s.Scene.Features...))
	}
	p.road(s, d)
}

func (RaceLook) entrant(table.Seen, *scene.Seat, detail) (words.Phrase, bool) {
	return words.Phrase{}, false
}

func (RaceLook) verdict(e *journal.Result) words.Phrase {
	why, won := map[race.Ending]words.Key{
		race.Dashed: "verdict.dashed", race.Finished: "verdict.finished",
		race.LastRunning: "verdict.last_running",
	}[race.Ending(e.Ending)]
	if !won {
		return words.Phrase{}
	}
	tie := map[race.TieBreak]words.Key{
		race.ByDistance: "verdict.by_distance",
		race.ByMargin:   "verdict.by_margin",
		race.BySpeed:    "verdict.by_speed",
		race.ByRollOff:  "verdict.by_roll_off",
		race.DeadHeat:   "verdict.dead_heat",
	}[e.TieBreak]
	return words.Lines(words.Say("verdict.wins", e.Winners), words.Sentences(words.Say(why), words.Say(tie)))
}

func (RaceLook) advice(move race.Move) words.Phrase {
	if move == race.Swerve {
		return words.Say("race.swerve_advice", race.SwerveFee)
	}
	return words.If(move == race.Dash, "race.dash_advice")
}

func (RaceLook) dashes() words.Phrase { return words.Say("race.dashes") }

func (RaceLook) moved(_ *journal.Reveal, r journal.Racer) words.Phrase {
	parts := workings(r, "race.for_success", "race.for_margin")
	if len(parts) == 1 && r.Step != 0 {
		parts = nil
	}
	switch {
	case r.Move == race.Dash && !r.Crashed:
		return words.Say("race.first_across")
	case r.To > r.From:
		return words.Say("race.moves", r.To-r.From, r.To, aside(parts...))
	case r.To < r.From:
		return words.Say("race.falls_back", r.From-r.To, r.To, aside(parts...))
	}
	return words.If(!r.Crashed, "race.stays", r.To, aside(parts...))
}

func (RaceLook) rammed(loser string) words.Phrase {
	return words.Say("race.rammed", loser)
}

func (RaceLook) footnote(e *journal.Reveal) words.Phrase {
	return words.If(e.Swerved, "race.swerved")
}

// lane has a winning Dash at the finish, though the log has it where it began.
func (RaceLook) lane(e *journal.Reveal, r journal.Racer) journal.Lane {
	if r.Move == race.Dash && !r.Crashed {
		r.To = e.Length
	}
	return r.Lane
}

func (RaceLook) picture(e *journal.Reveal) *picture.Spec {
	spec := &picture.Race{Title: e.Scene, Round: e.Round, Length: e.Length, Dash: e.DashLine, Difficulty: e.Raised}
	for _, f := range e.Features {
		spec.Features = append(spec.Features, picture.Feature(f))
	}
	for _, lane := range revealedLanes(e) {
		spec.Racers = append(spec.Racers, picture.Racer{Driver: pictured(e, lane), From: lane.From, To: lane.To, Winner: slices.Contains(e.Winners, lane.Name)})
	}
	return &picture.Spec{Race: spec}
}

// chart is nil for a race that had no reveal.
func (RaceLook) chart(s table.Seen, e *journal.Result) *picture.Spec {
	chart := &picture.Chart{Title: e.Scene, Length: s.Scene.Length, Dash: s.Scene.DashLine(), Rounds: e.Rounds}
	revealed := false
	for i, seat := range s.Scene.Drivers() {
		name := s.Cast.Get(seat.Character).Name
		line := picture.Line{Name: name, Number: i + 1, Start: seat.TrailFrom, Positions: slices.Clone(seat.Trail), Crashed: seat.Out == scene.Crashed, Winner: slices.Contains(e.Winners, name)}
		if len(line.Positions) == 0 {
			continue
		}
		if line.Winner && e.Ending == journal.Ending(race.Dashed) {
			line.Positions[len(line.Positions)-1] = s.Scene.Length
		}
		chart.Lines, revealed = append(chart.Lines, line), revealed || len(line.Positions) > 1
	}
	if !revealed {
		return nil
	}
	return &picture.Spec{Chart: chart}
}
