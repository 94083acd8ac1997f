package formula

import (
	"math/big"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// This file reads a formula's arithmetic, with a method for each rule of the grammar.

func (r *reader) sum() (term, error) {
	left, err := r.product()
	for err == nil && r.peek(0).is("+", "-") && !r.dashBeforeWords() {
		o := operation{left: left, operator: r.take().text}
		o.right, err = r.product()
		left = o
	}
	return left, err
}

// dashBeforeWords reports whether a minus sign sets off a comment, as in "d20 - the jump".
func (r *reader) dashBeforeWords() bool {
	dash, word := r.peek(0), r.peek(1)
	return dash.is("-") && dash.spaced && word.spaced && word.kind == wordToken && !r.operandAt(1)
}

func (r *reader) product() (term, error) {
	left, err := r.operand()
	for err == nil && (r.peek(0).is("*", "/", "//", "%") || r.peek(0).is("x") && r.operandAt(1)) {
		o := operation{left: left, operator: r.take().text}
		if o.operator == "x" {
			o.operator = "*"
			r.remark("roll.x_multiplies")
		}
		o.right, err = r.operand()
		left = o
	}
	return left, err
}

// operandAt reports whether a number, dice or a bracket begins so many tokens ahead.
func (r *reader) operandAt(ahead int) bool {
	return r.peek(ahead).kind == numberToken || r.peek(ahead).is("(") || r.dieAt(ahead)
}

// dieAt reports whether the "d" of some dice is so many tokens ahead. German has "w".
func (r *reader) dieAt(ahead int) bool {
	sides := r.peek(ahead + 1)
	return r.peek(ahead).is("df") || r.peek(ahead).is("d", "w") && (sides.kind == numberToken || sides.is("%"))
}

func (r *reader) operand() (term, error) {
	negative := false
	for r.peek(0).is("+", "-") {
		sign := r.take()
		negative = negative != sign.is("-")
	}
	t, err := r.atom()
	if err != nil {
		return nil, err
	}
	r.advantage()
	label := r.label()
	if label != "" && !r.forSave {
		t = labelled{t, label}
	}
	r.advantage()
	if negative {
		t = negation{t}
	}
	return t, nil
}

func (r *reader) atom() (term, error) {
	switch next := r.peek(0); {
	case r.dieAt(0):
		return r.dice(1)
	case next.isWhole() && r.dieAt(1):
		r.take()
		if r.peek(0).spaced {
			r.remark("roll.one_roll", next.int())
		}
		return r.dice(next.int())
	case next.kind == numberToken:
		r.take()
		value, _ := new(big.Rat).SetString(next.text) // a number's token is always one
		return number{next.text, value}, nil
	case next.is("("):
		return r.group()
	}
	return nil, r.unreadable()
}

// dice reads from the "d" on.
func (r *reader) dice(count int) (term, error) {
	p := &pool{count: count}
	d := r.take()
	switch sides := r.peek(0); {
	case d.is("df"):
		p.sides, p.fate = 3, true
	case sides.is("%"):
		r.take()
		p.sides = 100
	case sides.is("66", "666") && !r.stored && count >= 1 && count <= maxTerms:
		r.take()
		r.remark("roll.digits", "d"+sides.text)
		return r.modifyGroup(group{items: slices.Repeat([]term{digitDice(len(sides.text))}, count)})
	case sides.isWhole():
		p.sides = r.take().int()
	default:
		return nil, r.unreadable()
	}
	r.pools = append(r.pools, p)
	return p, r.modifyPool(p)
}

// digitDice is a d6 for each digit of a number, the highest place first.
func digitDice(digits int) term {
	var sum term
	for place := digits - 1; place >= 0; place-- {
		var digit term = &pool{count: 1, sides: 6}
		if place > 0 {
			text := "1" + strings.Repeat("0", place)
			value, _ := new(big.Rat).SetString(text)
			digit = operation{digit, "*", number{text, value}}
		}
		if sum != nil {
			digit = operation{sum, "+", digit}
		}
		sum = digit
	}
	return sum
}

func (r *reader) group() (term, error) {
	var g group
	for more := true; more; more = r.peek(0).is(",") {
		r.take() // the bracket, or a comma
		if len(g.items) > 0 && r.peek(0).is(")") {
			break
		}
		item, err := r.sum()
		if err != nil {
			return nil, err
		}
		g.items = append(g.items, item)
	}
	switch next := r.peek(0); {
	case next.kind == endToken:
		return nil, refusal.Unreadable.Say("roll.unclosed")
	case !next.is(")"):
		return nil, r.unreadable()
	}
	r.take()
	if p, ok := g.items[0].(*pool); ok && len(g.items) == 1 && r.modifierNext() {
		return p, r.modifyPool(p)
	}
	return r.modifyGroup(g)
}

// label reads a term's name in square brackets, or bare words that another term
// follows, as in "d8 slashing + 2d6". Bare words at the end are the comment.
func (r *reader) label() string {
	if r.peek(0).kind == labelToken {
		return strings.TrimSpace(r.take().text)
	}
	n := 0
	for r.peek(n).kind == wordToken && r.peek(n).spaced && !r.isKeywordAt(n) && !r.dieAt(n) {
		n++
	}
	// A hyphen that touches a word is part of it, as in "AK-47".
	sign := r.peek(n)
	if n == 0 || !r.operandAt(n+1) || !sign.is("+") && (!sign.is("-") || !sign.spaced) {
		return ""
	}
	label := r.text[r.peek(0).start:sign.start]
	r.at += n
	return strings.TrimSpace(label)
}

func (r *reader) isKeywordAt(ahead int) bool {
	_, length := r.keyword(ahead)
	return length > 0
}
