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
	// Server names the server of a table that is not Familiar, if that is known.
	Server string
}

// MaxDestinations is how many choices one message has room for.
const MaxDestinations = chat.MaxRows * chat.MaxButtons

// WhichOne asks what a held DM is meant for. Omitted counts the choices left out.
func WhichOne(destinations []Destination, omitted, held int) []chat.Message {
	var p page
	if len(destinations) == 1 {
		p.put("Is that for this table? Nothing is sent unless you press its button.")
	} else {
		p.put("Which is that for? Nothing is sent until you choose.")
	}
	var buttons []chat.Button
	for i, d := range destinations {
		what, name := "Order", d.Seen.Cast.Get(d.Seat.Character).Name
		if d.Save {
			what = "Save"
		}
		var remarks []chat.Markup
		if !d.Save && slices.Contains(d.Seen.Sealed, d.Seat.Character) {
			remarks = append(remarks, "replaces the sealed one")
		}
		p.line("`%d.` %s for **%s** in %s, round %d of %s%s", i+1, chat.Markup(what), name, Link(d.Seen.Channel), d.Seen.Scene.Round, d.Seen.Scene.Name, aside(remarks))
		label, style := fmt.Sprintf("%s: %s in #%s", what, chat.Cut(name, 20), d.Seen.Name), chat.Blue
		if !d.Seen.Familiar {
			label, style = fmt.Sprintf("%s (new table, %d)", label, i+1), chat.Grey
			if d.Server == "" {
				p.put("⚠️ You have never played at that table, and I can't tell its server's name. Someone else gave you that seat.")
			} else {
				p.line("⚠️ You have never played at that table, on the server **%s**. Someone else gave you that seat.", d.Server)
			}
		}
		id := inRound(d.Seen, button.Pick)
		id.Who, id.Flag, id.Item = d.Seat.Character, d.Save, held
		buttons = append(buttons, key(label, style, id))
	}
	if omitted > 0 {
		p.line("-# And %d more. For one of those, use `/spend` with `table:` and `character:`.", omitted)
	}
	p.buttons(buttons...)
	return p.messages()
}
