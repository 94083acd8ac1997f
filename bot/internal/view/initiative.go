package view

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

func (p *page) initiativeOrder(s table.Seen, d detail) {
	p.line("initiative.heading", s.Initiative.Round)
	turn := s.Initiative.Turn()
	var names []string
	for _, declared := range s.Initiative.Declared {
		names = append(names, declared.Name)
	}
	for i, declared := range s.Initiative.Order() {
		line := words.Say("initiative.entry", i+1, d.name(declared.Name, names...), words.Term("declared", string(declared.Step)))
		if c := declared.Who(s.Cast); c != nil && d == everything {
			line = words.Dots(line, ailments(c))
		}
		p.put(words.Sentences(line, words.If(declared.Acted, "initiative.acted"), words.If(turn != nil && *turn == declared, "initiative.marker")))
	}
}

func (p *page) initiativeCard(s table.Seen, d detail) {
	p.initiativeOrder(s, d)
	p.line("initiative.hint")
	p.buttons(declarationControls(s)...)
	p.buttons(append([]control{passControl(s)}, closingControls(s)...)...)
}

func declarationControls(s table.Seen) []control {
	id := button.ID{Verb: button.Declare, Table: s.Channel, Item: s.Initiative.ID}
	var buttons []control
	for _, step := range hardcity.Steps() {
		id.Word = string(step)
		buttons = append(buttons, control{words.Term("step_button", id.Word), chat.Blue, id})
	}
	return buttons
}

// passControl begins the round's turns, or passes one.
func passControl(s table.Seen) control {
	id := button.ID{Verb: button.Turn, Table: s.Channel, Item: s.Initiative.ID, Epoch: s.Initiative.TurnSince}
	if s.Initiative.Begun {
		return labelled("button.pass_turn", chat.Blue, id)
	}
	return labelled("button.begin_turns", chat.Blue, id)
}

// closingControls open the next round of initiative, or end it.
func closingControls(s table.Seen) []control {
	next := button.ID{Verb: button.Advance, Table: s.Channel, Item: s.Initiative.ID}
	end := next
	end.Flag = true
	return []control{labelled("button.next_round", chat.Green, next), labelled("button.end", chat.Grey, end)}
}
