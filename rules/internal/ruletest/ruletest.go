// Package ruletest is what the tests of the rules share: loaded dice, and orders
// written as text.
package ruletest

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/race"
)

// Dice returns a Roller that shows the faces in turn. The test fails unless it
// draws exactly that many d6.
func Dice(t testing.TB, faces ...int) dice.Roller {
	t.Cleanup(func() {
		if len(faces) > 0 {
			t.Errorf("dice left unrolled: %v", faces)
		}
	})
	return func(sides int) int {
		if len(faces) == 0 || sides != 6 {
			t.Fatalf("an unexpected d%d was rolled", sides)
		}
		face := faces[0]
		faces = faces[1:]
		return face
	}
}

// Words are the details of a drawn driver or order, such as "pool=3 hurt".
type Words []string

// Has reports whether the word is there, with or without a value.
func (w Words) Has(key string) bool {
	_, ok := w.value(key)
	return ok
}

// Count returns how often a word without a value is there.
func (w Words) Count(word string) (n int) {
	for _, each := range w {
		if each == word {
			n++
		}
	}
	return n
}

// Int returns the value of key=N, or otherwise.
func (w Words) Int(key string, otherwise int) int {
	text, ok := w.value(key)
	if !ok {
		return otherwise
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}

func (w Words) value(key string) (string, bool) {
	for _, word := range w {
		if k, v, _ := strings.Cut(word, "="); k == key {
			return v, true
		}
	}
	return "", false
}

// Order reads an order such as "spend=3 raise ram=B" or "push=4". Drivers are
// lettered from A.
func (w Words) Order() race.Order {
	o := race.Order{Spend: w.Int("spend", 0), Raise: w.Has("raise"), Push: w.Int("push", 0), Defaulted: w.Has("defaulted")}
	for _, m := range []race.Move{race.Swerve, race.Ram, race.Dash, race.Push, "fly"} {
		if w.Has(string(m)) {
			o.Move = m
		}
	}
	if target, ok := w.value("ram"); ok {
		o.Target = int(target[0]) - 'A'
	}
	return o
}

// A Row is one driver's line of a drawn round: "position | order | result".
type Row struct {
	Track          string // the first word, such as "..A...."
	Details, Order Words
	Want           string
}

// Rows reads a drawn round.
func Rows(text string) []Row {
	var rows []Row
	for line := range strings.Lines(strings.TrimSpace(text)) {
		cells := strings.Split(line+"||", "|")
		position := strings.Fields(cells[0])
		rows = append(rows, Row{position[0], position[1:], strings.Fields(cells[1]), strings.Join(strings.Fields(cells[2]), " ")})
	}
	return rows
}

// Place returns how far along the row's track its letter stands.
func (r Row) Place() int { return strings.IndexFunc(r.Track, func(c rune) bool { return c != '.' }) }

// Sealed returns the rows' orders, and a Roller loaded with their die=N and
// then the extra faces.
func Sealed(t testing.TB, rows []Row, extra ...int) ([]race.Order, dice.Roller) {
	var (
		orders []race.Order
		faces  []int
	)
	for _, row := range rows {
		orders = append(orders, row.Order.Order())
		if row.Order.Has("die") {
			faces = append(faces, row.Order.Int("die", 0))
		}
	}
	return orders, Dice(t, append(faces, extra...)...)
}

// Letters names drivers by their indexes.
func Letters(drivers []int) string {
	var letters []rune
	for _, i := range drivers {
		letters = append(letters, 'A'+rune(i))
	}
	return string(letters)
}

// Refusal writes the result of a Check as "reason have need", or "" for nil.
func Refusal(err error) string {
	if refusal, ok := errors.AsType[*race.OrderError](err); ok {
		return fmt.Sprintf("%s %d %d", refusal.Reason, refusal.Have, refusal.Need)
	}
	if err != nil {
		return "untyped: " + err.Error()
	}
	return ""
}
