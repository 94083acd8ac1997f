package view

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// The Words of a save's buttons: answer all that are alike, or show just this one.
const (
	AllSaves = "all"
	OneSave  = "one"
)

// SavePanel offers to answer a save that is by a test or by other dice. Unless alone
// is set, one tap answers the target's other saves on the same terms too.
func SavePanel(l *lang.Language, s table.Seen, save *scene.Save, alone bool) []chat.Message {
	p := page{lang: l}
	seat := s.Scene.Seat(save.Target)
	c := s.Field().Who(seat)
	id, saves, hardest := inRound(s, button.Answer), []*scene.Save{save}, 0
	id.Item = save.ID
	if !alone && len(s.AlikeSaves(save)) > 1 {
		id.Word, saves = AllSaves, s.AlikeSaves(save)
	}
	p.line("save.heading", c.Name, stakes(s, seat, save))
	for i, save := range saves {
		hardest = max(hardest, save.Difficulty)
		if i < chat.MaxRows && save.Leap == 0 {
			p.line("save.called_by", save.Caller, hazard(chat.Cut(save.Hazard, sheet.MaxText/min(len(saves), chat.MaxRows))))
		}
	}
	if save.Kind == journal.ByDice {
		p.buttons(control{words.Say("button.roll_dice", words.Literal(save.DiceWords())), chat.Blue, id})
	} else {
		p.testSpends(c, s.Scene.SaveAbility(seat), hardest, id)
	}
	var more []control
	if len(saves) > 1 {
		one := id.Do(button.Save)
		one.Word = OneSave
		p.line("save.all", len(saves))
		more = append(more, labelled("button.one_at_a_time", chat.Grey, one))
	}
	if own := s.Own[c.ID]; own.Order != nil && seat.Drives() && save.Kind == journal.ByTest {
		p.line("save.order_later", s.Field().OrderWords(*own.Order))
		p.claimOrder(s, c.ID, own, s.Epoch)
		p.asOf(own.Since)
	}
	p.buttons(append(more, braceButton(s, seat)...)...)
	return p.messages()
}

func braceButton(s table.Seen, seat *scene.Seat) []control {
	id := inRoundAs(s, button.Brace, seat.Character)
	if s.MayBrace(seat) != nil {
		return nil
	}
	return []control{toggle(words.Say("button.brace"), s.Own[seat.Character].Brace != nil, id)}
}

// The Words of the brace panel's buttons.
const (
	BraceOn  = "on"
	BraceOff = "off"
)

// BracePanel offers to have a participant's saves rolled at once.
func BracePanel(l *lang.Language, s table.Seen, seat *scene.Seat) []chat.Message {
	p := page{lang: l}
	name, id := s.Field().Who(seat).Name, inRound(s, button.Brace)
	p.line("brace.question", name)
	var buttons []control
	id.Who, id.Word = seat.Character, BraceOn
	for most := range fury.StandardDifficulty {
		id.N = most
		buttons = append(buttons, control{words.Say("button.up_to", id.N), chat.Blue, id})
	}
	id.N = sheet.MaxScore
	p.buttons(append(buttons, labelled("button.enough", chat.Blue, id))...)
	if most := s.Own[seat.Character].Brace; most != nil {
		id.N, id.Word = 0, BraceOff
		p.put(table.BraceWords(name, *most))
		p.buttons(labelled("button.unbrace", chat.Grey, id))
	}
	return p.messages()
}

// RulePanel lets a GM pass, fail or veto the first few open saves.
func RulePanel(l *lang.Language, s table.Seen, saves []*scene.Save) []chat.Message {
	p := page{lang: l}
	for i, save := range saves[:min(len(saves), chat.MaxRows)] {
		name := s.Cast.Get(save.Target).Name
		if save.Leap != 0 {
			p.line("rule.leap", i+1, name)
		} else {
			p.line("rule.entry", i+1, name, save.Caller, hazard(chat.Cut(save.Hazard, chat.MaxChoiceText)))
		}
		rule := func(label words.Key, style chat.Style, ruling table.Ruling) control {
			id := inRound(s, button.Rule)
			id.Item, id.Word = save.ID, string(ruling)
			if len(saves) > 1 {
				return control{words.Sentences(words.Say(label), words.Number(i+1)), style, id}
			}
			return labelled(label, style, id)
		}
		p.buttons(rule("button.pass", chat.Green, table.Pass), rule("button.fail", chat.Red, table.Fail), rule("button.veto", chat.Grey, table.Veto))
	}
	if more := len(saves) - chat.MaxRows; more > 0 {
		p.line("rule.more", more)
	}
	p.line("rule.about_veto")
	return p.messages()
}
