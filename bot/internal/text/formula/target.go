package formula

import "slices"

// target reads one such as "vs 15", "DC 14+" or "<= 60", if it comes next and is the first.
func (r *reader) target() {
	start := r.at
	sign, meaning := r.targetWords()
	negative := r.peek(0).is("-")
	if negative {
		r.take()
	}
	if sign == equal || r.Aim != "" || !r.peek(0).isWhole() || r.dieAt(1) {
		r.at = start
		return
	}
	n := r.take().int()
	if negative {
		n = -n
	}
	switch suffix, length := r.keyword(0); {
	case suffix == wordOrLess:
		r.at += length
		sign = atMost
	case suffix == wordOrMore:
		r.at += length
	case r.peek(0).is("+") && !r.operandAt(1):
		r.take()
	}
	r.setTarget(sign, n)
	switch meaning {
	case wordUnder:
		r.remark("roll.under", n)
	case wordTotal:
		r.remark("roll.total")
		r.targetAsHits = nil
	}
}

// targetWords takes the signs and words before a target's number, as in "vs. DC:".
// It returns equal if there are none, and the meaning of the last word.
func (r *reader) targetWords() (sign way, last keyword) {
	ways := map[keyword]way{wordVersus: atLeast, wordTotal: atLeast, wordAtMost: atMost, wordUnder: atMost}
	for {
		meaning, length := r.keyword(0)
		switch next := r.peek(0); {
		case next.is(">=", "<=", ">", "<"):
			r.take()
			return way(next.text), last
		case ways[meaning] != equal:
			r.at += length
			sign, last = ways[meaning], meaning
		case sign != equal && next.is(".", ":", "="):
			r.take()
		default:
			return sign, last
		}
	}
}

func (r *reader) setTarget(sign way, n int) {
	r.targetAsHits = &modifier{countHits, sign, n}
	r.remarkOnStrictness(sign, n)
	switch sign {
	case above:
		r.Aim, r.Target = Reach, n+1
	case below:
		r.Aim, r.Target = Under, n-1
	case atMost:
		r.Aim, r.Target = Under, n
	default:
		r.Aim, r.Target = Reach, n
	}
}

// countIfMeant turns a roll such as "6d10>=7" into a count of successes: three or
// more like dice, against a target that one of them can reach. If there is more to
// the roll than those dice, the target stays the total's, and a remark says so.
func (r *reader) countIfMeant() {
	if r.stored || r.forSave || r.targetAsHits == nil || len(r.pools) == 0 {
		return
	}
	p := r.pools[0]
	has := func(actions ...action) bool {
		return slices.ContainsFunc(p.modifiers, func(m modifier) bool { return slices.Contains(actions, m.action) })
	}
	if p.count < 3 || p.fate || r.Target < 1 || r.Target > p.sides || has(countHits) {
		return
	}
	only := r.root
	if l, ok := only.(labelled); ok {
		only = l.term
	}
	if alone, _ := only.(*pool); alone != p || has(keep, drop) {
		r.remark("roll.compares_total")
		return
	}
	p.modifiers = append(p.modifiers, *r.targetAsHits)
	r.Aim, r.Target = "", 0
	r.remark("roll.counts")
}
