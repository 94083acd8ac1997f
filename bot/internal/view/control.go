package view

import (
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// control is a button whose label has yet to be rendered.
type control struct {
	label words.Phrase
	style chat.Style
	id    button.ID
}

func labelled(label words.Key, style chat.Style, id button.ID) control {
	return control{words.Say(label), style, id}
}

// toggle is a button that shows whether it is on, by more than its colour.
func toggle(label words.Phrase, on bool, id button.ID) control {
	if on {
		return control{words.Say("button.ticked", label), chat.Green, id}
	}
	return control{label, chat.Grey, id}
}

// entry is a menu's choice whose words have yet to be rendered.
type entry struct {
	label, note words.Phrase
	value       string
	chosen      bool
}

func choice(label words.Phrase, value string, chosen bool) entry {
	return entry{label: label, value: value, chosen: chosen}
}

func choices(l *lang.Language, entries []entry) (all []chat.Choice) {
	for _, e := range entries {
		all = append(all, chat.Choice{Label: chat.Cut(l.Plain(e.label), chat.MaxChoiceText), Value: e.value, Note: chat.Cut(l.Plain(e.note), chat.MaxChoiceText), Chosen: e.chosen})
	}
	return all
}

// seatChoices offers participants, by their characters' ids.
func seatChoices(s table.Seen, seats []*scene.Seat, chosen sheet.ID) (entries []entry) {
	for _, seat := range seats {
		entries = append(entries, choice(words.Text(s.Cast.Get(seat.Character).Name), strconv.Itoa(int(seat.Character)), seat.Character == chosen))
	}
	return entries
}

// inRound is the id of a button for the current lobby or round.
func inRound(s table.Seen, verb button.Verb) button.ID {
	return button.ID{Verb: verb, Table: s.Channel, Epoch: s.Epoch}
}

// inRoundAs is inRound for a button that acts as one character or, with 0, as any of the presser's.
func inRoundAs(s table.Seen, verb button.Verb, who sheet.ID) button.ID {
	id := inRound(s, verb)
	id.Who = who
	return id
}

// optional is a button that is shown only when it applies.
type optional struct {
	applies bool
	label   words.Key
	style   chat.Style
	id      button.ID
}

func cancelControl() control {
	return labelled("button.cancel", chat.Grey, button.ID{Verb: button.Cancel})
}

// pageTurners lead to the pages beside one, which is numbered from 0. To gives a page's id.
func pageTurners(number, pages int, to func(number int) button.ID) (controls []control) {
	if number > 0 {
		controls = append(controls, labelled("button.previous", chat.Grey, to(number-1)))
	}
	if number < pages-1 {
		controls = append(controls, labelled("button.next", chat.Grey, to(number+1)))
	}
	return controls
}
