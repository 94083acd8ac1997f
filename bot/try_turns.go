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
		onCard := duty.Need.OfRound() || duty.Need == table.NeedStart
		t.Turns = append(t.Turns, page.Turn{User: string(duty.User), NeedsMessage: onCard, Answers: func(control string) bool {
			id, err := button.Parse(control)
			return err == nil && answers(s, id, duty.Task)
		}})
	}
	for _, gm := range s.ActingGMs() {
		t.GMs = append(t.GMs, string(gm))
	}
	return t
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
