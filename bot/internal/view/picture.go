package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

// PicturedDriver describes a driver for the picture of a reveal.
func PicturedDriver(e *journal.Reveal, lane journal.Lane) picture.Driver {
	d := picture.Driver{Name: lane.Name, Number: lane.Number, Vehicle: lane.Vehicle, Pool: lane.Pool, Rating: lane.Rating, CrashedEarlier: lane.Crashed, Hidden: lane.Sheet == journal.Withheld}
	if at := slices.IndexFunc(e.Racers, func(r journal.Racer) bool { return r.Number == lane.Number }); at >= 0 {
		r := e.Racers[at]
		d.Move, d.Raised, d.Crashed, d.CrashedEarlier = string(r.Move), r.Raise, r.Crashed, false
	}
	return d
}
