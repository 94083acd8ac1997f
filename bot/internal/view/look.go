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

// Look is how a kind of scene is shown. Every scene.Mode is one too, which
// modes.Register makes sure of.
type Look interface {
	Emblem() string
	// WriteField writes how things stand, for a round's card.
	WriteField(w SceneWriter)
	// Entrant is what the lobby remarks of a seat, and whether it names the seat's side.
	Entrant(w SceneWriter, seat *scene.Seat) (role words.Phrase, sided bool)
	// Verdict says who won and why. It is zero for an ending that any scene can have.
	Verdict(e *journal.Result) words.Phrase
	// Chart describes the picture of a scene that has just ended, or is nil.
	Chart(s table.Seen, e *journal.Result) *picture.Spec
}

// RoadLook is the Look of a scene.OrderMode.
type RoadLook interface {
	Look
	// Advice explains a move on the order panel.
	Advice(move race.Move) words.Phrase
	// Dashes is what a reveal says that a driver does who orders a Dash.
	Dashes() words.Phrase
	// Moved says where an order took its driver.
	Moved(e *journal.Reveal, r journal.Racer) words.Phrase
	// Rammed says what the loser of a collision loses.
	Rammed(loser string) words.Phrase
	// Footnote is what a reveal says of the round as a whole.
	Footnote(e *journal.Reveal) words.Phrase
	// DrawnLane is where a driver is drawn after a reveal.
	DrawnLane(e *journal.Reveal, r journal.Racer) journal.Lane
	Picture(e *journal.Reveal) *picture.Spec
}

// UsualLook is how a mode looks unless it says otherwise.
type UsualLook struct{}

// Entrant remarks nothing.
func (UsualLook) Entrant(SceneWriter, *scene.Seat) (words.Phrase, bool) { return words.Phrase{}, false }

// Chart draws nothing.
func (UsualLook) Chart(table.Seen, *journal.Result) *picture.Spec { return nil }

func lookOf(s table.Seen) Look { return s.Scene.Mode().(Look) }

// revealedBy returns the mode that logged a reveal.
func revealedBy(e *journal.Reveal) (*scene.Traits, RoadLook) {
	at := slices.IndexFunc(scene.Modes, func(m scene.Mode) bool { return m.Traits().Entry == e.Type })
	mode := scene.Modes[at]
	return mode.Traits(), mode.(RoadLook)
}
