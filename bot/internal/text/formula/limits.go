package formula

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// The limits of a formula. All are checked before a die is rolled. A refusal uses
// up no dice, so one that depended on them would tell what the table rolls next.
const (
	maxText      = 200
	maxTerms     = 20
	maxDepth     = 5 // brackets within brackets
	maxModifiers = 5 // on one term
	maxTimes     = 20
	maxNumber    = 9999
	maxTotal     = 100_000_000
	maxSides     = 100
	maxDice      = 100 // before repeats, rerolls and explosions
	maxSaveDice  = 20
	// maxLikelyDice bounds the dice that a roll takes on average, with all of those.
	maxLikelyDice = 250
	// MaxRolled is the most dice that any roll takes. Rerolls and explosions stop in time for it.
	MaxRolled    = 1000
	maxExtraDice = MaxRolled - maxLikelyDice
)

// extent is what is known of a term before it is rolled.
type extent struct {
	// low and high enclose every value that it can have.
	low, high          *big.Rat
	terms, depth, dice int
	// likelyDice is no less than the average number of dice, with rerolls and explosions.
	likelyDice float64
}

// include adds the counts of a part of the term.
func (e *extent) include(part extent) {
	e.terms += part.terms
	e.dice += part.dice
	e.likelyDice += part.likelyDice
	e.depth = max(e.depth, part.depth)
}

// enclose sets low and high to the least and the greatest of some values.
func (e *extent) enclose(values ...*big.Rat) {
	e.low, e.high = slices.MinFunc(values, (*big.Rat).Cmp), slices.MaxFunc(values, (*big.Rat).Cmp)
}

// check refuses a formula that breaks a limit. The text is for the refusal.
func (f Formula) check(text string, mostDice int) error {
	e, err := f.root.measure()
	switch {
	case err != nil:
		return err
	case e.dice == 0:
		return refusal.Unreadable.Say("roll.unreadable", text)
	case e.dice > mostDice:
		return refusal.Limit.Say("throw.dice_limit", mostDice)
	case e.terms > maxTerms:
		return refusal.Limit.Say("roll.too_many_terms", maxTerms)
	case e.depth > maxDepth:
		return refusal.Limit.Say("roll.too_deep", maxDepth)
	case f.Times < 1 || f.Times > maxTimes:
		return refusal.Limit.Say("roll.too_often", maxTimes)
	case e.likelyDice*float64(f.Times) > maxLikelyDice:
		return refusal.Limit.Say("roll.runs_on", maxLikelyDice)
	case e.high.Cmp(whole(maxTotal)) > 0 || e.low.Cmp(whole(-maxTotal)) < 0:
		return refusal.Limit.Say("roll.too_large", maxTotal)
	case max(f.Target, -f.Target) > maxNumber:
		return refusal.Limit.Say("throw.target_limit", maxNumber)
	}
	return nil
}

func (n number) measure() (extent, error) {
	if n.value.Cmp(whole(maxNumber)) > 0 {
		return extent{}, refusal.Limit.Say("roll.number_limit", maxNumber, n.text)
	}
	return extent{low: n.value, high: n.value, terms: 1}, nil
}

func (p *pool) measure() (extent, error) {
	switch {
	case p.count < 1 || p.count > maxDice:
		return extent{}, refusal.Limit.Say("throw.dice_limit", maxDice)
	case p.sides < 2 || p.sides > maxSides:
		return extent{}, refusal.Limit.Say("throw.sides_limit", maxSides)
	case len(p.modifiers) > maxModifiers:
		return extent{}, refusal.Limit.Say("roll.too_many_modifiers", maxModifiers)
	}
	e := extent{terms: 1, dice: p.count, likelyDice: float64(p.count)}
	// The dice that count number from fewest to most, and each is worth from least to greatest.
	fewest, most := p.count, p.count
	least, greatest := p.worth(1), p.worth(p.sides)
	for i, m := range p.modifiers {
		if err := m.check(most); err != nil {
			return extent{}, err
		}
		switch m.action {
		case keep, drop:
			fewest = m.leaves(fewest)
		case raiseTo, lowerTo:
			least, greatest = min(least, m.n), max(greatest, m.n)
		case countHits:
			least, greatest = 0, 1
		default:
			extra, endless := p.extraPerDie(m, i == 0)
			if endless {
				return extent{}, refusal.Limit.Say("roll.endless", p.String(), maxLikelyDice)
			}
			e.likelyDice += e.likelyDice * extra
			if m.action == explode || m.action == rollOneMore {
				most = MaxRolled
			}
		}
	}
	e.enclose(whole(fewest*least), whole(most*least), whole(fewest*greatest), whole(most*greatest))
	return e, nil
}

// extraPerDie bounds how many more dice a reroll or an explosion takes for each die,
// on average. Unless the dice are freshly rolled, all of them may match.
func (p *pool) extraPerDie(m modifier, fresh bool) (extra float64, endless bool) {
	if m.byRank() {
		return 1, m.action == rerollUntil || m.action == explode
	}
	matching := 0
	for face := 1; face <= p.sides; face++ {
		if m.matches(whole(p.worth(face))) {
			matching++
		}
	}
	chance := float64(matching) / float64(p.sides)
	extra = 1
	if fresh {
		extra = chance
	}
	if m.action == rerollUntil || m.action == explode {
		return extra / (1 - chance), matching == p.sides
	}
	return extra, false
}

// check refuses a modifier that keeps none of so many dice, or more than there are.
func (m modifier) check(among int) error {
	switch {
	case m.action == keep && m.byRank():
		return refusal.Range("what.kept", m.n, 1, among)
	case m.action == drop && m.byRank():
		return refusal.Range("what.kept", among-m.n, 1, among)
	}
	return refusal.Range("what.number", m.n, 0, maxNumber)
}

// leaves is the fewest of so many dice that keeping or dropping can leave.
func (m modifier) leaves(dice int) int {
	switch {
	case !m.byRank():
		return 0
	case m.action == keep:
		return min(dice, m.n)
	}
	return max(dice-m.n, 0)
}

func (g group) measure() (extent, error) {
	if len(g.modifiers) > maxModifiers {
		return extent{}, refusal.Limit.Say("roll.too_many_modifiers", maxModifiers)
	}
	e := extent{low: whole(0), high: whole(0)}
	for _, item := range g.items {
		part, err := item.measure()
		if err != nil {
			return extent{}, err
		}
		if len(g.modifiers) > 0 { // the item may be dropped, or count as one hit
			part.enclose(part.low, part.high, whole(0), whole(1))
		}
		e.include(part)
		e.low.Add(e.low, part.low)
		e.high.Add(e.high, part.high)
	}
	for _, m := range g.modifiers {
		if err := m.check(len(g.items)); err != nil {
			return extent{}, err
		}
	}
	e.depth++
	return e, nil
}

func (n negation) measure() (extent, error) {
	e, err := n.of.measure()
	if err != nil {
		return extent{}, err
	}
	e.low, e.high = new(big.Rat).Neg(e.high), new(big.Rat).Neg(e.low)
	return e, nil
}

func (o operation) measure() (extent, error) {
	left, leftErr := o.left.measure()
	right, rightErr := o.right.measure()
	if err := cmp.Or(leftErr, rightErr); err != nil {
		return extent{}, err
	}
	divides := o.operator == "/" || o.operator == "//" || o.operator == "%"
	if divides && right.low.Sign() <= 0 && right.high.Sign() >= 0 {
		return extent{}, refusal.Illegal.Say("roll.by_zero", o.right.String())
	}
	e := left
	e.include(right)
	if o.operator == "%" {
		e.enclose(whole(0), right.low, right.high)
	} else {
		e.enclose(o.apply(left.low, right.low), o.apply(left.low, right.high), o.apply(left.high, right.low), o.apply(left.high, right.high))
	}
	return e, nil
}
