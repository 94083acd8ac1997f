package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// mostInsiders is how many people a private thread remembers as having acted in
// it, and how many as having been named there. The earliest are forgotten first.
const mostInsiders = 200

// countActor adds a user to those who have acted here. A public table keeps only
// those who have a part in its game, and a private thread keeps everyone.
func (t *Table) countActor(user chat.UserID) {
	if user != "" {
		t.Acted = withEach(t.Acted, user)
	}
	if t.Private {
		t.Acted = t.Acted[max(0, len(t.Acted)-mostInsiders):]
		return
	}
	participants := slices.Concat(t.participants(), t.ActingGMs())
	t.Acted = slices.DeleteFunc(t.Acted, func(u chat.UserID) bool { return !slices.Contains(participants, u) })
}

// allowMention records that a person has named a user in a private thread, so that Jehu may mention them there.
func (a scope) allowMention(user chat.UserID) {
	if a.Private && user != "" {
		a.Named = withEach(a.Named, user)
		a.Named = a.Named[max(0, len(a.Named)-mostInsiders):]
	}
}

// MayMention reports whether Jehu may mention a user here. In a private thread a
// mention adds them to it, so they must have acted there or been named by someone who has.
func (o *Open) MayMention(user chat.UserID) bool {
	return !o.Private || slices.Contains(o.Acted, user) || slices.Contains(o.Named, user)
}

// Unmentioned is what a user is called where they may not be mentioned.
func (o *Open) Unmentioned(user chat.UserID) words.Phrase {
	return o.persons([]chat.UserID{user})[0].Name
}

// placeFor names the table to one of its GMs, who may not know of a private thread.
func (a scope) placeFor(gm chat.UserID) words.Phrase {
	if a.Private && !slices.Contains(a.Acted, gm) {
		return words.Say("campaign.private_thread")
	}
	return words.Say("line.plain", a.Channel)
}
