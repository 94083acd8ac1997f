package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/fury"
)

// Sheet shows those of a character's sheets that are in use.
func Sheet(s table.Seen, c *sheet.Character) []chat.Message {
	var p page
	p.sheet(s.Sheet(c))
	if !c.NPC {
		p.line("-# Played by %s", c.Owner)
	}
	return p.messages()
}

func (p *page) sheet(c *sheet.Character) {
	if c.NPC {
		p.line("## %s (NPC)", c.Name)
	} else {
		p.line("## %s", c.Name)
	}
	if c.Fury || !c.Noir {
		p.furySheet(c)
	}
	if c.Noir {
		if c.Fury {
			p.gap()
		}
		p.noirSheet(c)
	}
	if c.Notes != "" {
		p.line("> %s", c.Notes)
	}
}

func (p *page) furySheet(c *sheet.Character) {
	abilities := slices.DeleteFunc(fury.Abilities(), func(a fury.Ability) bool {
		return c.Abilities[a] == sheet.Score{} || a == fury.Driving || a == fury.Health
	})
	p.line("**Driving** %s · **Health** %s%s", score(c, fury.Driving), score(c, fury.Health), table.HarmWords(c.Pool(fury.Health), c.NPC))
	var others []chat.Markup
	for _, a := range abilities {
		others = append(others, chat.Format("%s %s", a, score(c, a)))
	}
	if len(others) > 0 {
		p.put(join(others, " · "))
	}
	p.line("🚗 %s: Speed %d, Maneuver %d", c.Vehicle.Name, c.Vehicle.Speed, c.Vehicle.Maneuver)
	if c.Skill != nil {
		p.line("🎲 Adrenaline skill %d", *c.Skill)
	}
	if left := fury.BuildPoints - c.Build().Spent(); left > 0 && !c.NPC {
		p.line("-# Unspent build points: %d of %d", left, fury.BuildPoints)
	}
}

func (p *page) noirSheet(c *sheet.Character) {
	for _, t := range c.Trademarks {
		if len(t.Edges) == 0 {
			p.line("🕵️ **%s**", t.Name)
		} else {
			p.line("🕵️ **%s**: %s", t.Name, t.Edges)
		}
	}
	p.list("Flaws:", c.Flaws)
	p.line("Moxie **%d** · Grit **%d**", c.Moxie, c.Grit)
	p.list("Conditions:", c.Conditions)
	for _, injury := range c.Injuries {
		p.line("🩸 %s (%s)", injury.Description, injury.Severity)
	}
	if c.Unplaced != nil {
		p.line("🩸 %s (%s) has no slot yet. Place it with `/noir worsen`.", c.Unplaced.Description, c.Unplaced.Severity)
	}
	if c.TakenOut {
		p.put("**Taken out.**")
	}
}

// Cast lists the table's characters.
func Cast(s table.Seen) []chat.Message {
	var p page
	for _, c := range s.Cast {
		switch {
		case c.NPC:
			p.line("- **%s** · NPC", c.Name)
		case len(s.Cast.Of(c.Owner)) > 1 && s.Cast.Active(c.Owner) == c:
			p.line("- **%s** · %s (active)", c.Name, c.Owner)
		default:
			p.line("- **%s** · %s", c.Name, c.Owner)
		}
	}
	if len(s.Cast) == 0 {
		p.put("This table has no characters yet. Make one with `/character create`, or `/noir create` for Hard City.")
	}
	return p.messages()
}

// EditForm holds a character's details, for changing. Its fields are named as
// the options of /character edit.
func EditForm(s table.Seen, c *sheet.Character, opened chat.Snowflake) chat.Form {
	fields := []chat.Field{{Name: "name", Label: "Name", Value: c.Name, MaxLength: 2 * sheet.MaxName}}
	if c.Fury || !c.Noir {
		var ratings []string
		for _, a := range fury.Abilities() {
			if c.Rating(a) > 0 {
				ratings = append(ratings, fmt.Sprint(a, " ", c.Rating(a)))
			}
		}
		fields = append(fields, chat.Field{Name: "abilities", Label: "Ratings (to drop one, give it 0)", Value: strings.Join(ratings, ", "), Paragraph: true, MaxLength: 1000})
	}
	fields = append(fields, chat.Field{Name: "notes", Label: "Notes", Value: c.Notes, Paragraph: true, MaxLength: 2 * sheet.MaxText})
	return chat.Form{ID: button.ID{Verb: button.Edit, Table: s.Channel, Epoch: opened, Who: c.ID}.String(), Title: "Edit a character", Fields: fields}
}
