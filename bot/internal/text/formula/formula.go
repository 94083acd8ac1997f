// Package formula reads and rolls dice as people write them for other games.
//
// Read and ReadSave take what someone typed, and settle whatever is doubtful in it.
// Formula.String writes the result in a form with one meaning, which is what the
// log stores and Parse takes. A form that a release has stored keeps its meaning.
//
//	roll     = [count "#"] sum [target]
//	sum      = product {("+" | "-") product}
//	product  = operand {("*" | "/" | "//" | "%") operand}
//	operand  = {"+" | "-"} (number | dice {modifier} | "(" sum {"," sum} ")" {modifier}) [label]
//	dice     = [count] "d" (sides | "%" | "F")
//	modifier = ("k" | "p" | "ro" | "rr" | "ra" | "e" | "!" | "mi" | "ma" | "cs") selector
//	selector = ["h" | "l" | "<" | "<=" | ">" | ">="] number
//	target   = ("vs" | "<=") number
package formula

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// Formula is dice and numbers to work out, with a target if it has one.
type Formula struct {
	// Times is how often it is rolled, from 1.
	Times int
	// Aim is empty if there is no Target.
	Aim    Aim
	Target int

	root term
}

// Aim is the side of its target on which a total passes. The target itself passes.
type Aim string

// The aims.
const (
	Reach Aim = " vs "
	Under Aim = " <= "
)

// String writes a formula so that Parse gives it back. It holds the user's labels.
func (f Formula) String() string {
	text := f.root.String()
	if f.Times > 1 {
		text = fmt.Sprintf("%d#%s", f.Times, text)
	}
	if f.Aim != "" {
		text += string(f.Aim) + strconv.Itoa(f.Target)
	}
	return text
}

// term is a formula's arithmetic, or any part of it.
type term interface {
	String() string
	// measure says what the term can come to, and refuses one that breaks a limit.
	measure() (extent, error)
	roll(*rolling) value
}

// number is a constant, such as 3 or 1.5.
type number struct {
	text  string
	value *big.Rat
}

func (n number) String() string { return n.text }

// pool is dice of one size.
type pool struct {
	count, sides int
	// fate marks Fate dice, which have three sides that are worth −1, 0 and 1.
	fate      bool
	modifiers []modifier
}

func (p *pool) String() string {
	text := "d" + strconv.Itoa(p.sides)
	if p.fate {
		text = "dF"
	}
	if p.count != 1 {
		text = strconv.Itoa(p.count) + text
	}
	return text + join(p.modifiers, "")
}

// worth is what a face counts for.
func (p *pool) worth(face int) int {
	if p.fate {
		return face - 2
	}
	return face
}

// group is what stands in brackets: one term, or several to choose among and add up.
type group struct {
	items     []term
	modifiers []modifier
}

func (g group) String() string { return "(" + join(g.items, ",") + ")" + join(g.modifiers, "") }

type negation struct{ of term }

func (n negation) String() string { return "-" + n.of.String() }

// operation joins two terms by + - * / // or %.
type operation struct {
	left     term
	operator string
	right    term
}

func (o operation) String() string { return o.left.String() + o.operator + o.right.String() }

// labelled is a term with the user's name for it.
type labelled struct {
	term
	label string
}

func (l labelled) String() string { return l.term.String() + "[" + l.label + "]" }

// action is what a modifier does to the dice that it selects. Its value is its notation.
type action string

const (
	keep        action = "k"
	drop        action = "p"
	rerollOnce  action = "ro"
	rerollUntil action = "rr" // until the die no longer matches
	rollOneMore action = "ra" // for the first die that matches
	explode     action = "e"
	raiseTo     action = "mi"
	lowerTo     action = "ma"
	countHits   action = "cs"
)

// way is how a modifier selects dice, by its number. Its value is its notation.
type way string

const (
	equal   way = ""
	above   way = ">"
	atLeast way = ">="
	below   way = "<"
	atMost  way = "<="
	highest way = "h"
	lowest  way = "l"
	// topFace is that of a bare "!". Its number is the die's highest value.
	topFace way = "!"
)

// modifier is a step such as "kh3" or "ro<3". Each acts on the dice that the one before it left.
type modifier struct {
	action action
	way    way
	n      int
}

func (m modifier) String() string {
	if m.way == topFace {
		return "!"
	}
	return string(m.action) + string(m.way) + strconv.Itoa(m.n)
}

// byRank reports whether the modifier selects the highest or the lowest, and not by value.
func (m modifier) byRank() bool { return m.way == highest || m.way == lowest }

// matches is for a modifier that selects by value.
func (m modifier) matches(worth *big.Rat) bool {
	switch order := worth.Cmp(whole(m.n)); m.way {
	case above:
		return order > 0
	case atLeast:
		return order >= 0
	case below:
		return order < 0
	case atMost:
		return order <= 0
	default:
		return order == 0
	}
}

func whole(n int) *big.Rat { return new(big.Rat).SetInt64(int64(n)) }

func join[T fmt.Stringer](items []T, between string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, between)
}
