package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/lang"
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

// Replay describes the animation of some reveals, oldest first, with a line to go with it.
func Replay(l *lang.Language, reveals []*journal.Reveal) ([]chat.Message, *picture.Spec) {
	replay := &picture.Replay{}
	for _, e := range reveals {
		_, look := revealedBy(e)
		replay.Reveals = append(replay.Reveals, *look.Picture(e))
	}
	return Say(l, "replay.caption", reveals[0].Scene), &picture.Spec{Replay: replay, Language: l.Tag()}
}

// portraitOf describes the picture of a character's portrait. It is nil if there is none.
func portraitOf(l *lang.Language, c *sheet.Character) []byte {
	if c == nil || c.Portrait == "" {
		return nil
	}
	return picture.Spec{Portrait: &picture.Portrait{ID: c.Portrait, Name: c.Name}, Language: l.Tag()}.Encode()
}

// portraitsIn finds a cast's portraits by their characters' names.
func portraitsIn(cast sheet.Cast) func(name string) portrait.ID {
	return func(name string) portrait.ID {
		if c := cast.Named(name); c != nil {
			return c.Portrait
		}
		return ""
	}
}
