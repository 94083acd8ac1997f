package view

import (
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// form is one being written. A panel's has its fields named as the options of the command that it runs.
type form struct {
	lang *lang.Language
	chat.Form
}

func newForm(l *lang.Language, id button.ID, title words.Key) *form {
	return &form{lang: l, Form: chat.Form{ID: id.String(), Title: l.Label(title)}}
}

// add appends a field, and returns it for any further setting.
func (f *form) add(field chat.Field) *chat.Field {
	f.Fields = append(f.Fields, field)
	return f.last()
}

func (f *form) last() *chat.Field { return &f.Fields[len(f.Fields)-1] }

func (f *form) text(name string, label words.Key) *chat.Field {
	return f.add(chat.Field{Name: name, Label: f.lang.Label(label), MaxLength: sheet.MaxText})
}

func (f *form) number(name string, label words.Key) *chat.Field {
	return f.add(chat.Field{Name: name, Label: f.lang.Label(label), MaxLength: 10})
}

func (f *form) checkbox(name string, label words.Key) {
	f.add(chat.Field{Name: name, Label: f.lang.Label(label), Checkbox: true, Value: "false"})
}

// oneOf adds a menu that opens on its first entry.
func (f *form) oneOf(name string, label words.Key, entries []entry) {
	f.maybeOneOf(name, label, entries)
	if len(entries) > 0 {
		f.last().Value, f.last().Required = entries[0].value, true
	}
}

// maybeOneOf adds a menu that may be left empty, unless it has no entries. With more
// than a menu holds, the name is typed instead.
func (f *form) maybeOneOf(name string, label words.Key, entries []entry) {
	switch {
	case len(entries) > chat.MaxChoices:
		f.text(name, label)
	case len(entries) > 0:
		f.add(chat.Field{Name: name, Label: f.lang.Label(label), Choices: choices(f.lang, entries)})
	}
}

// nameEntries offers some names as they are.
func nameEntries(names []string) (entries []entry) {
	for _, name := range names {
		entries = append(entries, choice(words.Text(name), name, false))
	}
	return entries
}

// castEntries offers characters by name.
func castEntries(cast sheet.Cast) (entries []entry) {
	for _, c := range cast {
		entries = append(entries, choice(markedName(c), c.Name, false))
	}
	return entries
}

func numberEntries(from, to int) (entries []entry) {
	for n := from; n <= to; n++ {
		entries = append(entries, choice(words.Number(n), strconv.Itoa(n), false))
	}
	return entries
}

func vehicleEntries() (entries []entry) {
	for _, v := range fury.Vehicles() {
		entries = append(entries, choice(words.Say("form.vehicle_entry", words.Vehicle(v.Name), v.Speed, v.Maneuver), v.Name, false))
	}
	return entries
}

func (f *form) audience() {
	f.oneOf("to", "form.seen_by", []entry{
		choice(words.Say("form.to_table"), "table", false), choice(words.Say("form.to_gm"), string(journal.ToGM), false), choice(words.Say("form.to_me"), string(journal.ToSelf), false),
	})
}

// nameAmong adds the field for a name, with a note of those that there are already.
func (f *form) nameAmong(names []string) *chat.Field {
	field := f.text("name", "form.name")
	field.Required, field.Note = true, chat.Cut(strings.Join(names, ", "), chat.MaxChoiceText)
	return field
}
