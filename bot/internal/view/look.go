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

// Looks is the registry of how each kind of scene is shown.
var Looks = map[scene.Kind]Look{scene.Race: RaceLook{}, scene.Chase: ChaseLook{}, scene.Combat: CombatLook{}}

// Look is how one scene.Mode is shown.
type Look interface {
	Emblem() string
	// field writes how things stand, for a round's card.
	field(p *page, s table.Seen, d detail)
	// entrant is what the lobby remarks of a seat, if anything.
	entrant(s table.Seen, seat *scene.Seat, d detail) (role words.Phrase, sided bool)
	// verdict says who won and why, for the endings that are the mode's own.
	verdict(e *journal.Result) words.Phrase
	// chart describes the picture of a scene that has just ended, or is nil.
	chart(s table.Seen, e *journal.Result) *picture.Spec
}

// roadLook is the Look of a scene.OrderMode.
type roadLook interface {
	Look
	// advice explains a move on the order panel.
	advice(move race.Move) words.Phrase
	// dashes is the deed of a driver who dashes, and moved what came of any order.
	dashes() words.Phrase
	moved(e *journal.Reveal, r journal.Racer) words.Phrase
	// rammed is what the loser of a collision loses.
	rammed(loser string) words.Phrase
	// footnote is what a reveal says of the round as a whole.
	footnote(e *journal.Reveal) words.Phrase
	// lane is where a driver is drawn after a reveal.
	lane(e *journal.Reveal, r journal.Racer) journal.Lane
	picture(e *journal.Reveal) *picture.Spec
}

func lookOf(s table.Seen) Look { return Looks[s.Scene.Kind] }

// revealedBy returns the mode that logs reveals of this one's type.
func revealedBy(e *journal.Reveal) (*scene.Traits, roadLook) {
	at := slices.IndexFunc(scene.Modes, func(m scene.Mode) bool { return m.Traits().Entry == e.Type })
	traits := scene.Modes[at].Traits()
	return traits, Looks[traits.Kind].(roadLook)
}

// verdict says who won a scene, and why.
func verdict(e *journal.Result) words.Phrase {
	if e.Ending == journal.Ending(race.Wipeout) {
		return words.Say("verdict.wipeout")
	}
	if look, known := Looks[scene.Kind(e.Kind)]; known {
		if own := look.verdict(e); !own.IsZero() {
			return own
		}
	}
	return words.Say("verdict.stopped", e.Scene)
}
