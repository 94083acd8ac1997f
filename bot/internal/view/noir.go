package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// DetectiveForm makes a Hard City character in one go.
func DetectiveForm(l *lang.Language, id button.ID) chat.Form {
	name, grit, moxie := sheetField(l, "name"), sheetField(l, "grit"), sheetField(l, "moxie")
	name.Required, grit.Value, moxie.Value = true, "3", "3"
	moxie.Label = l.Label("what.moxie")
	fields := []chat.Field{name, sheetField(l, "trademarks"), sheetField(l, "flaws"), grit, moxie}
	return chat.Form{ID: id.String(), Title: l.Label("noir.form_title"), Fields: fields}
}

// ConditionPanel gives a condition in one tap. A button's N counts from 1
// through the six, and its Flag opens the form for any other.
func ConditionPanel(l *lang.Language, c *sheet.Character, id button.ID) []chat.Message {
	p := page{lang: l}
	p.line("condition.which", c.Name)
	var buttons []control
	for i, name := range sheet.StandardConditions() {
		id.N = i + 1
		if !slices.Contains(c.Conditions, name) {
			buttons = append(buttons, control{words.Term("condition", name), chat.Blue, id})
		}
	}
	id.N, id.Flag = 0, true
	p.buttons(append(buttons, labelled("button.another", chat.Grey, id))...)
	return p.messages()
}

// InjuryPanel asks how bad an injury is. A button's Word is the severity.
func InjuryPanel(l *lang.Language, c *sheet.Character, id button.ID) []chat.Message {
	p := page{lang: l}
	p.line("injury.how_bad", c.Name, len(c.Injuries), c.Grit)
	var buttons []control
	for _, severity := range hardcity.Severities() {
		id.Word = string(severity)
		buttons = append(buttons, control{words.Term("severity_button", id.Word), chat.Red, id})
	}
	p.buttons(buttons...)
	return p.messages()
}

// WordsForm asks for one short text, in a field called "name".
func WordsForm(l *lang.Language, id button.ID, title, example words.Key) chat.Form {
	f := newForm(l, id, title)
	name := f.text("name", title)
	name.Required, name.Placeholder = true, l.Label(example)
	return f.Form
}

// injuryChoice offers to have a new injury worsen an older one.
func (p *page) injuryChoice(s table.Seen, c *sheet.Character) {
	var choices []entry
	names := c.InjuryNames()
	for _, at := range c.Worsenable() {
		choices = append(choices, choice(words.Say("injury.worsen_choice", names[at]), names[at], false))
	}
	id := button.ID{Verb: button.Worsen, Table: s.Channel, Who: c.ID, Item: c.Wounded}
	if c.Unplaced == nil {
		p.menu(id, "injury.free_slot_menu", choices)
		return
	}
	p.menu(id, "injury.worsen_menu", choices)
	id.Flag = true
	p.buttons(labelled("button.taken_out", chat.Red, id))
}
