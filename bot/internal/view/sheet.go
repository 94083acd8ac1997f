package view

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view/lang"
	"github.com/jehu/jehu/bot/internal/words"
	"github.com/jehu/jehu/rules/fury"
)

// Sheet shows those of a character's sheets that are in use.
func Sheet(l *lang.Language, s table.Seen, id sheet.ID) []chat.Message {
	c := s.Cast.Get(id)
	p := page{lang: l}
	p.sheet(c)
	if !c.NPC {
		p.line("sheet.played_by", c.Owner)
	}
	return p.messages()
}

func (p *page) sheet(c *sheet.Character) {
	if c.NPC {
		p.line("sheet.npc_heading", c.Name)
	} else {
		p.line("sheet.heading", c.Name)
	}
	p.put(words.If(c.Hidden && !c.Masked && c.Met, "sheet.hidden"))
	p.put(words.If(c.Unmet() && !c.Masked, "sheet.unmet"))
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
	var others []words.Phrase
	for _, a := range abilities {
		others = append(others, words.Say("sheet.ability", a, score(c, a)))
	}
	p.put(words.Dots(others...))
	p.line("sheet.vehicle", c.Vehicle.Name, c.Vehicle.Speed, c.Vehicle.Maneuver)
	if c.Skill != nil {
		p.line("sheet.skill", *c.Skill)
	}
	if left := fury.BuildPoints - c.Build().Spent(); left > 0 && !c.NPC {
		p.line("sheet.unspent", left, fury.BuildPoints)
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
	p.put(words.If(len(c.Conditions) > 0, "sheet.conditions", conditions(c)))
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

// Cast lists the table's characters.
func Cast(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	for _, c := range s.Cast {
		switch {
		case c.NPC:
			p.line("cast.npc", c.Name)
		case len(s.Cast.Of(c.Owner)) > 1 && s.Cast.Active(c.Owner) == c:
			p.line("cast.active", c.Name, c.Owner)
		default:
			p.line("cast.entry", c.Name, c.Owner)
		}
	}
	if len(s.Cast) == 0 {
		p.line("cast.empty")
	}
	return p.messages()
}

// EditForm holds a character's details, for changing. Its fields are named as
// the options of /character edit.
func EditForm(l *lang.Language, s table.Seen, c *sheet.Character, opened chat.Snowflake) chat.Form {
	now := EditValues(c)
	fields := []chat.Field{{Name: "name", Label: l.Label("form.name"), Value: now["name"], MaxLength: 2 * sheet.MaxName}}
	if c.Fury || !c.Noir {
		fields = append(fields, chat.Field{Name: "abilities", Label: l.Label("form.ratings"), Value: now["abilities"], Paragraph: true, MaxLength: longestField})
	}
	fields = append(fields, chat.Field{Name: "notes", Label: l.Label("form.notes"), Value: now["notes"], Paragraph: true, MaxLength: longestField})
	if c.NPC {
		fields = append(fields, chat.Field{Name: "hidden", Label: l.Label("form.hidden"), Checkbox: true, Value: strconv.FormatBool(c.Hidden)},
			chat.Field{Name: "mook", Label: l.Label("form.mook"), Checkbox: true, Value: strconv.FormatBool(c.Mook)})
	}
	return chat.Form{ID: button.ID{Word: Ticked(c), Verb: button.Edit, Table: s.Channel, Epoch: opened, Who: c.ID,
		Target: sheet.ID(Checksum(now["name"])), Item: Checksum(now["abilities"]), N: Checksum(now["notes"])}.String(), Title: l.Label("form.edit_character"), Fields: fields}
}

// longestField is the most that a form's field takes.
const longestField = 4000

// EditValues is what the fields of a character's form hold as it opens.
func EditValues(c *sheet.Character) map[string]string {
	var ratings []string
	for _, a := range c.AllAbilities() {
		if c.Rating(a) > 0 {
			ratings = append(ratings, fmt.Sprint(a, " ", c.Rating(a)))
		}
	}
	return map[string]string{"name": c.Name, "abilities": strings.Join(ratings, ", "), "notes": c.Notes}
}

// Ticked names the boxes of a character's form that are ticked as it opens.
func Ticked(c *sheet.Character) string {
	return map[bool]string{true: "hidden"}[c.Hidden] + map[bool]string{true: "mook"}[c.Mook]
}

// Checksum tells whether text is still what a form showed. It fits a button's id, and is never 0.
func Checksum(text string) int {
	return int(crc32.ChecksumIEEE([]byte(strings.TrimSpace(text)))>>2) | 1
}
