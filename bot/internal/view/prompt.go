package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// NextRacer returns the first of some racers that has yet to seal, or else the first.
func NextRacer(s table.Seen, racers []*scene.Seat) *scene.Seat {
	return racers[max(0, slices.IndexFunc(racers, func(r *scene.Seat) bool { return !slices.Contains(s.Sealed, r.Character) }))]
}

// RoundPrompt is the DM that tells an awaited player of a new round, after the last
// one's reveal if there is one. It is the order panel, for one who has an order to give.
func RoundPrompt(l *lang.Language, s table.Seen, reveal journal.Event) []chat.Message {
	p := page{lang: l}
	if reveal != nil {
		p.event(reveal)
		p.gap()
	}
	if racers, err := s.AbleNow(s.MayOrder); err == nil {
		seat := NextRacer(s, racers)
		p.orderPanel(s, racers, seat, *cmp.Or(s.Own[seat.Character].Order, &scene.Order{}), true)
		return p.messages()
	}
	p.line("prompt.round", s.Scene.Round, s.Scene.Name, s.Channel)
	p.deadline(s)
	p.roundButtons(s, false)
	return p.messages()
}

// AskPrompt is the DM that tells a player of a GM's request.
func AskPrompt(l *lang.Language, s table.Seen, id int) []chat.Message {
	p := page{lang: l}
	ask := s.Asks[slices.IndexFunc(s.Asks, func(ask *table.Ask) bool { return ask.ID == id })]
	p.line("prompt.ask", s.Channel, s.AskWords(ask, true), words.Reason(ask.For))
	p.buttons(labelled("button.roll", chat.Blue, button.ID{Verb: button.Asked, Table: s.Channel, Item: id}))
	return p.messages()
}

// DutyPrompt is the DM that tells someone of what waits on them, besides a round or a request.
func DutyPrompt(l *lang.Language, s table.Seen, duties table.Duties) []chat.Message {
	p := page{lang: l}
	var buttons []control
	for _, d := range duties {
		p.line("duty.prompt", s.Channel, s.TaskWords(d.Task))
		switch d.Need {
		case table.NeedTurn, table.NeedGMTurn:
			buttons = []control{endTurn(s, d.Item)}
		case table.NeedInjury:
			p.injuryChoice(s, s.Cast.Get(d.Character))
		}
	}
	p.buttons(buttons...)
	return p.messages()
}

// SavePrompt is the DM that tells a player of their open saves.
func SavePrompt(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.line("prompt.save", s.Scene.Round, s.Scene.Name, s.Channel)
	p.deadline(s)
	p.buttons(labelled("button.save", chat.Green, inRound(s, button.Save)))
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
func WhichOne(l *lang.Language, destinations []Destination, omitted, held int) []chat.Message {
	p := page{lang: l}
	if len(destinations) == 1 {
		p.line("prompt.this_one")
	} else {
		p.line("prompt.which")
	}
	var buttons []control
	for i, d := range destinations {
		what, name := words.Say("button.order"), d.Seen.Cast.Get(d.Seat.Character).Name
		if d.Save {
			what = words.Say("button.save")
		}
		replaces := words.If(!d.Save && slices.Contains(d.Seen.Sealed, d.Seat.Character), "prompt.replaces")
		p.line("prompt.destination", i+1, what, name, d.Seen.Channel, d.Seen.Scene.Round, d.Seen.Scene.Name, words.Aside(replaces))
		label, style := words.Say("prompt.destination_button", what, chat.Cut(name, 20), d.Seen.Name), chat.Blue
		if !d.Seen.Familiar {
			label, style = words.Say("prompt.new_table_button", label, i+1), chat.Grey
			if d.Server == "" {
				p.line("prompt.unknown_server")
			} else {
				p.line("prompt.new_table", d.Server)
			}
		}
		id := inRound(d.Seen, button.Pick)
		id.Who, id.Flag, id.Item = d.Seat.Character, d.Save, held
		buttons = append(buttons, control{label, style, id})
	}
	if omitted > 0 {
		p.line("prompt.omitted", omitted)
	}
	p.buttons(buttons...)
	return p.messages()
}
