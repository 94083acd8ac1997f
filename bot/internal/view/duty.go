package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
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
