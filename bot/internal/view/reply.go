package view

import (
	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
)

// Refusal words a refusal, and offers Claim at a table that needs a GM.
func Refusal(channel chat.ChannelID, e *refusal.Error) []chat.Message {
	var p page
	p.put("🚫 " + chat.Markup(e.Text))
	if e.Code == refusal.NoGM {
		p.buttons(key("Claim", chat.Blue, button.ID{Verb: button.Claim, Table: channel}))
	}
	return p.messages()
}

// Confirm asks before something that destroys data.
func Confirm(id button.ID, format string, args ...any) []chat.Message {
	var p page
	p.line(format, args...)
	p.buttons(key("Confirm", chat.Red, id), key("Cancel", chat.Grey, button.ID{Verb: button.Cancel}))
	return p.messages()
}

// Forgotten tells someone that they are, and names any tables that still hold their id.
func Forgotten(left []chat.ChannelID) []chat.Message {
	if len(left) == 0 {
		return Say("You are forgotten: I no longer hold your id or your characters.")
	}
	var links []chat.Markup
	for _, channel := range left {
		links = append(links, Link(channel))
	}
	return Say("⚠️ You are forgotten everywhere **but** in %s, where I can't read the table's data. Tell whoever hosts me, and use `/me forget` again once it is mended.", join(links, ", "))
}

// ConfirmUndo names what an undo would take back.
func ConfirmUndo(s table.Seen, step *table.Step) []chat.Message {
	orders := chat.Markup("")
	switch {
	case !s.Scene.Underway() || s.Scene.Kind == scene.Combat:
	case step.Turned:
		orders = " Any order sealed since is discarded unseen, and no old one comes back."
	default:
		orders = " Sealed orders stay sealed, unless this takes their racer away from its player or out of the scene."
	}
	return Confirm(button.ID{Verb: button.Undo, Table: s.Channel, N: int(step.Seqs[0])}, "Undo %s?%s Dice that were rolled stay used.", step.What, orders)
}

// Obstacle says what keeps the bot from posting in a place and how to mend it,
// or nothing if a request from there shows none.
func Obstacle(place chat.Place) chat.Markup {
	switch {
	case len(place.Missing) > 0:
		return chat.Format("I can't post here without the %s permission. Ask someone with Manage Server to give it to me.", place.Missing)
	case place.Outside:
		return "I can't post in a private thread until I am in it. @mention me in a message here, which adds me."
	case place.Locked:
		return "I can't post here while the thread is locked."
	}
	return ""
}

// Parked says why a table's posts are held up, as far as a request shows. For
// one from anywhere but the table, place is zero.
func Parked(why table.Blockage, place chat.Place) []chat.Message {
	cause := Obstacle(place)
	switch {
	case cause != "":
	case why == table.LockedThread:
		cause = "I couldn't post while the table's thread was locked."
	case why == table.PostsRefused:
		cause = "Discord has been refusing my posts. That often passes, and if it doesn't, a moderator should check the server's AutoMod rules."
	case place.Channel != "":
		cause = "I couldn't post here earlier, though I now seem to have what I need."
	default:
		cause = "I couldn't post in the table's channel: I need View Channel and Send Messages (in a thread, Send Messages in Threads). " +
			"A command there tells what is missing."
	}
	return Say("⚠️ %s The clock is stopped and nothing is lost. I am trying again now, and will post what is waiting as soon as I can.", cause)
}
