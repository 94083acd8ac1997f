package view

import (
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view/picture"
	"github.com/jehu/jehu/rules/fury"
)

// busyScene is how many participants a card gives a line each, so that it fits a phone.
const busyScene = 6

// CombatLook shows a combat.
type CombatLook struct{}

func (CombatLook) Emblem() string { return "🔥" }

func (CombatLook) field(p *page, s table.Seen, d detail) {
	field := s.Field()
	for _, side := range field.Sides() {
		p.put(words.If(d < essentials, "combat.side", d.side(side)))
		seats := s.Scene.Where(func(o *scene.Seat) bool { return o.Running() && field.Side(o) == side })
		var pack []words.Phrase
		for _, seat := range seats {
			c := field.Who(seat)
			if c.NPC && seat.Drives() && len(s.Scene.Seats) > busyScene {
				pack = append(pack, words.Say("combat.one_of_pack", d.name(c.Name), pool(c, fury.Health)))
				continue
			}
			ride := words.Say("combat.driving", pool(c, fury.Driving))
			if !seat.Drives() {
				ride = words.Say("lobby.with", d.name(s.Cast.Get(seat.With).Name))
			}
			remarks := aside(words.If(c.Harm() == fury.Hurt && !c.Masked && d < essentials, "combat.hurt"), words.If(seat.Absent() && d < essentials, "reveal.away"))
			p.line("combat.fighter", d.name(c.Name), pool(c, fury.Health), ride, remarks)
		}
		p.put(words.If(len(pack) > 0, "combat.pack", words.Commas(pack...)))
	}
	if d < essentials {
		p.list("combat.out", d.names(s, s.Scene.Where(func(o *scene.Seat) bool { return !o.Running() })))
	}
	p.gap()
}

// entrant leaves out the side of an NPC driver, which goes without saying.
func (CombatLook) entrant(s table.Seen, seat *scene.Seat, _ detail) (words.Phrase, bool) {
	return words.Phrase{}, !s.Field().Who(seat).NPC || !seat.Drives()
}

func (CombatLook) verdict(e *journal.Result) words.Phrase {
	var sides []scene.Side
	for _, name := range e.Winners {
		sides = append(sides, scene.Side(name))
	}
	return words.If(e.Ending == journal.LastSide, "verdict.last_side", sides)
}

func (CombatLook) chart(table.Seen, *journal.Result) *picture.Spec { return nil }
