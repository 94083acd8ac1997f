package view

import (
	"fmt"

	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
)

// injuryCards has one for each injury that found no slot. The choice is a card so
// that its buttons go once it is made, whether by them, by a command or by healing.
func injuryCards(l *lang.Language, s table.Seen) (cards []Card) {
	for _, c := range s.Regulars() {
		if c.Unplaced == nil {
			continue
		}
		open := func(p *page, s table.Seen, _ detail) {
			p.line("injury.card", c.Name, c.Unplaced.Description, c.Unplaced.Severity)
			p.injuryChoice(s, c)
		}
		closed := func(p *page, _ table.Seen, _ detail) { p.line("injury.card_closed", c.Name) }
		cards = append(cards, card(l, fmt.Sprintf("injury:%d:%d", c.ID, c.Wounded), s, open, closed))
	}
	return cards
}
