package view

import (
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Entry shows one entry in full, with the buttons that the viewer may use on it.
// Any remarks come first.
func Entry(l *lang.Language, s table.Seen, e notebook.Entry, remarks ...words.Phrase) []chat.Message {
	p := page{lang: l}
	p.put(words.Lines(remarks...))
	p.gap()
	p.put(asSeen(s, e).Phrase())
	p.line("line.small", words.Dots(e.Kind.Phrase(), words.If(e.Case != "", "line.plain", e.Case), words.If(e.Filed, "case.is_closed"),
		words.If(e.Floor != 0, "tower.on_floor", e.Floor), readers(s, e)))
	do := func(label words.Key, style chat.Style, word string) control {
		return labelled(label, style, notebookID(s.Channel, word, e.ID))
	}
	var controls, ways []control
	if e.Secret && s.IsGM() {
		controls = append(controls, do("button.reveal_entry", chat.Green, RevealEntry), do("button.tell", chat.Blue, TellEntry))
	}
	if s.Pages().CheckEditor(e) == nil {
		p.menu(notebookID(s.Channel, ChangeKind, e.ID), "notebook.kind", kindChoices(e))
		cross := do("button.cross_out", chat.Grey, CrossOut)
		cross.id.Flag = !e.CrossedOut
		if e.CrossedOut {
			cross.label = words.Say("button.restore")
		}
		edit := labelled("button.edit_entry", chat.Grey, button.ID{Verb: button.Draft, Table: s.Channel, Item: int(e.ID)})
		controls = append(controls, edit, cross, do("button.remove_entry", chat.Red, RemoveEntry))
		if s.Pages().OnlyHere(e.ID) {
			p.line("notebook.only_here")
			ways = append(ways, do("button.bring_to_campaign", chat.Blue, BringNoted))
		}
	}
	p.buttons(controls...)
	p.buttons(append(ways, labelled("button.whole_notebook", chat.Grey, notebookID(s.Channel, "", 0)))...)
	return p.messages()
}

// readers says who can read an entry.
func readers(s table.Seen, e notebook.Entry) words.Phrase {
	switch {
	case !e.Secret:
		return words.Say("notebook.read_by_all")
	case !s.IsGM():
		return words.Say("notebook.told_to_you")
	}
	var told []words.Phrase
	for _, c := range s.Pages().Confidants(e) {
		if slices.Contains(e.Told, c.User) {
			told = append(told, c.Name)
		}
	}
	return words.Sentences(words.Say("notebook.read_by_gms"), words.If(len(told) > 0, "notebook.told_to", told))
}

// kindChoices is empty for someone in the tower, who can only be a person.
func kindChoices(e notebook.Entry) (entries []entry) {
	if e.Floor != 0 {
		return nil
	}
	for _, kind := range notebook.Kinds() {
		entries = append(entries, choice(kind.Phrase(), string(kind), kind == e.Kind))
	}
	return entries
}

// TellPanel asks which players may read a secret entry.
func TellPanel(l *lang.Language, s table.Seen, e notebook.Entry) []chat.Message {
	p := page{lang: l}
	var players []entry
	for _, c := range s.Pages().Confidants(e) {
		players = append(players, choice(c.Label, strconv.Itoa(int(c.Key)), slices.Contains(e.Told, c.User)))
	}
	if len(players) == 0 {
		p.line("notebook.nobody_to_tell")
	} else {
		p.line("notebook.tell_question", e.Name)
	}
	id := notebookID(s.Channel, TellEntry, e.ID)
	id.Flag = true
	p.menuOfMany(id, "notebook.tell_menu", players)
	p.buttons(labelled("button.back_to_entry", chat.Grey, notebookID(s.Channel, OpenEntry, e.ID)))
	return p.messages()
}

// EntryForm writes or edits an entry. Its fields take more than an entry does, so
// that a draft which was too long can be opened again and shortened.
func EntryForm(l *lang.Language, id button.ID, d table.Draft) chat.Form {
	floor := ""
	if d.Floor != nil {
		floor = strconv.Itoa(*d.Floor)
	}
	fields := []chat.Field{
		{Name: "name", Label: l.Label("notebook.form_name"), Value: d.Name, Required: true},
		{Name: "text", Label: l.Label("notebook.form_text"), Value: d.Text, Paragraph: true},
		{Name: "case", Label: l.Label("notebook.form_case"), Value: d.Case},
		{Name: "about", Label: l.Label("notebook.form_about"), Value: d.About},
		{Name: "floor", Label: l.Label("notebook.form_floor"), Value: floor},
	}
	for i := range fields {
		fields[i].Value, fields[i].MaxLength = chat.Cut(fields[i].Value, longestField), longestField
	}
	return chat.Form{ID: id.String(), Title: l.Label("notebook.form_title"), Fields: fields}
}
