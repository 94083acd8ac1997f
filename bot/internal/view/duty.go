package view

import (
	"reflect"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// dutyButtons adds those that a note offers for a turn, or for the consequences that are owed.
func (p *page) dutyButtons(s table.Seen, note *journal.Note) {
	if note.Turn != 0 {
		p.buttons(endTurn(s, note.Turn))
	}
	if note.Owed {
		p.buttons(waveOff(s, 0))
	}
}

// waveOffButton adds the button for a check, if a consequence is owed for it.
func (p *page) waveOffButton(s table.Seen, check int64) {
	if slices.ContainsFunc(s.Owed(), func(c table.Consequence) bool { return c.Check == check }) {
		p.buttons(waveOff(s, check))
	}
}

func endTurn(s table.Seen, turn int) control {
	return labelled("button.done", chat.Grey, button.ID{Verb: button.EndTurn, Table: s.Channel, Item: turn})
}

func waveOff(s table.Seen, check int64) control {
	return labelled("button.wave_off", chat.Grey, button.ID{Verb: button.WaveOff, Table: s.Channel, N: int(check)})
}

// dutyControls returns one row of buttons with which to do some duties, the first of them first.
// A round's buttons act as one character or, with 0, for all that the viewer plays.
func dutyControls(s table.Seen, duties table.Duties, as sheet.ID) (controls []control) {
	for _, duty := range duties {
		var fresh []control
		for _, c := range controlsFor(s, duty.Task, as) {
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
func controlsFor(s table.Seen, task table.Task, as sheet.ID) (controls []control) {
	ofRound := func(label words.Key, style chat.Style, verb button.Verb) []control {
		return []control{labelled(label, style, inRoundAs(s, verb, as))}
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
		controls = append(controls, ofRound("button.done", chat.Grey, button.Done)...)
		if s.Scene.PushesOpenly() && s.Field().CheckPusher(seat) == nil {
			controls = append(controls, ofRound("button.push", chat.Grey, button.Push)...)
		}
		return controls
	case table.NeedRoll:
		return []control{labelled("button.roll", chat.Green, button.ID{Verb: button.Asked, Table: s.Channel, Item: task.Item, Who: task.Character})}
	case table.NeedTurn, table.NeedGMTurn:
		return []control{endTurn(s, task.Item)}
	case table.NeedDeclaration:
		return declarationControls(s)
	case table.NeedInitiative:
		return []control{passControl(s)}
	case table.NeedAdvance:
		if s.Initiative.Begun {
			return closingControls(s)
		}
		return append([]control{passControl(s)}, closingControls(s)...)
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
