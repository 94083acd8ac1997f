package sheet

import (
	"reflect"
	"slices"
)

// Alike reports whether two sheets differ at most in which is active.
func Alike(a, b *Character) bool {
	twin := *b
	twin.Active = a.Active
	return reflect.DeepEqual(a, &twin)
}

// TakeBack undoes the change from before to after, on a sheet that may have
// changed again since. Pools and Moxie move back by as much, and anything else
// only if it is still as that change left it.
func (c *Character) TakeBack(before, after *Character) {
	before = before.Clone()
	for _, a := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.AllAbilities(), after.OwnAbilities())))) {
		was, left, is := before.Abilities[a], after.Abilities[a], c.Abilities[a]
		switch {
		case is == left:
			c.set(a, was)
		case is.Rating == left.Rating:
			c.set(a, Score{Rating: was.Rating, Pool: max(min(is.Pool+was.Pool-left.Pool, max(was.Rating, is.Pool)), Floor(a))})
		}
	}
	c.Moxie = min(max(c.Moxie+before.Moxie-after.Moxie, 0), MaxScore)
	for _, part := range parts {
		if reflect.DeepEqual(part(c), part(after)) {
			for i, field := range part(c) {
				reflect.ValueOf(field).Elem().Set(reflect.ValueOf(part(before)[i]).Elem())
			}
		}
	}
}

// parts lists the fields that make sense only together.
var parts = []func(*Character) []any{
	func(c *Character) []any { return []any{&c.Name} },
	func(c *Character) []any { return []any{&c.Owner, &c.NPC, &c.Notes, &c.Hidden, &c.Mook} },
	func(c *Character) []any { return []any{&c.Met} },
	func(c *Character) []any { return []any{&c.Tags} },
	func(c *Character) []any { return []any{&c.Vehicle} },
	func(c *Character) []any { return []any{&c.Skill} },
	func(c *Character) []any { return []any{&c.Trademarks} },
	func(c *Character) []any { return []any{&c.Flaws} },
	func(c *Character) []any { return []any{&c.Conditions} },
	func(c *Character) []any {
		return []any{&c.Grit, &c.Injuries, &c.Wounded, &c.Fresh, &c.Unplaced, &c.TakenOut}
	},
}
