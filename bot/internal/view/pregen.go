package view

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// The panel offers so many characters at a time, each with the start of its notes.
const (
	offeredPregens = 9
	pregenNotes    = 140
)

// OfferPregens offers the characters that wait for a player and, to someone who has none, a ready-made one.
func OfferPregens(l *lang.Language, s table.Seen, id button.ID) []chat.Message {
	p := page{lang: l}
	p.line("pregen.question")
	var controls []control
	waiting := s.Pregens()
	for _, c := range waiting[:min(len(waiting), offeredPregens)] {
		p.line("pregen.entry", c.Name, words.Aside(calling(c)), chat.Cut(c.Notes, pregenNotes))
		take := id
		take.Who = c.ID
		controls = append(controls, control{words.Say("button.take", c.Name), chat.Blue, take})
	}
	if s.CharacterOf(s.User.ID) == nil {
		id.Flag = true
		controls = append(controls, labelled("button.ready_made", chat.Grey, id))
	}
	p.buttons(controls...)
	return p.messages()
}

// calling is a detective's trademarks, or a Fury's vehicle.
func calling(c *sheet.Character) words.Phrase {
	if c.Noir {
		return words.Commas(c.TrademarkNames()...)
	}
	return words.Text(c.Vehicle.Name)
}
