package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/noir"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view/lang"
	"github.com/jehu/jehu/bot/internal/words"
)

// The Words of the board's controls.
const (
	TickSuccess = "success"
	TickFailure = "failure"
	Withdraw    = "withdraw"
	Nudge       = "nudge"
)

func threat(c *sheet.Character) words.Phrase {
	if c.Masked {
		return words.Dots(words.Say("threat.masked"), ailments(c))
	}
	return words.Dots(words.Commas(c.Tags...), words.Say("threat.grit", c.Grit), ailments(c))
}

// WhereWeWere shows all of a Hard City scene, and to a GM the means to move it on.
func WhereWeWere(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.line("board.heading")
	for _, c := range s.Cast.Onstage().Where(func(c *sheet.Character) bool { return !c.NPC || c.Noir && !c.Threat }) {
		p.line("line.item", words.Dots(words.Say("line.bold", c.Name), words.If(c.Noir, "board.moxie", c.Moxie), ailments(c)))
	}
	for _, c := range noir.Threats(s.Cast.Onstage()) {
		p.line("line.item", words.Dots(words.Say("board.threat", c.Name, aside(words.If(c.Hidden && !c.Masked, "board.hidden"))), threat(c)))
	}
	p.gap()
	p.list("board.tags", s.Tags)
	var trackers []entry
	for _, t := range s.Trackers {
		p.line("board.tracker", t.Words())
		trackers = append(trackers, choice(words.Text(t.Name), t.Name, false))
	}
	for _, ask := range s.OpenAsks() {
		p.line("line.item", request(s, ask))
	}
	p.gap()
	for _, clue := range s.KnownClues() {
		p.line("clue.new", clue)
	}
	if s.CheckGMIfAny("") == nil {
		p.menu(button.ID{Verb: button.Tick, Table: s.Channel, Word: TickSuccess}, "board.add_success", false, trackers)
		p.menu(button.ID{Verb: button.Tick, Table: s.Channel, Word: TickFailure}, "board.add_failure", false, trackers)
		p.buttons(key("button.new_scene", chat.Red, button.ID{Verb: button.NewScene, Table: s.Channel}))
	}
	return p.messages()
}

// yetToRoll returns the characters that a request still waits for.
func yetToRoll(s table.Seen, ask *table.Ask) sheet.Cast {
	return s.Cast.Where(func(c *sheet.Character) bool {
		return slices.ContainsFunc(ask.Players, func(p table.Asked) bool { return p.Character == c.ID && !p.Rolled })
	})
}

func request(s table.Seen, ask *table.Ask) words.Phrase {
	names := yetToRoll(s, ask).Names()
	return words.Dots(words.Say("board.request", s.AskWords(ask, !s.IsGM()), words.Reason(ask.For)), words.If(len(names) > 0, "tables.waiting", names))
}

// Requests lets a GM roll, nudge or withdraw some open requests, each in a message.
func Requests(l *lang.Language, s table.Seen, asks []*table.Ask) (messages []chat.Message) {
	for _, ask := range asks[:min(len(asks), chat.MaxRows)] {
		p := page{lang: l}
		p.put(request(s, ask))
		id := button.ID{Verb: button.Asked, Table: s.Channel, Item: ask.ID}
		var buttons []control
		for _, c := range yetToRoll(s, ask) {
			id.Who = c.ID
			buttons = append(buttons, control{words.Say("button.roll_for", c.Name), chat.Blue, id})
		}
		nudge := button.ID{Verb: button.Request, Table: s.Channel, Item: ask.ID, Word: Nudge}
		withdraw := nudge
		withdraw.Word = Withdraw
		p.buttons(append(buttons, key("button.nudge", chat.Grey, nudge), key("button.withdraw", chat.Red, withdraw))...)
		messages = append(messages, p.messages()...)
	}
	if more := len(asks) - chat.MaxRows; more > 0 {
		messages = append(messages, Say(l, "ask.more", more)...)
	}
	return messages
}

// WhomPanel asks whether a check's consequence is for its maker or for the threat.
func WhomPanel(l *lang.Language, s table.Seen, id button.ID) []chat.Message {
	p := page{lang: l}
	p.line("check.whom")
	var buttons []control
	for _, who := range []sheet.ID{id.Who, id.Target} {
		if c := s.Cast.Get(who); c != nil {
			buttons = append(buttons, control{words.Text(c.Name), chat.Blue, button.ID{Verb: id.Verb, Table: id.Table, Who: who}})
		}
	}
	p.buttons(append(buttons, key("button.cancel", chat.Grey, button.ID{Verb: button.Cancel}))...)
	return p.messages()
}
