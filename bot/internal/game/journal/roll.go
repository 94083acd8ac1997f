package journal

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// Trial is a d6 plus a spend against a Difficulty.
type Trial struct {
	Ability    fury.Ability `json:"ability" players:"read"`
	Spend      int          `json:"spend" players:"read"`
	Difficulty int          `json:"difficulty" players:"read"` // with the +1 for being hurt
	Hurt       bool         `json:"hurt,omitempty" players:"read"`
	Die        int          `json:"die" players:"read"`
	Margin     int          `json:"margin" players:"read"`
	Pool       int          `json:"pool" players:"read"` // afterwards
	// Sheet says whether Pool is hidden from players, and Terms whether Difficulty and Margin are.
	Sheet Secrecy `json:"sheet,omitempty" players:"read"`
	Terms Secrecy `json:"terms,omitempty" players:"read"`
}

// Try rolls a test whose spend is already paid, adding 1 to its Difficulty for
// a character who is hurt.
func Try(c *sheet.Character, a fury.Ability, spend, difficulty int, roll dice.Roller) Trial {
	penalty := c.Penalty()
	if a == fury.Health && fury.HarmAt(c.Pool(a)+spend) == fury.Fine {
		penalty = 0 // it was the spend itself that hurt
	}
	difficulty += penalty
	result := fury.Test{Spend: spend, Difficulty: difficulty}.Roll(roll)
	return Trial{Ability: a, Spend: spend, Difficulty: difficulty, Hurt: penalty > 0, Die: result.Die, Margin: result.Margin, Pool: c.Pool(a), Sheet: SecrecyOf(c)}
}

// Passed reports whether the total met the Difficulty.
func (t Trial) Passed() bool { return t.Margin >= 0 }

// Test is a GUMSHOE test.
type Test struct {
	Head
	Name string `json:"name" players:"read"`
	For  string `json:"for,omitempty" players:"read"`
	Trial
}

// Dice returns the test's die.
func (t *Test) Dice() []Die { return d6(t.Die) }

// Attack is a shot or a blow, in a scene.
type Attack struct {
	Head
	Name   string `json:"name" players:"read"`
	Target string `json:"target" players:"read"`
	Weapon string `json:"weapon" players:"read"`
	Trial
	Wound *Wound `json:"wound,omitempty" players:"read"`
}

// Dice returns the test's die and, after a hit, the damage die.
func (a *Attack) Dice() []Die {
	if a.Wound == nil {
		return d6(a.Die)
	}
	return d6(a.Die, a.Wound.Die)
}

// Push is an open Push the Limit, in a combat.
type Push struct {
	Head
	Name    string  `json:"name" players:"read"`
	Push    int     `json:"push" players:"read"`
	Die     int     `json:"die" players:"read"`
	Refresh int     `json:"refresh" players:"read"`
	Sheet   Secrecy `json:"sheet,omitempty" players:"read"`
}

// Dice returns the bare die.
func (p *Push) Dice() []Die { return d6(p.Die) }

// Check is a Hard City check.
type Check struct {
	Head
	Name   string `json:"name" players:"read"`
	For    string `json:"for,omitempty" players:"read"`
	Action []int  `json:"action" players:"read"`
	Danger []int  `json:"danger" players:"read"`
	// ActionTags and DangerTags name the tag behind each die of a built pool.
	ActionTags []string         `json:"action_tags,omitempty" players:"read"`
	DangerTags []string         `json:"danger_tags,omitempty" players:"read"`
	Outcome    hardcity.Outcome `json:"outcome" players:"read"`
	Boons      int              `json:"boons" players:"read"`
	// Moxie is what is left after paying for a second trademark.
	Moxie *int `json:"moxie,omitempty" players:"read"`
	// Save says that the check answers a call, whose entry follows.
	Save bool `json:"save,omitempty" players:"read"`

	// Against is the threat that it was made against, and Terms says whether the Danger dice are hidden.
	Against string  `json:"against,omitempty" players:"read"`
	Terms   Secrecy `json:"terms,omitempty" players:"read"`

	Character, Threat sheet.ID `json:"-" players:"read"`
}

// Dice returns the Action dice and then, unless they are secret, the Danger dice.
func (c *Check) Dice() []Die {
	if c.Terms != "" {
		return d6(c.Action...)
	}
	return d6(slices.Concat(c.Action, c.Danger)...)
}

// Check records a check, and rolls its pool. Secret Danger dice are not the chain's.
func (l *Log) Check(to Audience, actor string, c *Check, pool hardcity.Pool) {
	roll := l.RollFor(to, actor, TypeCheck, c)
	action := roll.Roll(pool.Action, 6)
	if c.Terms != "" {
		roll = l.unchained
	}
	result := hardcity.Judge(action, roll.Roll(pool.Danger, 6))
	c.Action, c.Danger = result.Action, append([]int{}, result.Danger...)
	c.Outcome, c.Boons = result.Outcome, result.Boons
}
