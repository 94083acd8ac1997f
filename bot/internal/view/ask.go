package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// The Words of a GM's buttons under an ask.
const (
	WithdrawAsk = "withdraw"
	nudgeAsk    = "nudge"
)

// yetToRoll returns the characters that an ask still waits for.
func yetToRoll(s table.Seen, ask *table.Ask) sheet.Cast {
	return s.Cast.Where(func(c *sheet.Character) bool {
		return slices.ContainsFunc(ask.Players, func(p table.Asked) bool { return p.Character == c.ID && !p.Rolled })
	})
}

func askLine(s table.Seen, ask *table.Ask) words.Phrase {
	names := yetToRoll(s, ask).Names()
	return words.Dots(words.Say("board.request", s.AskWords(ask, !s.IsGM()), words.Reason(ask.For)), words.If(len(names) > 0, "tables.waiting", names))
}

// Asks lets a GM roll, nudge or withdraw some open asks, each in a message.
func Asks(l *lang.Language, s table.Seen, asks []*table.Ask) (messages []chat.Message) {
	for _, ask := range asks[:min(len(asks), chat.MaxRows)] {
		p := page{lang: l}
		p.put(askLine(s, ask))
		p.buttons(append(rollForControls(s, ask), nudgeControl(s, ask.ID), withdrawControl(s, ask))...)
		messages = append(messages, p.messages()...)
	}
	if more := len(asks) - chat.MaxRows; more > 0 {
		messages = append(messages, Say(l, "ask.more", more)...)
	}
	return messages
}

func rollForControls(s table.Seen, ask *table.Ask) (controls []control) {
	for _, c := range yetToRoll(s, ask) {
		controls = append(controls, control{words.Say("button.roll_for", c.Name), chat.Blue, button.ID{Verb: button.Asked, Table: s.Channel, Item: ask.ID, Who: c.ID}})
	}
	return controls
}

// nudgeControl pings those who have yet to roll for a request or, for 0, for any.
func nudgeControl(s table.Seen, ask int) control {
	return labelled("button.nudge", chat.Grey, button.ID{Verb: button.Request, Table: s.Channel, Item: ask, Word: nudgeAsk})
}

func withdrawControl(s table.Seen, ask *table.Ask) control {
	return labelled("button.withdraw", chat.Red, button.ID{Verb: button.Request, Table: s.Channel, Item: ask.ID, Word: WithdrawAsk})
}

// AskedTest offers the spends for a test that a GM asked for.
func AskedTest(l *lang.Language, s table.Seen, ask *table.Ask, c *sheet.Character) []chat.Message {
	p := page{lang: l}
	p.line("ask.test_heading", c.Name, ask.Ability, words.Reason(ask.For))
	p.put(countsToward(s, ask.Tracker))
	p.testSpends(c, ask.Ability, ask.Difficulty, button.ID{Verb: button.Test, Table: s.Channel, Item: ask.ID, Who: c.ID})
	return p.messages()
}
