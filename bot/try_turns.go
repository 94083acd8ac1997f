package bot

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/harness/page"
)

// turnsAt tells the page who runs a table and whom it waits for. Messages can't
// tell that, since they mention people for other reasons too.
func turnsAt(s table.Seen) (t page.Table) {
	// A request comes first, since it is quicker to answer than a round.
	waiting := s.Waiting()
	for _, duty := range slices.Concat(waiting.For(table.NeedRoll), waiting) {
		t.Turns = append(t.Turns, page.Turn{
			User:         string(duty.User),
			Answers:      onID(func(id button.ID) bool { return answers(s, id, duty.Task) }),
			Begins:       onID(func(id button.ID) bool { return id.Verb == firstButtons[duty.Need] }),
			NeedsMessage: duty.Need.OfRound() || duty.Need == table.NeedStart,
		})
	}
	for _, gm := range s.ActingGMs() {
		t.GMs = append(t.GMs, string(gm))
	}
	return t
}

// firstButtons are the ones to press, on messages that have several.
var firstButtons = map[table.Need]button.Verb{
	table.NeedStart: button.Start, table.NeedOrder: button.Order, table.NeedSave: button.Save, table.NeedRuling: button.Rule,
	table.NeedNextRound: button.Next, table.NeedInitiative: button.Turn, table.NeedAdvance: button.Turn, table.NeedConsequence: button.Condition,
}

// onID makes a test of buttons into one of custom ids.
func onID(test func(button.ID) bool) func(control string) bool {
	return func(control string) bool {
		id, err := button.Parse(control)
		return err == nil && test(id)
	}
}

// answers reports whether a button is on the message where a task is done.
func answers(s table.Seen, id button.ID, task table.Task) bool {
	switch task.Need {
	case table.NeedRoll:
		return id.Verb == button.Asked && id.Item == task.Item
	case table.NeedTurn, table.NeedGMTurn:
		return id.Verb == button.EndTurn && id.Item == task.Item
	case table.NeedDeclaration, table.NeedInitiative, table.NeedAdvance:
		return id.Verb == button.Advance
	case table.NeedInjury:
		return id.Verb == button.Worsen && s.CurrentID(id.Who) == task.Character
	case table.NeedConsequence:
		return id.Verb == button.WaveOff && id.N == task.Item
	}
	return id.Epoch == s.Epoch && slices.Contains([]button.Verb{button.Start, button.Nudge, button.Next}, id.Verb)
}
