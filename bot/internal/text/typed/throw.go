package typed

import (
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/dice"
)

const (
	maxDice    = 20
	maxSides   = 100
	maxBonus   = 999
	maxAgainst = 9999
)

var (
	throwShape = pattern(`^(?:/?r(?:oll)? )?(\d*) ?d ?(\d+|%)((?: ?[-+] ?\d+)*)[ ,;:()]*(.*)$`)
	bonusTerm  = pattern(`[-+]\d+`)
	against    = pattern(`^(?:(?:versus|vs?|against|>=|=>|≥|⩾|dc|tn|ac|target|difficulty|at least)[ .:=]*)+(-?\d+)(?: ?\+| or (?:more|higher|better))?$`)
)

// Throw reads dice from any game, with the total that they must meet.
func Throw(text string) (dice.Throw, error) {
	m := throwShape().FindStringSubmatch(bare(text))
	if m == nil {
		return dice.Throw{}, refusal.Unreadable.Say("throw.unreadable", text)
	}
	goal := against().FindStringSubmatch(m[4])
	switch {
	case m[4] == "":
		return dice.Throw{}, refusal.Unreadable.Say("throw.no_target", text)
	case goal == nil:
		return dice.Throw{}, refusal.Unreadable.Say("throw.unreadable", text)
	}
	t := dice.Throw{Count: 1, Sides: atoi(m[2]), Against: atoi(goal[1])}
	if m[1] != "" {
		t.Count = atoi(m[1])
	}
	if m[2] == "%" {
		t.Sides = 100
	}
	for _, term := range bonusTerm().FindAllString(strings.ReplaceAll(m[3], " ", ""), -1) {
		if t.Bonus += atoi(term); max(t.Bonus, -t.Bonus) > maxBonus {
			return dice.Throw{}, refusal.Limit.Say("throw.bonus_limit", maxBonus)
		}
	}
	switch {
	case t.Count < 1 || t.Count > maxDice:
		return dice.Throw{}, refusal.Limit.Say("throw.dice_limit", maxDice)
	case t.Sides < 2 || t.Sides > maxSides:
		return dice.Throw{}, refusal.Limit.Say("throw.sides_limit", maxSides)
	case max(t.Against, -t.Against) > maxAgainst:
		return dice.Throw{}, refusal.Limit.Say("throw.target_limit", maxAgainst)
	}
	return t, nil
}
