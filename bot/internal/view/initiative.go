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
	p.buttons(initiativeControls(s)...)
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

// initiativeControls pass the turn, open the next round and end initiative, in that order.
func initiativeControls(s table.Seen) []control {
	id := button.ID{Verb: button.Advance, Table: s.Channel, Item: s.Initiative.ID}
	end, turn := id, id.Do(button.Turn)
	end.Flag = true
	turn.Epoch = s.Initiative.TurnSince
	label := words.Key("button.begin_turns")
	if s.Initiative.Begun {
		label = "button.pass_turn"
	}
	return []control{labelled(label, chat.Blue, turn), labelled("button.next_round", chat.Green, id), labelled("button.end", chat.Grey, end)}
}
