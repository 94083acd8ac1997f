package sheet

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// maxDefence bounds a Hit Threshold and Armor.
const maxDefence = 20

// Defence is what an NPC's stat block says of attacks on it. Its zero value is anyone's.
type Defence struct {
	// HitThreshold, unless it is 0, replaces the one that Athletics gives.
	HitThreshold int `json:"hit_threshold,omitempty"`
	// Armor is taken off the damage of each hit.
	Armor int `json:"armor,omitempty"`
}

// SetDefence changes whichever is given, on an NPC. A player's character has neither, and is left as it is.
func (c *Character) SetDefence(hitThreshold, armor *int) error {
	if !c.NPC {
		return nil
	}
	d := Defence{HitThreshold: *cmp.Or(hitThreshold, &c.HitThreshold), Armor: *cmp.Or(armor, &c.Armor)}
	if err := cmp.Or(refusal.Range("what.hit_threshold", d.HitThreshold, 0, maxDefence), refusal.Range("what.armor", d.Armor, 0, maxDefence)); err != nil {
		return err
	}
	c.Defence = d
	return nil
}
