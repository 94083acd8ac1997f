package sheet

import (
	"cmp"
	"reflect"
	"slices"
)

// Alike reports whether two characters are the same in play, apart from which is active.
func Alike(a, b *Character) bool {
	a, b = a.Clone(), b.Clone()
	b.Active, b.MetHere = a.Active, a.MetHere
	return reflect.DeepEqual(a, b)
}

// Revision is what one action did to one stored sheet. Before is nil for a
// newcomer, and After for someone deleted.
type Revision struct {
	Before *Character `json:"before,omitempty"`
	After  *Character `json:"after,omitempty"`
}

// ID is that of the character who was revised.
func (r Revision) ID() ID { return cmp.Or(r.After, r.Before).ID }

// Revisions lists how the stored sheets of a cast differ from earlier copies of them.
func (cast Cast) Revisions(earlier Cast) (all []Revision) {
	now := cast.Stored()
	for _, before := range earlier.Stored() {
		if after := now.Get(before.ID); after == nil || !Alike(before, after) {
			all = append(all, Revision{before, after})
		}
	}
	for _, after := range now {
		if earlier.Get(after.ID) == nil {
			all = append(all, Revision{After: after})
		}
	}
	return all
}

// Some fields make sense only together, so they go back together or not at all.
var (
	ownerFields  = []string{"Owner", "NPC"}
	injuryFields = []string{"Grit", "Injuries", "Wounded", "Fresh", "Unplaced", "TakenOut"}
)

// npcFields are secrets on an NPC's sheet, and open on a player's.
var npcFields = []string{"Notes", "Hidden", "Mook"}

// TakeBack undoes a revision of a sheet that may have changed again since. Pools,
// Moxie and awarded points move back by as much as the revision moved them. Any other field
// goes back only if it is still as the revision left it.
func (c *Character) TakeBack(r Revision) {
	r.Before = r.Before.Stored()
	before, after := r.Before, r.After
	c.PlayWith(nil)
	r.takeBackAbilities(c)
	c.Moxie = min(max(c.Moxie+before.Moxie-after.Moxie, 0), MaxScore)
	c.Awarded = min(max(c.Awarded+before.Awarded-after.Awarded, 0), MaxAwarded)
	r.takeBackFields(c, ownerFields...)
	r.takeBackFields(c, injuryFields...)

	done := slices.Concat([]string{"Active", "Abilities", "Moxie", "Awarded"}, ownerFields, injuryFields)
	if c.NPC != before.NPC {
		done = append(done, npcFields...)
	}
	for field := range reflect.TypeFor[Character]().Fields() {
		if field.IsExported() && !slices.Contains(done, field.Name) {
			r.takeBackFields(c, field.Name)
		}
	}
}

func (r Revision) takeBackAbilities(c *Character) {
	before, after := r.Before, r.After
	abilities := slices.Concat(before.AllAbilities(), after.OwnAbilities())
	slices.Sort(abilities)
	for _, a := range slices.Compact(abilities) {
		was, left, is := before.Abilities[a], after.Abilities[a], c.Abilities[a]
		if is == left {
			c.set(a, was)
			continue
		}
		rating := is.Rating
		if is.Rating == left.Rating {
			rating = was.Rating
		}
		pool := min(is.Pool+was.Pool-left.Pool, max(rating, is.Pool))
		c.set(a, Score{Rating: rating, Pool: max(pool, Floor(a))})
	}
}

// takeBackFields gives the named fields their earlier values, unless any has changed again.
func (r Revision) takeBackFields(c *Character, names ...string) {
	field := func(of *Character, name string) reflect.Value { return reflect.ValueOf(of).Elem().FieldByName(name) }
	for _, name := range names {
		if !reflect.DeepEqual(field(c, name).Interface(), field(r.After, name).Interface()) {
			return
		}
	}
	for _, name := range names {
		field(c, name).Set(field(r.Before, name))
	}
}
