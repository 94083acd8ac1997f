package view

import (
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// borrowed is for a sheet that has no Fury's part, and so plays those games with the
// ready-made one's. It shows only what differs from that: spent pools, and a vehicle.
func (p *page) borrowed(c *sheet.Character) {
	var parts []words.Phrase
	for _, a := range c.AllAbilities() {
		if c.Pool(a) != c.Rating(a) {
			parts = append(parts, words.Say("sheet.ability", a, score(c, a)))
		}
	}
	if len(parts) > 0 {
		p.put(words.Sentences(words.Say("sheet.borrowed", words.Dots(parts...)), c.HarmWords()))
	}
	p.put(c.StabilityWords())
	if v := c.Vehicle; v != sheet.Vehicle(fury.Car()) {
		p.line("sheet.vehicle", words.Vehicle(v.Name), v.Speed, v.Maneuver)
	}
}
