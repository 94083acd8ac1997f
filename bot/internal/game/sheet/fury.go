package sheet

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/fury"
)

// Score is one ability: its rating, and the points left to spend.
type Score struct {
	Rating int `json:"rating"`
	Pool   int `json:"pool"`
}

// Vehicle is what a character drives.
type Vehicle struct {
	Name     string `json:"name"`
	Speed    int    `json:"speed"`
	Maneuver int    `json:"maneuver"`
}

// Pool returns the points left in an ability.
func (c *Character) Pool(a fury.Ability) int { return c.Stats().Abilities[a].Pool }

// Rating returns an ability's rating.
func (c *Character) Rating(a fury.Ability) int { return c.Stats().Abilities[a].Rating }

// SetPool sets a pool, within the limits of a score.
func (c *Character) SetPool(a fury.Ability, pool int) {
	c.set(a, Score{Rating: c.Rating(a), Pool: min(max(pool, -MaxScore), MaxScore)})
}

// set changes a score that is in play.
func (c *Character) set(a fury.Ability, s Score) {
	if c.seat != nil {
		c.seat.Abilities = withScore(c.seat.Abilities, a, s)
	} else {
		c.Abilities = withScore(c.Abilities, a, s)
	}
}

// Rate changes the ratings that b names, on the sheet and in play.
func (c *Character) Rate(b fury.Build) {
	for a, rating := range b {
		if rating == c.Rating(a) {
			continue
		}
		c.Abilities = withScore(c.Abilities, a, c.Abilities[a].rated(rating))
		if c.seat != nil {
			c.set(a, c.seat.Abilities[a].rated(rating))
		}
	}
}

// Rebuild starts again from the free ratings, and then sets those that b names.
func (c *Character) Rebuild(b fury.Build) {
	c.Abilities = map[fury.Ability]Score{}
	for _, a := range fury.Abilities() {
		c.set(a, Score{Rating: a.Free(), Pool: a.Free()})
	}
	c.Rate(b)
}

// AdrenalineSkill is the skill that the character adds to Speed as a driver.
func (c *Character) AdrenalineSkill() int {
	if skill := c.Stats().Skill; skill != nil {
		return *skill
	}
	return adrenaline.Skill(c.Rating(fury.Driving))
}

// Spendable is the most that the character can spend from a pool.
func (c *Character) Spendable(a fury.Ability) int { return max(0, c.Pool(a)) }

// Pay takes a spend from a pool, or refuses it.
func (c *Character) Pay(a fury.Ability, spend int) error {
	if spend < 0 {
		return refusal.Illegal.Say("pool.negative_spend")
	}
	if spend > c.Spendable(a) {
		return refusal.Illegal.Say("pool.too_few", c.Name, c.Spendable(a), a, spend)
	}
	c.SetPool(a, c.Pool(a)-spend)
	return nil
}

// Refresh fills a pool to its rating, and returns what it gained.
func (c *Character) Refresh(a fury.Ability) int {
	gain := max(0, c.Rating(a)-c.Pool(a))
	c.SetPool(a, c.Pool(a)+gain)
	return gain
}

// RefreshAll fills every pool but Cover and Network, and reports whether any gained.
func (c *Character) RefreshAll() bool {
	gained := 0
	for _, a := range c.AllAbilities() {
		if a != fury.Cover && a != fury.Network {
			gained += c.Refresh(a)
		}
	}
	return gained > 0
}

// NeedsRefresh reports whether RefreshAll or RefreshMoxie would give a character anything back.
func NeedsRefresh(c *Character) bool {
	rested := c.Clone()
	return rested.RefreshAll() || rested.RefreshMoxie()
}

// Build returns the character's ratings.
func (c *Character) Build() fury.Build {
	build := fury.Build{}
	for a, s := range c.Stats().Abilities {
		build[a] = s.Rating
	}
	return build
}

// CheckBuild refuses an illegal Fury with every reason and the smallest fix.
func (c *Character) CheckBuild() error { return c.CheckRebuild(nil) }

// CheckRebuild is CheckBuild for an edit, whose fix must also name what it drops
// of the earlier build.
func (c *Character) CheckRebuild(earlier fury.Build) error {
	build := c.Build()
	err := build.CheckWithin(c.BuildPoints())
	illegal, ok := errors.AsType[*fury.BuildError](err)
	if !ok {
		return err
	}
	var reasons []words.Phrase
	for _, p := range illegal.Problems {
		reasons = append(reasons, words.Say("line.item", explain(p)))
	}
	var changes []words.Phrase
	var whole []string
	for _, a := range fury.Abilities() {
		if illegal.Fix[a] != build[a] {
			changes = append(changes, words.Say("build.change", a, build[a], illegal.Fix[a]))
		}
		if illegal.Fix[a] != a.Free() || build[a] != a.Free() || earlier[a] != a.Free() && earlier != nil {
			whole = append(whole, fmt.Sprint(a, " ", illegal.Fix[a]))
		}
	}
	return refusal.Illegal.Say("build.illegal", words.Lines(reasons...), changes, words.Literal(strings.Join(whole, ", ")))
}

func explain(p fury.Problem) words.Phrase {
	switch p.Reason {
	case fury.BelowFree:
		return words.Say("build.below_free", p.Ability, p.Have, p.Need)
	case fury.AboveDriving:
		return words.Say("build.above_driving", p.Ability, p.Have, p.Need)
	case fury.SecondTooLow:
		return words.Say("build.second_too_low", p.Have, p.Need)
	case fury.OverBudget:
		return words.Say("build.over_budget", p.Have, p.Need, p.Have-p.Need)
	}
	return words.Say("build.not_general", string(p.Ability))
}

// Floor is the lowest that a pool can go. Only Health and Stability pass 0.
func Floor(a fury.Ability) int {
	if a == fury.Health || a == fury.Stability {
		return -MaxScore
	}
	return 0
}

// SetSkill sets the adrenaline skill outright, unless skill is nil.
func (c *Character) SetSkill(skill *int) error {
	if skill == nil {
		return nil
	}
	c.Skill = new(*skill)
	if c.seat != nil {
		c.seat.Skill = c.Skill
	}
	return refusal.Range("what.skill", *skill, 0, MaxSkill)
}
