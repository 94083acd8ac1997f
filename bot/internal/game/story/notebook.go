package story

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
)

// learn tells of an entry that came into the players' notebook.
func (t *Teller) learn(e *journal.Posted) {
	if e.Occasion != journal.Written && e.Occasion != journal.Revealed && e.Occasion != journal.Won {
		return
	}
	for _, posted := range e.Entries {
		t.add(Happens, posted.Kind.Emblem()+" "+notebook.Entry{Name: posted.Name, Text: chat.Unmark(posted.Text)}.AsClue())
	}
}
