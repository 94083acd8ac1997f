package view

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/hardcity"
)

// DetectiveForm makes a Hard City character in one go.
func DetectiveForm(channel chat.ChannelID) chat.Form {
	return chat.Form{ID: button.ID{Verb: button.Detective, Table: channel}.String(), Title: "A Hard City character", Fields: []chat.Field{
		{Name: "name", Label: "Name", MaxLength: 2 * sheet.MaxName, Required: true},
		{Name: "trademarks", Label: "Trademarks: one a line, then its edges", Placeholder: "Investigator: eye for detail, contacts\nBoxer: left hook", Paragraph: true, MaxLength: 4000},
		{Name: "flaws", Label: "Flaws", Placeholder: "owes the wrong people, short fuse", MaxLength: 400},
		{Name: "grit", Label: "Grit: how many injuries you can carry", Value: "3", MaxLength: 10},
		{Name: "moxie", Label: "Moxie", Value: "3", MaxLength: 10},
	}}
}

// ConditionPanel gives a condition in one tap. A button's N counts from 1
// through the six, and its Flag opens the form for any other.
func ConditionPanel(c *sheet.Character, id button.ID) []chat.Message {
	var p page
	p.line("Which condition does **%s** take?", c.Name)
	var buttons []chat.Button
	for i, name := range sheet.StandardConditions() {
		if id.N = i + 1; !slices.Contains(c.Conditions, name) {
			buttons = append(buttons, key(name, chat.Blue, id))
		}
	}
	id.N, id.Flag = 0, true
	p.buttons(append(buttons, key("Another", chat.Grey, id))...)
	return p.messages()
}

// InjuryPanel asks how bad an injury is. A button's Word is the severity.
func InjuryPanel(c *sheet.Character, id button.ID) []chat.Message {
	var p page
	p.line("How badly is **%s** hurt? They carry %d of %d injuries.", c.Name, len(c.Injuries), c.Grit)
	var buttons []chat.Button
	for _, severity := range hardcity.Severities() {
		id.Word = string(severity)
		buttons = append(buttons, key(capital(id.Word), chat.Red, id))
	}
	p.buttons(buttons...)
	return p.messages()
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// WordsForm asks for one short text, in a field called "name".
func WordsForm(id button.ID, title, example string) chat.Form {
	return chat.Form{ID: id.String(), Title: title, Fields: []chat.Field{{Name: "name", Label: title, Placeholder: example, MaxLength: sheet.MaxText, Required: true}}}
}

// injuryChoice offers to have a new injury worsen an older one.
func (p *page) injuryChoice(s table.Seen, c *sheet.Character) {
	var choices []chat.Choice
	names := c.InjuryNames()
	for _, at := range c.Worsenable() {
		choices = append(choices, choice("Worsen "+names[at], names[at], false))
	}
	id := button.ID{Verb: button.Worsen, Table: s.Channel, Who: c.ID, Item: c.Wounded}
	if c.Unplaced == nil {
		p.menu(id, "Or free the slot: worsen an older injury", false, choices)
		return
	}
	p.menu(id, "Worsen an older injury", false, choices)
	id.Flag = true
	p.buttons(key("Be taken out", chat.Red, id))
}

func (p *page) initiativeOrder(s table.Seen, d detail) {
	p.line("### 🕵️ Initiative · round %d", s.Initiative.Round)
	for i, declared := range s.Initiative.Order() {
		p.line("`%d.` **%s** %ss", i+1, d.name(declared.Name), declared.Step)
	}
}

func (p *page) initiativeCard(s table.Seen, d detail) {
	p.initiativeOrder(s, d)
	p.put("-# Say what you mean to do. Talking goes first, then moving, shooting and fighting.")
	id := button.ID{Verb: button.Declare, Table: s.Channel, Item: s.Initiative.ID}
	var buttons []chat.Button
	for _, step := range hardcity.Steps() {
		id.Word = string(step)
		buttons = append(buttons, key(capital(id.Word), chat.Blue, id))
	}
	p.buttons(buttons...)
	id.Verb, id.Word = button.Advance, ""
	end := id
	end.Flag = true
	p.buttons(key("Next round", chat.Green, id), key("End", chat.Grey, end))
}

// Board shows the scene's tags and trackers.
func Board(s table.Seen) []chat.Message {
	var p page
	p.list("🏷️ Scene tags:", s.Tags)
	for _, t := range s.Trackers {
		p.put("📋 " + t.Words())
	}
	if len(p.text) == 0 {
		p.put("This table has no scene tag or tracker. Add one with `/noir tag name:on fire` or `/noir tracker name:Crack the safe`.")
	}
	return p.messages()
}
