package command

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// options are a command's options or a form's fields, by name.
type options map[string]string

func (o options) text(name string) string { return strings.TrimSpace(o[name]) }

func (o options) has(name string) bool { return o.text(name) != "" }

// hugeNumber is past every limit, and far from overflowing.
const hugeNumber = 1 << 53

// optional returns an integer option, or nil if it was left out. A form's
// fields must first pass checkNumbers.
func (o options) optional(name string) *int {
	if !o.has(name) {
		return nil
	}
	n, err := typed.Number(o.text(name))
	if err != nil {
		// Discord sends only whole numbers, and one out of range comes back clamped.
		n, _ = strconv.Atoi(o.text(name))
	}
	return new(min(max(n, -hugeNumber), hugeNumber))
}

func (o options) number(name string) int { return *cmp.Or(o.optional(name), new(0)) }

// checkNumbers refuses a form's fields that should be numbers, and aren't.
func (o options) checkNumbers(names ...string) error {
	for _, name := range names {
		if _, err := typed.Number(o.text(name)); err != nil && o.has(name) {
			return refusal.AtKey(name, err)
		}
	}
	return nil
}

func (o options) flag(name string) bool { return o.text(name) == "true" }

func (o options) optionalFlag(name string) *bool {
	if !o.has(name) {
		return nil
	}
	return new(o.flag(name))
}
