package formula

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// modifierNames has Avrae's names for modifiers, and those of Roll20 and Foundry that don't clash with them.
var modifierNames = map[string]modifier{
	"k": {action: keep}, "kh": {action: keep, way: highest}, "kl": {action: keep, way: lowest},
	"p": {action: drop}, "ph": {action: drop, way: highest}, "pl": {action: drop, way: lowest},
	"d": {action: drop}, "dh": {action: drop, way: highest}, "dl": {action: drop, way: lowest},
	"r": {action: rerollOnce}, "ro": {action: rerollOnce}, "roh": {action: rerollOnce, way: highest}, "rol": {action: rerollOnce, way: lowest},
	"ra": {action: rollOneMore}, "rah": {action: rollOneMore, way: highest}, "ral": {action: rollOneMore, way: lowest},
	"rr": {action: rerollUntil}, "!": {action: explode}, "e": {action: explode}, "x": {action: explode},
	"mi": {action: raiseTo}, "min": {action: raiseTo}, "ma": {action: lowerTo}, "max": {action: lowerTo},
	"cs": {action: countHits},
}

// modifierNext reports whether a modifier comes next. After a space it takes more
// than a name to make one, since a comment may begin with "e" or "max".
func (r *reader) modifierNext() bool {
	name, after := r.peek(0), r.peek(1)
	if meaning, length := r.keyword(0); meaning == wordKeep || meaning == wordDrop {
		rank, _ := r.keyword(length)
		return rank == wordHighest || rank == wordLowest || r.peek(length).isWhole()
	}
	m, known := modifierNames[name.text]
	switch {
	case !known || name.kind == labelToken, name.is("x") && r.operandAt(1):
		return false
	case !name.spaced, name.is("!"), m.byRank():
		return true
	case name.is("d"): // more dice, with a sign missing
		return false
	}
	return after.isWhole() && (!after.spaced || name.is("k")) || after.is("<", "<=", ">", ">=", "=")
}

func (r *reader) modifyPool(p *pool) error {
	for r.modifierNext() {
		m, err := r.modifier(p.modifiers, p.worth(p.sides))
		if err != nil {
			return err
		}
		if m.action == drop && m.byRank() && len(p.modifiers) == 0 {
			// Dropping the lowest one of four is written as keeping the highest three.
			m = modifier{keep, map[way]way{lowest: highest, highest: lowest}[m.way], p.count - m.n}
		}
		p.modifiers = append(p.modifiers, m)
	}
	return nil
}

// modifyGroup reads the modifiers that choose among several terms in brackets.
func (r *reader) modifyGroup(g group) (term, error) {
	for r.modifierNext() {
		name := r.at
		m, err := r.modifier(g.modifiers, 0)
		if err != nil {
			return nil, err
		}
		if len(g.items) == 1 || m.action != keep && m.action != drop && m.action != countHits {
			r.at = name
			return nil, r.unreadable()
		}
		g.modifiers = append(g.modifiers, m)
	}
	return g, nil
}

// modifier reads the one that is next, which follows those that are earlier. Top is the die's highest value.
func (r *reader) modifier(earlier []modifier, top int) (modifier, error) {
	if slices.ContainsFunc(earlier, func(m modifier) bool { return m.action == countHits }) {
		return modifier{}, r.unreadable()
	}
	start := r.peek(0)
	m := r.modifierName()
	if m.action == keep && slices.ContainsFunc(earlier, func(m modifier) bool { return m.action == keep }) {
		r.remark("roll.keeps_in_turn")
	}
	switch {
	case start.is("r"):
		r.remark("roll.rerolls_once")
	case start.is("!") && r.peek(0).is("!"):
		r.take()
		r.remark("roll.explodes_apart")
	}
	chooses := m.action == keep || m.action == drop
	next := r.peek(0)
	// Avrae has no selector with "=", and reads "d6!>=4" as a target.
	isTarget := m.action == explode && (next.spaced || next.is(">=", "<="))
	compares := next.is("<", "<=", ">", ">=", "=") && r.peek(1).isWhole() && !m.byRank() && m.action != raiseTo && m.action != lowerTo
	switch {
	case compares && !isTarget:
		return r.comparison(m), nil
	case next.isWhole() && (chooses || !next.spaced) && !r.countsDice(start):
		m.n = r.take().int()
	case m.action == explode:
		if compares && !next.spaced {
			r.remark("roll.explodes_on_top")
		}
		return modifier{explode, topFace, top}, nil
	case m.byRank() || start.is("k", "d"):
		m.n = 1
	default:
		r.at--
		return modifier{}, r.unreadable()
	}
	// Avrae's "k3" keeps the threes, which hardly anyone who types it means.
	switch {
	case m.action == keep && m.way == equal:
		m.way = highest
		r.remark("roll.keeps_highest")
	case m.action == drop && m.way == equal && !start.is("p"):
		m.way = lowest
		r.remark("roll.drops_lowest")
	}
	return m, nil
}

// countsDice reports whether the number after a modifier's name begins more dice, as in "2d20kh 3d6".
func (r *reader) countsDice(name token) bool {
	return r.dieAt(1) && !r.peek(1).spaced && (name.spaced || r.peek(0).spaced)
}

// modifierName takes a name such as "kh", or words such as "drop lowest".
func (r *reader) modifierName() modifier {
	meaning, length := r.keyword(0)
	if meaning != wordKeep && meaning != wordDrop {
		return modifierNames[r.take().text]
	}
	r.at += length
	m := modifier{action: map[keyword]action{wordKeep: keep, wordDrop: drop}[meaning]}
	rank, length := r.keyword(0)
	if way, ok := map[keyword]way{wordHighest: highest, wordLowest: lowest}[rank]; ok {
		r.at += length
		m.way = way
	}
	return m
}

// comparison reads a selector such as "<3".
func (r *reader) comparison(m modifier) modifier {
	sign := r.take()
	m.n = r.take().int()
	if !sign.is("=") {
		m.way = way(sign.text)
	}
	r.remarkOnStrictness(m.way, m.n)
	return m
}

// remarkOnStrictness explains ">" and "<", which Roll20 reads as ">=" and "<=".
func (r *reader) remarkOnStrictness(w way, n int) {
	switch w {
	case above:
		r.remark("roll.more_than", n, n)
	case below:
		r.remark("roll.less_than", n, n)
	}
}

// advantage takes any words for advantage or disadvantage that come next.
func (r *reader) advantage() {
	for {
		meaning, length := r.keyword(0)
		if meaning != wordAdvantage && meaning != wordDisadvantage {
			return
		}
		r.at += length
		r.advantages = append(r.advantages, advantage{meaning == wordDisadvantage, len(r.pools)})
	}
}

// advantage is a word that asks for the better of two dice, or the worse.
type advantage struct {
	worse bool
	// poolsBefore counts the terms with dice that were written before it.
	poolsBefore int
}

// applyAdvantage doubles the first d20, or else the die nearest before the word.
func (r *reader) applyAdvantage() error {
	if len(r.advantages) == 0 {
		return nil
	}
	if len(r.pools) == 0 {
		return refusal.Ambiguous.Say("roll.advantage")
	}
	for _, a := range r.advantages {
		p := r.pools[max(a.poolsBefore-1, 0)]
		if at := slices.IndexFunc(r.pools, func(p *pool) bool { return p.sides == 20 }); at >= 0 && p.sides != 20 {
			p = r.pools[at]
		}
		onlyRerolled := !slices.ContainsFunc(p.modifiers, func(m modifier) bool {
			return m.action != rerollOnce && m.action != rerollUntil && m.action != raiseTo && m.action != lowerTo
		})
		if p.count < 1 || p.count > 2 || !onlyRerolled {
			return refusal.Ambiguous.Say("roll.advantage")
		}
		if p.sides != 20 && (p.count == 2 || len(r.pools) > 1) {
			r.remark("roll.one_of_two", p.sides)
		}
		m := modifier{keep, highest, 1}
		if a.worse {
			m.way = lowest
		}
		p.count, p.modifiers = 2, append(p.modifiers, m)
	}
	return nil
}
