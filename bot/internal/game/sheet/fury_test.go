package sheet

import (
	"maps"
	"testing"

	"github.com/jehu/jehu/rules/fury"
)

func TestNoChangeToAScoreReachesACopy(t *testing.T) {
	spent := New("Dom")
	spent.SetPool(fury.Driving, 3)
	for name, change := range map[string]func(*Character){
		"SetPool":    func(c *Character) { c.SetPool(fury.Health, 1) },
		"Pay":        func(c *Character) { _ = c.Pay(fury.Driving, 1) },
		"RefreshAll": func(c *Character) { c.RefreshAll() },
		"Rate":       func(c *Character) { c.Rate(fury.Build{fury.Shooting: 0}) },
		"Rebuild":    func(c *Character) { c.Rebuild(nil) },
		"TakeBack":   func(c *Character) { c.TakeBack(Revision{New("Dom"), spent}) },
	} {
		was, twin := maps.Clone(spent.Abilities), spent.Clone()
		change(twin)
		if maps.Equal(twin.Abilities, was) || !maps.Equal(spent.Abilities, was) {
			t.Errorf("%s of %v left the copy with %v, and the first with %v", name, was, twin.Abilities, spent.Abilities)
		}
	}
}
