package notebook

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// MaxValue is the most that a counter holds. The least is 0.
const MaxValue = 1_000_000_000

// Counter is a number with a name, such as Heat or cash.
type Counter struct {
	ID    ID     `json:"id"`
	Name  string `json:"name"`
	Value int    `json:"value"`
	// Max is where it stops, or 0 if it has no such place.
	Max int `json:"max,omitempty"`
	// Character is whose it is, or 0 for the whole table's.
	Character sheet.ID `json:"character,omitempty"`
	Secret    bool     `json:"secret,omitempty"`
}

func (c Counter) id() ID       { return c.ID }
func (c Counter) name() string { return c.Name }

// ceiling is the most that this counter holds.
func (c Counter) ceiling() int { return cmp.Or(c.Max, MaxValue) }

// Reading is the value, as "3" or "3/5".
func (c Counter) Reading() words.Phrase {
	if c.Max == 0 {
		return words.Number(c.Value)
	}
	return words.Say("counter.out_of", c.Value, c.Max)
}

// Vet cleans a counter's name, and refuses numbers that make no sense.
func (c *Counter) Vet() error {
	name, err := sheet.Name("what.counter_name", c.Name)
	c.Name = name
	return cmp.Or(err, refusal.Range("what.counter_max", c.Max, 0, MaxValue), refusal.Range("what.counter_value", c.Value, 0, c.ceiling()))
}

// CountersOf returns a character's counters or, for 0, the whole table's.
func (b Book) CountersOf(character sheet.ID) []Counter {
	return Where(b.Counters, func(c Counter) bool { return c.Character == character })
}

// RemoveCountersOf takes out a character's counters.
func (b *Book) RemoveCountersOf(character sheet.ID) {
	b.Counters = Where(b.Counters, func(c Counter) bool { return c.Character != character })
}
