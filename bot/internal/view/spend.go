package view

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/fury"
)

// These offer the points to spend on a roll.

// testSpends offers the spends of a test, up to the one that makes it certain.
// A Difficulty of 0 is a secret one, and has no odds.
func (p *page) testSpends(c *sheet.Character, ability fury.Ability, difficulty int, id button.ID) {
	more := id
	more.Flag = true
	if difficulty == 0 {
		p.spends(c.Spendable(ability), nil, id, more)
		p.line("panel.test", ability, c.Pool(ability), figure(0, journal.Withheld), words.Aside(hurtPenalty(c)))
		return
	}
	difficulty += c.Penalty()
	p.spends(adrenaline.DefaultSpend(c.Spendable(ability), difficulty), func(spend int) int {
		return fury.Test{Spend: spend, Difficulty: difficulty}.Chance()
	}, id, more)
	p.line("panel.test", ability, c.Pool(ability), difficulty, words.Aside(hurtPenalty(c)))
}

func hurtPenalty(c *sheet.Character) words.Phrase { return words.If(c.Penalty() > 0, "penalty.hurt") }

// highestButton is the highest spend that has a button. Above it is a form.
const highestButton = 8

// percent shows a chance in sixths.
func percent(faces int) int { return (faces*100 + 3) / 6 }

// spends adds a button for each spend up to most, with any chance. If there is
// more to spend than buttons, the last one opens a form.
func (p *page) spends(most int, chance func(spend int) int, id, more button.ID) {
	var buttons []control
	for spend := range min(most, highestButton) + 1 {
		id.N = spend
		label := words.Number(id.N)
		if chance != nil {
			label = words.Say("button.spend", id.N, percent(chance(id.N)))
		}
		buttons = append(buttons, control{label, chat.Blue, id})
	}
	if most > highestButton {
		buttons = append(buttons, labelled("button.more", chat.Grey, more))
	}
	p.buttons(buttons...)
}

// pushes adds a button for each number that Push the Limit can be rolled against.
func (p *page) pushes(id button.ID) {
	var buttons []control
	for n := fury.MinPush; n <= fury.MaxPush; n++ {
		id.N = n
		buttons = append(buttons, control{words.Say("button.push_number", id.N, percent(fury.Test{Difficulty: id.N}.Chance())), chat.Red, id})
	}
	p.buttons(buttons...)
	p.line("panel.push")
}

// SpendForm asks for a spend that has no button.
func SpendForm(l *lang.Language, id button.ID) chat.Form {
	return chat.Form{ID: id.String(), Title: l.Label("form.spend_more"), Fields: []chat.Field{{Name: "points", Label: l.Label("form.points"), MaxLength: 20, Required: true}}}
}
