package view

import (
	"maps"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Refusal words a refusal, and offers the button that is the way forward, if there is one.
func Refusal(l *lang.Language, channel chat.ChannelID, e *refusal.Error) []chat.Message {
	p := page{lang: l}
	p.line("line.refusal", e.Says)
	if e.Code == refusal.NoGM {
		p.buttons(labelled("button.claim", chat.Blue, button.ID{Verb: button.Claim, Table: channel}))
	}
	if e.Code == refusal.StaysOut {
		p.buttons(joinCampaign(channel))
	}
	return p.messages()
}

// Confirm asks before something that destroys data.
func Confirm(l *lang.Language, id button.ID, question words.Phrase) []chat.Message {
	p := page{lang: l}
	p.put(question)
	p.buttons(labelled("button.confirm", chat.Red, id), cancelControl())
	return p.messages()
}

// Forgotten tells someone that they are, and names any tables that still hold their id.
func Forgotten(l *lang.Language, left []chat.ChannelID) []chat.Message {
	if len(left) == 0 {
		return Say(l, "forget.done")
	}
	return Say(l, "forget.partly", words.Commas(left...))
}

// ConfirmUndo names what an undo would take back.
func ConfirmUndo(l *lang.Language, s table.Seen, step *table.Step) []chat.Message {
	var orders words.Key
	switch {
	case !s.Scene.Underway() || !s.Scene.HasOrders():
	case step.NewEpoch:
		orders = "undo.orders_go"
	default:
		orders = "undo.orders_stay"
	}
	what := step.Phrase()
	if !step.Behind.IsZero() {
		what = step.Behind
	}
	return Confirm(l, button.ID{Verb: button.Undo, Table: s.Channel, N: int(step.Key())}, words.Sentences(words.Say("undo.question", what), words.Say(orders), words.Say("undo.dice_stay")))
}

// Obstacle says what keeps the bot from posting in a place and how to mend it,
// or nothing if a request from there shows none.
func Obstacle(place chat.Place) words.Phrase {
	switch {
	case place.CommandsOnly:
		return words.Say("parked.commands_only")
	case len(place.Missing) > 0:
		return words.Say("parked.missing", place.Missing)
	case place.Outside:
		return words.Say("parked.outside")
	}
	return words.If(place.Locked, "parked.locked")
}

// Parked says why a table's posts are held up, as far as a request shows. For
// one from anywhere but the table, place is zero.
func Parked(l *lang.Language, why table.Blockage, place chat.Place) []chat.Message {
	cause := Obstacle(place)
	switch {
	case !cause.IsZero():
	case why == table.LockedThread:
		cause = words.Say("parked.was_locked")
	case why == table.PostsRefused:
		cause = words.Say("parked.refused")
	case place.Channel != "":
		cause = words.Say("parked.mended")
	default:
		cause = words.Say("parked.far")
	}
	return Say(l, "parked.notice", cause)
}

// ReopenRow has the button that opens a refused form again.
func ReopenRow(l *lang.Language) chat.Row {
	p := page{lang: l}
	p.buttons(labelled("button.reopen", chat.Blue, button.ID{Verb: button.Reopen}))
	return p.rows[0]
}

// Typed shows back the fields of a form, to be copied from.
func Typed(l *lang.Language, fields map[string]string) []chat.Message {
	p := page{lang: l}
	p.line("form.typed")
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		for line := range strings.Lines(fields[name]) {
			p.put(words.If(strings.TrimSpace(line) != "", "line.quote", line))
		}
	}
	return p.messages()
}
