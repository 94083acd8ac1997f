package view

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// longestField is the most that a form's field takes.
const longestField = 4000

// NotesOnly is the Word of the button that opens NotesForm.
const NotesOnly = "notes"

// EditForm holds a character's details, for changing. Its id records what the fields held, for Edits.
func EditForm(l *lang.Language, s table.Seen, c *sheet.Character, opened chat.Snowflake) chat.Form {
	return editForm(l, s, c, opened, editFields(c))
}

// NotesForm is an EditForm of the notes alone, for which a detective's has no room.
func NotesForm(l *lang.Language, s table.Seen, c *sheet.Character, opened chat.Snowflake) chat.Form {
	return editForm(l, s, c, opened, []string{"notes"})
}

// editFields names the fields of a character's form. Discord allows five.
func editFields(c *sheet.Character) []string {
	switch {
	case c.Threat:
		return []string{"name", "tags", "grit", "notes", "hidden"}
	case c.Noir && !c.Fury:
		return []string{"name", "trademarks", "flaws", "grit", "moxie"}
	case c.NPC:
		return []string{"name", "abilities", "notes", "hidden", "mook"}
	case c.Noir:
		return []string{"name", "abilities", "trademarks", "flaws", "notes"}
	}
	return []string{"name", "abilities", "notes"}
}

// ruleFields are the fields that the games' rules read. They are changed together or not at all.
func ruleFields() []string {
	return []string{"abilities", "trademarks", "flaws", "tags", "grit", "moxie"}
}

func editForm(l *lang.Language, s table.Seen, c *sheet.Character, opened chat.Snowflake, names []string) chat.Form {
	form := chat.Form{Title: l.Label("form.edit_character")}
	now, held := editValues(l, c), map[string]string{}
	for _, name := range names {
		field := sheetField(l, name)
		field.Value, held[name] = now[name], now[name]
		if _, unlisted := noir.ListTrademarks(c); name == "trademarks" && len(unlisted) > 0 {
			field.Note = l.Label("form.unlisted")
		}
		form.Fields = append(form.Fields, field)
	}
	id := button.ID{
		Verb: button.Edit, Table: s.Channel, Epoch: opened, Who: c.ID,
		// Three checksums, in whichever fields are free. Word lists the boxes that are ticked.
		Target: sheet.ID(checksum(held, "name")), Item: checksum(held, ruleFields()...), N: checksum(held, "notes"),
	}
	if c.Hidden {
		id.Word += "hidden"
	}
	if c.Mook {
		id.Word += "mook"
	}
	form.ID = id.String()
	return form
}

// sheetField is an empty field of a form that makes or changes a character.
func sheetField(l *lang.Language, name string) chat.Field {
	field := map[string]chat.Field{
		"name":       {Label: l.Label("form.name"), MaxLength: 2 * sheet.MaxName},
		"abilities":  {Label: l.Label("form.ratings"), Paragraph: true, MaxLength: longestField},
		"notes":      {Label: l.Label("form.notes"), Paragraph: true, MaxLength: longestField},
		"trademarks": {Label: l.Label("noir.form_trademarks"), Placeholder: l.Label("noir.form_trademarks_example"), Paragraph: true, MaxLength: longestField},
		"flaws":      {Label: l.Label("noir.form_flaws"), Placeholder: l.Label("noir.form_flaws_example"), MaxLength: 1000},
		"tags":       {Label: l.Label("form.threat_tags"), Placeholder: l.Label("form.threat_tags_example"), MaxLength: 2000},
		"grit":       {Label: l.Label("noir.form_grit"), MaxLength: 10},
		"moxie":      {Label: l.Label("form.rested_moxie"), MaxLength: 10},
		"hidden":     {Label: l.Label("form.hidden"), Checkbox: true, Value: "false"},
		"mook":       {Label: l.Label("form.mook"), Checkbox: true, Value: "false"},
	}[name]
	field.Name = name
	return field
}

// editValues is what each field of a character's form holds as it opens.
func editValues(l *lang.Language, c *sheet.Character) map[string]string {
	var ratings []string
	for _, a := range c.AllAbilities() {
		if c.Rating(a) > 0 {
			ratings = append(ratings, fmt.Sprint(l.Plain(words.Term("ability", string(a))), " ", c.Rating(a)))
		}
	}
	trademarks, _ := noir.ListTrademarks(c)
	if !slices.Contains(editFields(c), "grit") {
		// With no fields of their own, Moxie and Grit are a line among the trademarks.
		trademarks = strings.TrimSpace(trademarks + "\n" + l.Plain(words.Say("sheet.moxie", c.RestedMoxie(), c.Grit)))
	}
	return map[string]string{
		"name": c.Name, "abilities": strings.Join(ratings, ", "), "notes": c.Notes,
		"trademarks": trademarks, "flaws": strings.Join(c.Flaws, ", "), "tags": strings.Join(c.Tags, ", "),
		"grit": strconv.Itoa(c.Grit), "moxie": strconv.Itoa(c.RestedMoxie()),
		"hidden": strconv.FormatBool(c.Hidden), "mook": strconv.FormatBool(c.Mook),
	}
}

// checksum stands for the named fields of a form, as far as it has them.
func checksum(fields map[string]string, names ...string) int {
	var values []string
	for _, name := range names {
		if value, present := fields[name]; present {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return button.Checksum(strings.Join(values, "\x00"))
}

// Edits returns those fields of a submitted EditForm that its user changed, so that
// the rest put nothing back. It refuses one that someone else has changed too.
func Edits(l *lang.Language, id button.ID, c *sheet.Character, submitted map[string]string) (map[string]string, error) {
	edits := maps.Clone(submitted)
	for _, box := range []string{"hidden", "mook"} {
		if (edits[box] == "true") == strings.Contains(id.Word, box) {
			delete(edits, box)
		}
	}
	now := editValues(l, c)
	maps.DeleteFunc(now, func(name, _ string) bool {
		_, present := submitted[name]
		return !present
	})
	for _, part := range []struct {
		fields []string
		opened int
	}{{[]string{"name"}, int(id.Target)}, {ruleFields(), id.Item}, {[]string{"notes"}, id.N}} {
		changed := checksum(submitted, part.fields...) != part.opened
		overtaken := part.opened != 0 && checksum(now, part.fields...) != part.opened
		for _, name := range part.fields {
			switch {
			case !changed:
				delete(edits, name)
			case overtaken && strings.TrimSpace(submitted[name]) != now[name]:
				return nil, refusal.AtKey(name, refusal.Stale.Say("stale.form"))
			}
		}
	}
	return edits, nil
}
