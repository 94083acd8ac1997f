package view

import (
	"fmt"
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
)

// NextRacer returns the first of some racers that has yet to seal, or else the first.
func NextRacer(s table.Seen, racers []*scene.Seat) *scene.Seat {
	return racers[max(0, slices.IndexFunc(racers, func(r *scene.Seat) bool { return !slices.Contains(s.Sealed, r.Character) }))]
}

// RoundPrompt is the DM that tells an awaited player of a new round. It is the
// order panel, for one who has an order to give.
func RoundPrompt(s table.Seen) []chat.Message {
	if racers, err := s.Able(s.MayOrder); err == nil && !s.Field().Decided() {
		return OrderPanel(s, racers, NextRacer(s, racers), scene.Order{}, true)
	}
	var p page
	p.line("Round %d of **%s** is waiting for you in %s.", s.Scene.Round, s.Scene.Name, Link(s.Channel))
	p.roundButtons(s, false)
	return p.messages()
}

// SavePrompt is the DM that tells a player of their open saves.
func SavePrompt(s table.Seen) []chat.Message {
	var p page
	p.line("⚠️ You must save, in round %d of **%s**, in %s.", s.Scene.Round, s.Scene.Name, Link(s.Channel))
	p.buttons(key("Save", chat.Green, inRound(s, button.Save)))
	return p.messages()
}

// Destination is something that a DM could be meant for.
type Destination struct {
	Seen table.Seen
	Seat *scene.Seat
	// Save says that it is the seat's save, not its order.
	Save bool
}

// WhichOne asks what a held DM is meant for.
func WhichOne(destinations []Destination, held int) []chat.Message {
	var p page
	p.put("Which is that for? Nothing is sent until you choose.")
	var buttons []chat.Button
	for i, d := range destinations[:min(len(destinations), chat.MaxRows*chat.MaxButtons)] {
		what, name := "Order", d.Seen.Cast.Get(d.Seat.Character).Name
		if d.Save {
			what = "Save"
		}
		var remarks []chat.Markup
		if !d.Save && slices.Contains(d.Seen.Sealed, d.Seat.Character) {
			remarks = append(remarks, "replaces the sealed one")
		}
		p.line("`%d.` %s for **%s** in %s, round %d of %s%s", i+1, chat.Markup(what), name, Link(d.Seen.Channel), d.Seen.Scene.Round, d.Seen.Scene.Name, aside(remarks))
		id := inRound(d.Seen, button.Pick)
		id.Who, id.Flag, id.Item = d.Seat.Character, d.Save, held
		buttons = append(buttons, key(fmt.Sprintf("%s: %s in #%s", what, chat.Cut(name, 20), d.Seen.Name), chat.Blue, id))
	}
	p.buttons(buttons...)
	return p.messages()
}
