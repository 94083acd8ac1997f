package view

import (
	"fmt"

	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
)

// injuryCards has one for each injury that found no slot. The choice is a card so
// that its buttons go once it is made, whether by them, by a command or at another table.
func injuryCards(l *lang.Language, s table.Seen) (cards []Card) {
	for _, id := range s.InjuredHere {
		c := s.Cast.Get(id)
		closed := func(p *page, _ table.Seen, _ detail) {
			if c == nil {
				p.line("injury.card_void")
			} else {
				p.line("injury.card_closed", c.Name)
			}
		}
		open := closed
		if c != nil && c.Unplaced != nil {
			open = func(p *page, s table.Seen, _ detail) {
				p.line("injury.card", c.Name, c.Unplaced.Description, c.Unplaced.Severity)
				p.injuryChoice(s, c)
			}
		}
		cards = append(cards, card(l, fmt.Sprintf("injury:%d", id), s, open, closed))
	}
	return cards
}
