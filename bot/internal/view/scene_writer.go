package view

import (
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// busyScene is how many participants a card gives a line each, so that it fits a phone.
const busyScene = 6

// SceneWriter is what a Look writes a scene's card with. A card that overflows its
// message is written again with less room, until it fits.
type SceneWriter struct {
	Seen table.Seen

	page   *page
	detail detail
}

// Roomy reports whether there is room for what players could do without.
func (w SceneWriter) Roomy() bool { return w.detail < noFaces }

// Cramped reports whether there is room only for what play needs.
func (w SceneWriter) Cramped() bool { return w.detail == essentials }

// Busy reports whether there are too many participants to give each a line.
func (w SceneWriter) Busy() bool { return len(w.Seen.Scene.Seats) > busyScene }

// Line adds a line, as words.Say makes a phrase.
func (w SceneWriter) Line(key words.Key, args ...any) { w.Put(words.Say(key, args...)) }

// Put adds a phrase as a line, unless it says nothing.
func (w SceneWriter) Put(line words.Phrase) { w.page.put(line) }

// Gap adds a blank line.
func (w SceneWriter) Gap() { w.page.gap() }

// Road draws the track, and says who rides with whom and who has a penalty.
func (w SceneWriter) Road() { w.page.road(w.Seen, w.detail) }

// Name is a participant's name, shortened if room is short.
func (w SceneWriter) Name(seat *scene.Seat) string {
	return w.detail.seated(w.Seen, w.Seen.Field().Who(seat).Name)
}

// Names is Name for several, which stay distinct however short they are.
func (w SceneWriter) Names(seats []*scene.Seat) []string { return w.detail.names(w.Seen, seats) }

// Side is a side's name, shortened if room is short.
func (w SceneWriter) Side(side scene.Side) scene.Side { return w.detail.side(w.Seen, side) }

// Pool is a participant's points, as far as the reader may know them.
func (w SceneWriter) Pool(seat *scene.Seat, a fury.Ability) words.Phrase {
	return pool(w.Seen.Field().Who(seat), a)
}
