package view

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// The Words of the board's menus.
const (
	TickSuccess = "success"
	TickFailure = "failure"
)

func threat(c *sheet.Character) words.Phrase {
	if c.Masked {
		return words.Dots(words.Say("threat.masked"), ailments(c))
	}
	return words.Dots(words.Commas(c.Tags...), words.Say("threat.grit", c.Grit), ailments(c))
}

// onBoard returns the characters that the board lists, threats aside: those who play
// here, and the rest of a campaign's detectives and wounded, who may walk in at any time.
func onBoard(s table.Seen) sheet.Cast {
	regulars := s.Regulars()
	return s.Cast.Where(func(c *sheet.Character) bool {
		switch {
		case c.Threat:
			return false
		case regulars.Get(c.ID) != nil:
			return c.Noir || !c.NPC
		}
		return c.Noir && (!ailments(c).IsZero() || (!c.NPC && s.CharacterOf(c.Owner) == c))
	})
}

// Board shows all of a Hard City scene, and to a GM the means to move it on.
func Board(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.line("board.heading")
	for _, c := range onBoard(s) {
		p.line("line.item", words.Dots(words.Say("line.bold", c.Name), hiddenMark(c), words.If(c.Noir, "board.moxie", c.Moxie), ailments(c)))
	}
	for _, c := range noir.Threats(s.Regulars()) {
		p.line("line.item", words.Dots(words.Say("board.threat", c.Name, words.Aside(words.If(c.Hidden && !c.Masked, "board.hidden"))), threat(c)))
	}
	p.gap()
	p.tagsAndTrackers(s)
	for _, ask := range s.OpenAsks() {
		p.line("line.item", askLine(s, ask))
	}
	p.gap()
	p.countersAndClues(s)
	if s.CheckGMIfAny("") == nil {
		trackers := nameEntries(s.TrackerNames())
		p.menu(button.ID{Verb: button.Tick, Table: s.Channel, Word: TickSuccess}, "board.add_success", trackers)
		p.menu(button.ID{Verb: button.Tick, Table: s.Channel, Word: TickFailure}, "board.add_failure", trackers)
		p.buttons(labelled("button.new_scene", chat.Red, button.ID{Verb: button.NewScene, Table: s.Channel}))
	}
	return p.messages()
}

// TagsAndTrackers shows those parts of the board.
func TagsAndTrackers(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.tagsAndTrackers(s)
	if len(p.text) == 0 {
		p.line("board.empty")
	}
	return p.messages()
}

func (p *page) tagsAndTrackers(s table.Seen) {
	p.list("board.tags", s.Tags)
	for _, t := range s.Trackers {
		p.line("board.tracker", t.Words())
	}
}
