package scene

import (
	"math/rand/v2"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/driver"
)

// Odds simulates the rest of a scene with orders. Call it on a copy, since it
// starts a scene that is still in its lobby.
func (f Field) Odds(rng *rand.Rand) (driver.Odds, error) {
	if !f.HasOrders() {
		return driver.Odds{}, refusal.Illegal.Say("odds.none", f.Kind)
	}
	if f.Phase == Lobby {
		p := Play{Field: f, Log: &journal.Log{Seq: new(int64)}}
		if err := p.Start(); err != nil {
			return driver.Odds{}, err
		}
		f.Mode().Tidy(p)
	}
	return f.orderMode().Odds(f, rng), nil
}

// Styles lists how the drivers drive, with none for a person.
func (f Field) Styles() (styles []driver.Style) {
	for _, seat := range f.Drivers() {
		styles = append(styles, seat.Style)
	}
	return styles
}
