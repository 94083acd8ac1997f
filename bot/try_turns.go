package bot

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/harness/page"
)

// turnsAt tells the page who runs a table and whom it waits for. Messages can't
// tell that, since they mention people for other reasons too.
func turnsAt(s table.Seen) (t page.Table) {
	await := func(users []chat.UserID, answers func(button.ID) bool) {
		for _, user := range users {
			t.Turns = append(t.Turns, page.Turn{User: string(user), Answers: func(control string) bool {
				id, err := button.Parse(control)
				return err == nil && answers(id)
			}})
		}
	}
	onCard := func(id button.ID) bool {
		return id.Epoch == s.Epoch && slices.Contains([]button.Verb{button.Start, button.Nudge, button.Next}, id.Verb)
	}
	await(s.YetToRoll(), func(id button.ID) bool { return id.Verb == button.Asked })
	if s.Scene.Underway() {
		await(s.Awaited(), onCard)
	} else if s.Scene.Live() {
		await(s.ActingGMs(), onCard)
		if s.Challenger != "" {
			await([]chat.UserID{s.Challenger}, onCard)
		}
	}
	for _, gm := range s.ActingGMs() {
		t.GMs = append(t.GMs, string(gm))
	}
	return t
}
