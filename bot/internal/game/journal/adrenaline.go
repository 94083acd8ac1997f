package journal

import (
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/dice"
)

// Adrenaline is the pools rolled as a round opens or, in round 0, a bare roll.
type Adrenaline struct {
	Head
	Round int    `json:"round" players:"read"`
	Pools []Pool `json:"pools" players:"read"`
	// Skill and Speed are what a bare roll was made with.
	Skill int `json:"skill,omitempty" players:"read"`
	Speed int `json:"speed,omitempty" players:"read"`
}

// Pool is one character's or one faction's adrenaline dice.
type Pool struct {
	Name    string `json:"name" players:"read"`
	Dice    []int  `json:"dice" players:"read"`
	Doubles int    `json:"doubles" players:"read"`
	// Side says that Name is a side's, and not a character's.
	Side bool `json:"side,omitempty" players:"read"`
}

// Phrase names whose dice they are.
func (p Pool) Phrase() words.Phrase {
	if p.Side {
		return words.Term("side", p.Name)
	}
	return words.Text(p.Name)
}

// RollPool rolls count adrenaline dice.
func RollPool(name string, count int, roll dice.Roller) Pool {
	faces := append([]int{}, roll.Roll(count, 6)...)
	return Pool{Name: name, Dice: faces, Doubles: len(adrenaline.Doubles(faces))}
}

// Dice returns each pool's dice in turn.
func (a *Adrenaline) Dice() []Die {
	var rolled []Die
	for _, p := range a.Pools {
		rolled = append(rolled, d6(p.Dice...)...)
	}
	return rolled
}
