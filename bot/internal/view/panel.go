package view

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These are what the GM's screen and a character's sheet have in common.

// The steps that both panels have.
const (
	StepBoard   = "board"
	StepRefresh = "refresh"
)

// MarkFrom adds to an encoded id the panel that it was reached from, unless it has one.
func MarkFrom(encoded string, from button.Panel) string {
	id, err := button.Parse(encoded)
	if err != nil || id.From != (button.Panel{}) {
		return encoded
	}
	id.From = from
	return id.String()
}

// markRows marks every control with a panel. It reports whether one of them already led to a
// panel, or was a Cancel and so does now.
func markRows(rows []chat.Row, from button.Panel) (leadsBack bool) {
	for _, row := range rows {
		if row.Menu != nil {
			row.Menu.ID = MarkFrom(row.Menu.ID, from)
		}
		for i, b := range row.Buttons {
			row.Buttons[i].ID = MarkFrom(b.ID, from)
			leadsBack = leadsBack || row.Buttons[i].ID == b.ID || b.ID == button.ID{Verb: button.Cancel}.String()
		}
	}
	return leadsBack
}

// LeadBack makes the controls of some messages return to a panel, and adds Back where there is room.
func LeadBack(l *lang.Language, messages []chat.Message, channel chat.ChannelID, from button.Panel) {
	leadsBack := false
	for _, m := range messages {
		found := markRows(m.Rows, from)
		leadsBack = leadsBack || found
	}
	if leadsBack {
		return
	}
	back := chat.Button{ID: panelID(channel, from).String(), Label: l.Label("button.back")}
	last := &messages[len(messages)-1]
	if len(last.Rows) < chat.MaxRows {
		last.Rows = append(last.Rows, chat.Row{Buttons: []chat.Button{back}})
	} else if row := &last.Rows[chat.MaxRows-1]; row.Menu == nil && len(row.Buttons) < chat.MaxButtons {
		row.Buttons = append(slices.Clip(row.Buttons), back)
	}
}

// panelID is that of a button which shows a panel.
func panelID(channel chat.ChannelID, panel button.Panel) button.ID {
	if panel.Screen {
		return button.ID{Verb: button.Screen, Table: channel, From: panel}
	}
	return button.ID{Verb: button.Sheet, Table: channel, Who: panel.Sheet, From: panel}
}

// UnderReceipt shows a panel with a receipt at its top or, if that is too long, after it.
func UnderReceipt(receipt chat.Message, panel []chat.Message) []chat.Message {
	top := &panel[0]
	joined := receipt.Content + "\n" + top.Content
	if chat.Length(joined) > chat.MaxContent {
		return append(panel, receipt)
	}
	top.Plain = cmp.Or(receipt.Plain, receipt.Content) + "\n" + cmp.Or(top.Plain, top.Content)
	top.Content = joined
	return panel
}

// dutyControls returns one row of buttons with which to do some duties, the first of them first.
func dutyControls(s table.Seen, duties table.Duties) (controls []control) {
	for _, duty := range duties {
		var fresh []control
		for _, c := range controlsFor(s, duty.Task) {
			if !slices.ContainsFunc(controls, func(other control) bool { return reflect.DeepEqual(other.label, c.label) }) {
				fresh = append(fresh, c)
			}
		}
		if len(controls)+len(fresh) <= chat.MaxButtons {
			controls = append(controls, fresh...)
		}
	}
	return controls
}

// controlsFor returns the buttons that do a task. They are those of the card or post that told of it.
func controlsFor(s table.Seen, task table.Task) (controls []control) {
	ofRound := func(label words.Key, style chat.Style, verb button.Verb) []control {
		return []control{labelled(label, style, inRound(s, verb))}
	}
	switch task.Need {
	case table.NeedStart:
		return ofRound("button.start", chat.Green, button.Start)
	case table.NeedOrder:
		return ofRound("button.order", chat.Blue, button.Order)
	case table.NeedSave:
		return ofRound("button.save", chat.Green, button.Save)
	case table.NeedRuling:
		return ofRound("button.rule", chat.Grey, button.Rule)
	case table.NeedNextRound:
		return ofRound("button.next_round", chat.Green, button.Next)
	case table.NeedAction:
		seat := s.Scene.Seat(task.Character)
		if s.Field().MayCall(seat) {
			controls = ofRound("button.call", chat.Red, button.Call)
		}
		if s.Field().MayAttack(seat) {
			controls = append(controls, ofRound("button.attack", chat.Red, button.Attack)...)
		}
		return append(controls, ofRound("button.done", chat.Grey, button.Done)...)
	case table.NeedRoll:
		return []control{labelled("button.roll", chat.Green, button.ID{Verb: button.Asked, Table: s.Channel, Item: task.Item, Who: task.Character})}
	case table.NeedTurn, table.NeedGMTurn:
		return []control{endTurn(s, task.Item)}
	case table.NeedDeclaration:
		return declarationControls(s)
	case table.NeedInitiative:
		return initiativeControls(s)[:1]
	case table.NeedAdvance:
		if s.Initiative.Begun {
			return initiativeControls(s)[1:]
		}
		return initiativeControls(s)
	case table.NeedInjury:
		place := sheetStep(s, task.Character, StepInjuries)
		place.Item = task.Item // Its id must differ from that of the sheet's Injuries.
		return []control{labelled("button.place_injury", chat.Red, place)}
	case table.NeedConsequence:
		return append(consequenceControls(button.ID{Table: s.Channel, Who: task.Character}), waveOff(s, int64(task.Item)))
	}
	return nil
}

// shownDuties is how many of them a panel spells out.
const shownDuties = 4

// duties says what waits on the viewer.
func (p *page) duties(s table.Seen, duties table.Duties) {
	p.put(words.If(len(duties) > 0, "screen.waits_on_you"))
	for _, duty := range duties[:min(len(duties), shownDuties)] {
		p.raw(p.brief(words.Say("line.item", s.TaskWords(duty.Task))))
	}
	p.put(words.If(len(duties) > shownDuties, "screen.and_more", len(duties)-shownDuties))
}

// brief renders a line, cut to about two lines of a phone if it is longer.
func (p *page) brief(line words.Phrase) chat.Markup {
	const longest = 140
	if plain := p.lang.Plain(line); chat.Length(plain) > longest {
		return p.lang.Markup(words.Text(chat.Cut(plain, longest)))
	}
	return p.lang.Markup(line)
}

// form is a panel's form being written. Its fields are named as the options of the command that it runs.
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
	return &f.Fields[len(f.Fields)-1]
}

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
		field := &f.Fields[len(f.Fields)-1]
		field.Value, field.Required = entries[0].value, true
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

// markedName is a character's name, with what its GM must keep in mind.
func markedName(c *sheet.Character) words.Phrase {
	return words.Say("screen.marked", c.Name, words.Aside(words.If(c.Hidden && !c.Masked, "board.hidden"), words.If(c.OutOfAction(), "line.plain", c.State())))
}

func standingThreats(s table.Seen) sheet.Cast {
	return noir.Threats(s.Cast).Where(func(c *sheet.Character) bool { return !c.OutOfAction() })
}
