package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/view/picture"
	"github.com/jehu/jehu/rules/race"
)

// revealPicture describes the picture of a reveal.
func revealPicture(e *journal.Reveal) []byte {
	lanes := revealedLanes(e)
	driver := func(lane journal.Lane) picture.Driver {
		d := picture.Driver{Name: lane.Name, Number: lane.Number, Vehicle: lane.Vehicle, Pool: lane.Pool, Rating: lane.Rating, CrashedEarlier: lane.Crashed}
		if at := slices.IndexFunc(e.Racers, func(r journal.Racer) bool { return r.Number == lane.Number }); at >= 0 {
			r := e.Racers[at]
			d.Move, d.Raised, d.Crashed, d.CrashedEarlier = string(r.Move), r.Raise, r.Crashed, false
		}
		return d
	}
	if kindOf(e) == scene.Race {
		spec := &picture.Race{Title: e.Scene, Round: e.Round, Length: e.Length, Dash: e.DashLine, Difficulty: e.Raised}
		for _, lane := range lanes {
			spec.Racers = append(spec.Racers, picture.Racer{Driver: driver(lane), From: lane.From, To: lane.To, Winner: slices.Contains(e.Winners, lane.Name)})
		}
		return picture.Spec{Race: spec}.Encode()
	}
	spec := &picture.Chase{Title: e.Scene, Round: e.Round, Difficulty: e.Raised}
	for _, lane := range lanes {
		won := slices.Contains(e.Winners, lane.Name)
		if lane.Runner {
			spec.Runner, spec.Escaped = driver(lane), won
		} else {
			spec.Pursuers = append(spec.Pursuers, picture.Pursuer{Driver: driver(lane), From: lane.From, To: lane.To, DroppedOut: lane.Dropped, Caught: won && lane.To == 0})
		}
	}
	return picture.Spec{Chase: spec}.Encode()
}

// chartPicture describes the chart of a race that has just ended, if it had a reveal.
func chartPicture(s table.Seen, e *journal.Result) []byte {
	if s.Scene == nil || s.Scene.Kind != scene.Race {
		return nil
	}
	chart := &picture.Chart{Title: e.Scene, Length: s.Scene.Length, Dash: s.Scene.DashLine()}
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
	return picture.Spec{Chart: chart}.Encode()
}
