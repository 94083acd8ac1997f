package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// Sheet shows those of a character's sheets that are in use.
func Sheet(l *lang.Language, s table.Seen, id sheet.ID) []chat.Message {
	c := s.Cast.Get(id)
	p := page{lang: l}
	p.sheet(c)
	p.notedAbout(s, c)
	if !c.NPC {
		p.line("sheet.played_by", c.Owner)
	}
	if s.User.ID != "" && s.Controls(c) {
		p.sheetButtons(s, c)
	}
	messages := p.messages()
	messages[0].Picture = portraitOf(l, c)
	return messages
}

func (p *page) sheet(c *sheet.Character) {
	if c.NPC && !c.WaitsForPlayer() {
		p.line("sheet.npc_heading", c.Name)
	} else {
		p.line("sheet.heading", c.Name)
	}
	p.put(words.If(c.Hidden && !c.Masked && c.Met, "sheet.hidden"))
	p.put(words.If(c.Unmet() && !c.Masked, "sheet.unmet"))
	p.put(words.If(c.WaitsForPlayer(), "pregen.free"))
	p.put(words.If(c.Mook, "sheet.mook"))
	if c.Threat {
		p.put(threat(c))
	} else if c.Fury || !c.Noir {
		p.furySheet(c)
	}
	if c.Noir && !c.Threat {
		if c.Fury {
			p.gap()
		}
		p.noirSheet(c)
	}
	if c.OnlyNoir() && !c.Masked {
		p.borrowed(c)
	}
	if c.Notes != "" {
		p.line("line.quote", c.Notes)
	}
}

func (p *page) furySheet(c *sheet.Character) {
	abilities := slices.DeleteFunc(c.AllAbilities(), func(a fury.Ability) bool {
		return c.Masked || c.Abilities[a] == sheet.Score{} || a == fury.Driving || a == fury.Health
	})
	harm := c.HarmWords()
	if c.Masked {
		harm = words.Phrase{} // its Health is already in words
	}
	p.put(words.Sentences(words.Say("sheet.vitals", score(c, fury.Driving), score(c, fury.Health)), harm))
	p.put(c.StabilityWords())
	var others []words.Phrase
	for _, a := range abilities {
		others = append(others, words.Say("sheet.ability", a, score(c, a)))
	}
	p.put(words.Dots(others...))
	p.put(words.Dots(words.If(c.HitThreshold > 0, "sheet.hit_threshold", c.HitThreshold), words.If(c.Armor > 0, "sheet.armor", c.Armor)))
	p.line("sheet.vehicle", words.Vehicle(c.Vehicle.Name), c.Vehicle.Speed, c.Vehicle.Maneuver)
	if c.Skill != nil {
		p.line("sheet.skill", *c.Skill)
	}
	if left := c.BuildPoints() - c.Build().Spent(); left > 0 && !c.NPC {
		p.line("sheet.unspent", left, c.BuildPoints())
	}
}

func (p *page) noirSheet(c *sheet.Character) {
	for _, t := range c.Trademarks {
		if len(t.Edges) == 0 {
			p.line("sheet.trademark", t.Name)
		} else {
			p.line("sheet.trademark_edges", t.Name, words.Commas(t.Edges...))
		}
	}
	p.put(words.If(len(c.Flaws) > 0, "sheet.flaws", words.Commas(c.Flaws...)))
	p.line("sheet.moxie", c.Moxie, c.Grit)
	p.put(words.If(len(c.Conditions) > 0, "sheet.conditions", words.Terms("condition", c.Conditions)))
	p.injuries(c)
}

func (p *page) injuries(c *sheet.Character) {
	for _, injury := range c.Injuries {
		p.line("sheet.injury", injury.Description, injury.Severity)
	}
	if c.Unplaced != nil {
		p.line("sheet.unplaced", c.Unplaced.Description, c.Unplaced.Severity)
	}
	if c.TakenOut {
		p.line("sheet.taken_out")
	}
}

// score shows a pool, and its rating too unless the two are equal.
func score(c *sheet.Character, a fury.Ability) words.Phrase {
	if c.Masked || c.Pool(a) == c.Rating(a) {
		return pool(c, a)
	}
	return words.Say("sheet.score", words.Number(c.Pool(a)), c.Rating(a))
}

// pool shows the points left. Of a hidden NPC's there is only its Health, in words.
func pool(c *sheet.Character, a fury.Ability) words.Phrase {
	if c.Masked && a == fury.Health {
		return c.State()
	}
	return figure(c.Pool(a), journal.SecrecyOf(c))
}

// ailments lists what is wrong with a character, in either game.
func ailments(c *sheet.Character) words.Phrase {
	wounded := !c.Masked && c.Pool(fury.Health) < c.Rating(fury.Health)
	return words.Commas(words.If(wounded, "sheet.ability", fury.Health, score(c, fury.Health)), words.If(c.Harm() != fury.Fine, "line.plain", c.State()),
		words.Commas(words.Terms("condition", c.Conditions)...), words.Commas(c.InjuryNames()...), words.If(c.TakenOut, "cast.taken_out"))
}
