package combat

import (
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/fury"
)

func (Mode) Emblem() string { return "🔥" }

// WriteField lists each side's fighters. In a busy scene, its NPCs share a line.
func (Mode) WriteField(w view.SceneWriter) {
	f := w.Seen.Field()
	for _, side := range f.Sides() {
		w.Put(words.If(!w.Cramped(), "combat.side", w.Side(side)))
		var pack []words.Phrase
		for _, seat := range f.Where(func(o *scene.Seat) bool { return o.Running() && f.Side(o) == side }) {
			if f.Who(seat).NPC && seat.Drives() && w.Busy() {
				pack = append(pack, words.Say("combat.one_of_pack", w.Name(seat), w.Pool(seat, fury.Health)))
			} else {
				w.Put(fighter(w, seat))
			}
		}
		w.Put(words.If(len(pack) > 0, "combat.pack", words.Commas(pack...)))
	}
	out := w.Names(f.Where(func(o *scene.Seat) bool { return !o.Running() }))
	w.Put(words.If(len(out) > 0 && !w.Cramped(), "combat.out", out))
	w.Gap()
}

func fighter(w view.SceneWriter, seat *scene.Seat) words.Phrase {
	f := w.Seen.Field()
	c := f.Who(seat)
	var remarks words.Phrase
	if !w.Cramped() {
		remarks = words.Aside(words.If(c.Harm() == fury.Hurt && !c.Masked, "combat.hurt"), words.If(seat.LostAttacks > 0, "combat.lost_attack"), words.If(seat.Absent(), "reveal.away"))
	}
	name, health := w.Name(seat), w.Pool(seat, fury.Health)
	switch {
	case !f.Traits().Vehicles:
		return words.Say("on_foot.fighter", name, health, remarks)
	case seat.Drives():
		return words.Say("combat.fighter", name, health, words.Say("combat.driving", w.Pool(seat, fury.Driving)), remarks)
	}
	return words.Say("combat.fighter", name, health, words.Say("lobby.with", w.Name(f.DriverOf(seat))), remarks)
}

// Entrant leaves out the side of an NPC driver, which goes without saying.
func (Mode) Entrant(w view.SceneWriter, seat *scene.Seat) (words.Phrase, bool) {
	return words.Phrase{}, !w.Seen.Field().Who(seat).NPC || !seat.Drives()
}

func (Mode) Verdict(e *journal.Result) words.Phrase {
	var sides []scene.Side
	for _, name := range e.Winners {
		sides = append(sides, scene.Side(name))
	}
	if mode, err := scene.Kind(e.Kind).Mode(); err == nil && !mode.Traits().Vehicles {
		return words.If(e.Ending == journal.LastSide, "on_foot.last_side", sides)
	}
	return words.If(e.Ending == journal.LastSide, "verdict.last_side", sides)
}
