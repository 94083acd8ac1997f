package view

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// EditForm holds a character's details, for changing. Its fields are named as
// the options of /character edit, and its id records what they held, for Edits.
func EditForm(l *lang.Language, s table.Seen, c *sheet.Character, opened chat.Snowflake) chat.Form {
	now := editValues(c)
	fields := []chat.Field{{Name: "name", Label: l.Label("form.name"), Value: now["name"], MaxLength: 2 * sheet.MaxName}}
	if c.Fury || !c.Noir {
		fields = append(fields, chat.Field{Name: "abilities", Label: l.Label("form.ratings"), Value: now["abilities"], Paragraph: true, MaxLength: longestField})
	}
	fields = append(fields, chat.Field{Name: "notes", Label: l.Label("form.notes"), Value: now["notes"], Paragraph: true, MaxLength: longestField})
	if c.NPC {
		fields = append(fields, chat.Field{Name: "hidden", Label: l.Label("form.hidden"), Checkbox: true, Value: strconv.FormatBool(c.Hidden)},
			chat.Field{Name: "mook", Label: l.Label("form.mook"), Checkbox: true, Value: strconv.FormatBool(c.Mook)})
	}
	id := button.ID{Verb: button.Edit, Table: s.Channel, Epoch: opened, Who: c.ID,
		Target: sheet.ID(button.Checksum(now["name"])), Item: button.Checksum(now["abilities"]), N: button.Checksum(now["notes"])}
	if c.Hidden {
		id.Word += "hidden"
	}
	if c.Mook {
		id.Word += "mook"
	}
	return chat.Form{ID: id.String(), Title: l.Label("form.edit_character"), Fields: fields}
}

// Edits returns those fields of a submitted EditForm that its user changed, so that
// the rest put nothing back. It refuses one that someone else has changed too.
func Edits(id button.ID, c *sheet.Character, submitted map[string]string) (map[string]string, error) {
	edits := maps.Clone(submitted)
	for _, box := range []string{"hidden", "mook"} {
		if (edits[box] == "true") == strings.Contains(id.Word, box) {
			delete(edits, box)
		}
	}
	for name, opened := range map[string]int{"name": int(id.Target), "abilities": id.Item, "notes": id.N} {
		switch typed, given := edits[name]; {
		case !given || opened == 0:
		case button.Checksum(typed) == opened:
			delete(edits, name)
		case button.Checksum(editValues(c)[name]) != opened:
			return nil, refusal.AtKey(name, refusal.Stale.Say("stale.form"))
		}
	}
	return edits, nil
}

// longestField is the most that a form's field takes.
const longestField = 4000

// editValues is what the fields of a character's form hold as it opens.
func editValues(c *sheet.Character) map[string]string {
	var ratings []string
	for _, a := range c.AllAbilities() {
		if c.Rating(a) > 0 {
			ratings = append(ratings, fmt.Sprint(a, " ", c.Rating(a)))
		}
	}
	return map[string]string{"name": c.Name, "abilities": strings.Join(ratings, ", "), "notes": c.Notes}
}
