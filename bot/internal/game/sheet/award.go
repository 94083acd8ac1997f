package sheet

import (
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/fury"
)

// MaxAwarded is the most build points that one character can be awarded in all.
const MaxAwarded = 200

// BuildPoints is how many points the character may spend beyond the free ratings.
func (c *Character) BuildPoints() int { return fury.BuildPoints + c.Awarded }

// Award gives the character more build points, or takes back some that are not yet spent.
func (c *Character) Award(points int) error {
	unspent := min(c.Awarded, max(0, c.BuildPoints()-c.Build().Spent()))
	switch {
	case c.Awarded+points > MaxAwarded:
		return refusal.Limit.Say("award.too_many", MaxAwarded, c.Name, c.Awarded)
	case -points > unspent:
		return refusal.Illegal.Say("award.spent", c.Name, unspent)
	}
	c.Awarded += points
	return nil
}
