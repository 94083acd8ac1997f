package formula

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/rules/dice"
)

// Outcome is all that one roll of a formula came to.
type Outcome struct {
	// Faces has each die in the order rolled, and Sides its size.
	Faces, Sides []int
	// Results has one for each time that the formula is rolled.
	Results []Result
	// CutShort says that rerolls and explosions were stopped by their limit.
	CutShort bool
}

// Total adds up the results.
func (o Outcome) Total() (total int) {
	for _, r := range o.Results {
		total += r.Total
	}
	return total
}

// Result is one working of a formula.
type Result struct {
	// Working is arithmetic that comes to Total, such as "(3 + 4) × 2". It has only
	// what counts, so it is true when read aloud. It holds the user's labels.
	Working string
	Total   int
	// Rounded says that the working has a fraction, and Total is rounded down.
	Rounded bool
	// Counted says that Total is a number of successes.
	Counted bool
	Passed  bool
	// These list the dice that are not in the working. Replaced are those that a
	// minimum or a maximum changed.
	Hits, Misses, Dropped, Rerolled, Replaced []string
}

// Roll rolls the formula: its terms from left to right, and within a term its own
// dice and then each reroll or explosion, in the order of the dice.
func (f Formula) Roll(roll dice.Roller) Outcome {
	r := rolling{roller: roll}
	for range f.Times {
		r.result = Result{}
		v := f.root.roll(&r)
		r.result.Working, r.result.Counted = v.working, v.counted
		r.result.Total, r.result.Rounded = int(floor(v.exact).Num().Int64()), !v.exact.IsInt()
		r.result.Passed = f.Aim == Reach && r.result.Total >= f.Target || f.Aim == Under && r.result.Total <= f.Target
		r.Results = append(r.Results, r.result)
	}
	return r.Outcome
}

// Replay works the formula out again from the faces that a log has for it. It
// reports false if it could not have rolled just those.
func (f Formula) Replay(faces []int) (Outcome, bool) {
	rest := faces
	outcome := f.Roll(func(sides int) int {
		if len(rest) == 0 {
			return 1
		}
		face := min(max(rest[0], 1), sides)
		rest = rest[1:]
		return face
	})
	return outcome, slices.Equal(outcome.Faces, faces)
}

// rolling is a roll in progress.
type rolling struct {
	Outcome
	roller    dice.Roller
	result    Result
	extraDice int
}

// value is what a term came to.
type value struct {
	exact   *big.Rat
	working string
	// isSum says that the working needs brackets before it is multiplied or subtracted.
	isSum   bool
	counted bool
}

func wholeValue(n int) value {
	return value{exact: whole(n), working: strings.Replace(strconv.Itoa(n), "-", "−", 1)}
}

func (v value) bracketed() string {
	if v.isSum {
		return "(" + v.working + ")"
	}
	return v.working
}

func (r *rolling) die(p *pool) value {
	face := r.roller(p.sides)
	r.Faces, r.Sides = append(r.Faces, face), append(r.Sides, p.sides)
	return wholeValue(p.worth(face))
}

// extraDie rolls for a reroll or an explosion, unless those have reached their limit.
func (r *rolling) extraDie(p *pool) (value, bool) {
	if r.extraDice == maxExtraDice {
		r.CutShort = true
		return value{}, false
	}
	r.extraDice++
	return r.die(p), true
}

func (n number) roll(*rolling) value { return value{exact: n.value, working: n.text} }

func (p *pool) roll(r *rolling) value {
	rolled := make([]value, p.count)
	for i := range rolled {
		rolled[i] = r.die(p)
	}
	for _, m := range p.modifiers {
		switch m.action {
		case rerollOnce, rerollUntil:
			r.reroll(p, m, rolled)
		case explode, rollOneMore:
			rolled = r.addDice(p, m, rolled)
		case raiseTo, lowerTo:
			r.clamp(m, rolled)
		default:
			rolled = r.choose(m, rolled)
		}
	}
	return sum(rolled)
}

// selects reports, for each value, whether the modifier acts on it. Of equal values, the earlier ranks first.
func (m modifier) selects(values []value) []bool {
	selected := make([]bool, len(values))
	if !m.byRank() {
		for i, v := range values {
			selected[i] = m.matches(v.exact)
		}
		return selected
	}
	ranked := make([]int, len(values))
	for i := range ranked {
		ranked[i] = i
	}
	slices.SortStableFunc(ranked, func(a, b int) int {
		if m.way == highest {
			a, b = b, a
		}
		return values[a].exact.Cmp(values[b].exact)
	})
	for _, i := range ranked[:min(m.n, len(ranked))] {
		selected[i] = true
	}
	return selected
}

// reroll replaces each selected die in turn. For rerollUntil, a die that matches again waits behind the others.
func (r *rolling) reroll(p *pool, m modifier, rolled []value) {
	var waiting []int
	for i, selected := range m.selects(rolled) {
		if selected {
			waiting = append(waiting, i)
		}
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		i := waiting[0]
		die, ok := r.extraDie(p)
		if !ok {
			return
		}
		r.result.Rerolled = append(r.result.Rerolled, rolled[i].working)
		rolled[i] = die
		if m.action == rerollUntil && m.matches(die.exact) {
			waiting = append(waiting, i)
		}
	}
}

// addDice rolls one more die for each that is selected. The new dice of an explosion explode too.
func (r *rolling) addDice(p *pool, m modifier, rolled []value) []value {
	selected := m.selects(rolled)
	for i := 0; i < len(selected); i++ {
		if !selected[i] {
			continue
		}
		die, ok := r.extraDie(p)
		if !ok {
			break
		}
		rolled = append(rolled, die)
		if m.action == rollOneMore {
			break
		}
		selected = append(selected, m.matches(die.exact))
	}
	return rolled
}

func (r *rolling) clamp(m modifier, rolled []value) {
	limit := wholeValue(m.n)
	for i, die := range rolled {
		order := die.exact.Cmp(limit.exact)
		if m.action == raiseTo && order < 0 || m.action == lowerTo && order > 0 {
			r.result.Replaced = append(r.result.Replaced, die.working)
			rolled[i] = limit
		}
	}
}

// choose keeps, drops or counts values. A count leaves one value: the number of hits.
func (r *rolling) choose(m modifier, values []value) (left []value) {
	hits := 0
	for i, selected := range m.selects(values) {
		switch v := values[i]; {
		case m.action == countHits && selected:
			hits++
			r.result.Hits = append(r.result.Hits, v.working)
		case m.action == countHits:
			r.result.Misses = append(r.result.Misses, v.working)
		case selected == (m.action == keep):
			left = append(left, v)
		default:
			r.result.Dropped = append(r.result.Dropped, v.working)
		}
	}
	if m.action == countHits {
		count := wholeValue(hits)
		count.counted = true
		return []value{count}
	}
	return left
}

func sum(values []value) value {
	switch len(values) {
	case 0:
		return wholeValue(0)
	case 1:
		return values[0]
	}
	total := new(big.Rat)
	workings := make([]string, len(values))
	for i, v := range values {
		total.Add(total, v.exact)
		workings[i] = v.working
	}
	return value{exact: total, working: addUp(workings...), isSum: true}
}

// addUp writes a sum, with "− 1" for "+ −1".
func addUp(workings ...string) string {
	text := strings.Join(workings, " + ")
	return strings.ReplaceAll(text, " + −", " − ")
}

func (g group) roll(r *rolling) value {
	values := make([]value, len(g.items))
	for i, item := range g.items {
		values[i] = item.roll(r)
	}
	for _, m := range g.modifiers {
		values = r.choose(m, values)
	}
	v := sum(values)
	if strings.Contains(v.working, " ") {
		v.working, v.isSum = "("+v.working+")", false
	}
	return v
}

func (n negation) roll(r *rolling) value {
	v := n.of.roll(r)
	return value{exact: new(big.Rat).Neg(v.exact), working: "−" + v.bracketed()}
}

func (l labelled) roll(r *rolling) value {
	v := l.term.roll(r)
	return value{exact: v.exact, working: v.bracketed() + " [" + l.label + "]"}
}

func (o operation) roll(r *rolling) value {
	left := o.left.roll(r)
	right := o.right.roll(r)
	v := value{exact: o.apply(left.exact, right.exact)}
	switch o.operator {
	case "+":
		v.working, v.isSum = addUp(left.working, right.working), true
	case "-":
		v.working, v.isSum = left.working+" − "+right.bracketed(), true
	case "*":
		v.working = left.bracketed() + " × " + right.bracketed()
	case "/":
		v.working = left.bracketed() + " ÷ " + right.bracketed()
	case "//":
		v.working = "⌊" + left.bracketed() + " ÷ " + right.bracketed() + "⌋"
	case "%":
		v.working = "(" + left.bracketed() + " mod " + right.bracketed() + ")"
	}
	return v
}

// apply does the operation exactly. Measuring has ruled out a division by zero.
func (o operation) apply(a, b *big.Rat) *big.Rat {
	result := new(big.Rat)
	switch o.operator {
	case "+":
		return result.Add(a, b)
	case "-":
		return result.Sub(a, b)
	case "*":
		return result.Mul(a, b)
	case "/":
		return result.Quo(a, b)
	case "//":
		return floor(result.Quo(a, b))
	}
	times := floor(result.Quo(a, b))
	return result.Sub(a, times.Mul(times, b))
}

func floor(r *big.Rat) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Div(r.Num(), r.Denom()))
}
