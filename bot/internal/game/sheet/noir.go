package sheet

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// The limits of a Hard City sheet, which keep each list within one menu of
// the check builder.
const (
	MaxTrademarks = 12
	MaxEdges      = 12 // under one trademark
	MaxFlaws      = 5
	MaxConditions = 12
	MaxGrit       = 8
)

const (
	standardMoxie = 3
	standardGrit  = 3
)

// Trademark is a broad strength, with the edges that sharpen it.
type Trademark struct {
	Name  string   `json:"name"`
	Edges []string `json:"edges,omitempty"`
}

// TrademarkNames lists the trademarks, in order.
func (c *Character) TrademarkNames() []string {
	names := make([]string, len(c.Trademarks))
	for i, t := range c.Trademarks {
		names[i] = t.Name
	}
	return names
}

// AddTrademark adds a trademark, or adds edges to one that the character has.
func (c *Character) AddTrademark(name string, edges []string) (Trademark, error) {
	name, err := TagName("what.trademark", name)
	if err != nil {
		return Trademark{}, err
	}
	at := Index(c.TrademarkNames(), name)
	if at < 0 {
		at = len(c.Trademarks)
		if at == MaxTrademarks {
			return Trademark{}, refusal.Limit.Say("tags.too_many_trademarks", MaxTrademarks, name)
		}
		c.Trademarks = append(c.Trademarks, Trademark{Name: name})
	}
	t := &c.Trademarks[at]
	for _, edge := range edges {
		if Index(t.Edges, edge) >= 0 {
			continue
		}
		if _, err := Edges.Add(&t.Edges, edge); err != nil {
			return Trademark{}, err
		}
	}
	return *t, nil
}

// StandardConditions lists the six conditions that are on every sheet.
func StandardConditions() []string {
	var names []string
	for _, c := range hardcity.Conditions() {
		names = append(names, string(c))
	}
	return names
}

// AddCondition adds one of the six conditions or, if mayInvent, any other.
func (c *Character) AddCondition(text string, mayInvent bool) (string, error) {
	standard := StandardConditions()
	at, err := typed.MatchTerm(Conditions.Noun, "condition", text, standard)
	switch {
	case err == nil:
		text = standard[at]
	case refusal.As(err).Code == refusal.Ambiguous:
		return "", err
	case !mayInvent:
		return "", refusal.Forbidden.Say("condition.not_standard", text, words.Commas(words.Terms("condition", standard)...))
	}
	if at := Index(c.Conditions, text); at >= 0 {
		return "", refusal.Illegal.Say("condition.already", c.Name, words.Term("condition", c.Conditions[at]))
	}
	return Conditions.Add(&c.Conditions, text)
}

// RemoveCondition clears a condition, and returns it as it was kept.
func (c *Character) RemoveCondition(text string) (string, error) {
	if len(c.Conditions) == 0 {
		return "", refusal.Unknown.Say("condition.none", c.Name)
	}
	if Index(c.Conditions, text) < 0 { // A GM may have invented one under that very word.
		text = typed.Term("condition", text)
	}
	return Conditions.Remove(&c.Conditions, text)
}

// Burdens lists all on the sheet that can hinder: conditions, injuries and flaws.
func (c *Character) Burdens() []string {
	return slices.Concat(c.Conditions, c.InjuryNames(), c.Flaws)
}

// Swig swaps Shaken for Drunk.
func (c *Character) Swig() error {
	at := slices.Index(c.Conditions, string(hardcity.Shaken))
	if at < 0 {
		return refusal.Illegal.Say("flask.not_shaken", c.Name)
	}
	if slices.Contains(c.Conditions, string(hardcity.Drunk)) {
		return refusal.Illegal.Say("flask.already_drunk", c.Name)
	}
	c.Conditions[at] = string(hardcity.Drunk)
	return nil
}

// ChangeMoxie spends or regains Moxie.
func (c *Character) ChangeMoxie(by int) error {
	if c.Moxie+by < 0 {
		return refusal.Illegal.Say("moxie.too_few", c.Name, c.Moxie, -by)
	}
	if err := refusal.Range("what.moxie", c.Moxie+by, 0, MaxScore); err != nil {
		return err
	}
	c.Moxie += by
	return nil
}

// SetGrit sets how many injuries the character can carry. An unplaced injury
// takes a slot that this opens, and a threat is out if this leaves it none.
func (c *Character) SetGrit(grit int) error {
	if err := refusal.Range("what.grit", grit, 1, MaxGrit); err != nil {
		return err
	}
	if grit < len(c.Injuries) {
		return refusal.Illegal.Say("injury.more_than_grit", c.Name, len(c.Injuries), grit)
	}
	if c.Threat && grit != c.Grit {
		c.TakenOut = len(c.Injuries) == grit
	}
	c.Grit = grit
	c.place()
	return nil
}

// RestedMoxie is the Moxie that a refresh gives back.
func (c *Character) RestedMoxie() int { return *cmp.Or(c.FullMoxie, new(standardMoxie)) }

// SetFullMoxie sets the character's Moxie, and makes that what a refresh gives back.
func (c *Character) SetFullMoxie(moxie int) error {
	c.Moxie, c.FullMoxie = moxie, nil
	if moxie != standardMoxie {
		c.FullMoxie = &moxie
	}
	return refusal.Range("what.moxie", moxie, 0, MaxScore)
}

// RefreshMoxie gives back the Moxie that the character began with, and reports whether any was gone.
func (c *Character) RefreshMoxie() bool {
	before := c.Moxie
	c.Moxie = max(c.Moxie, c.RestedMoxie())
	return c.Moxie > before
}

// Weaknesses lists what makes a threat easier to deal with.
func (c *Character) Weaknesses() []string { return slices.Concat(c.Conditions, c.InjuryNames()) }

// CheckFury refuses a threat, which has no abilities and no vehicle.
func (c *Character) CheckFury() error {
	if c.Threat {
		return refusal.Illegal.Say("threat.no_fury", c.Name)
	}
	return nil
}

// CheckPools is CheckFury, except that it lets through a threat whose seat has lent it pools.
func (c *Character) CheckPools() error {
	if c.seat != nil {
		return nil
	}
	return c.CheckFury()
}

// OnlyNoir reports whether the character is a detective or a threat, with no Fury's sheet.
func (c *Character) OnlyNoir() bool { return c.Noir && !c.Fury }

// PlayAsFury notes that the character has used a Fury's abilities or vehicle. That
// makes a Fury of someone who has no sheet yet, and never of a detective.
func (c *Character) PlayAsFury() { c.Fury = !c.OnlyNoir() }
