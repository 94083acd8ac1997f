package sheet

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Cast is some characters, oldest first.
type Cast []*Character

// Get returns the character with that id, or nil.
func (cast Cast) Get(id ID) *Character {
	for _, c := range cast {
		if c.ID == id {
			return c
		}
	}
	return nil
}

// Where returns those of the cast that pass a test.
func (cast Cast) Where(keep func(*Character) bool) Cast {
	var kept Cast
	for _, c := range cast {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

// Of returns a player's characters.
func (cast Cast) Of(user chat.UserID) Cast {
	return cast.Where(func(c *Character) bool { return !c.NPC && c.Owner == user })
}

// Active returns the character that a player means by default: the one marked,
// or else their newest. It is nil if they have none.
func (cast Cast) Active(user chat.UserID) *Character {
	var newest *Character
	for _, c := range cast.Of(user) {
		if c.Active {
			return c
		}
		newest = c
	}
	return newest
}

// Activate makes c its owner's active character.
func (cast Cast) Activate(c *Character) {
	for _, other := range cast.Of(c.Owner) {
		other.Active = other == c
	}
}

// Names lists the names, in order.
func (cast Cast) Names() []string {
	names := make([]string, len(cast))
	for i, c := range cast {
		names[i] = c.Name
	}
	return names
}

// Match finds the character that someone typed.
func (cast Cast) Match(noun words.Key, text string) (*Character, error) {
	i, err := typed.Match(noun, text, cast.Names())
	if err != nil {
		return nil, err
	}
	return cast[i], nil
}

// Named returns the character whose whole name this is, or nil.
func (cast Cast) Named(name string) *Character {
	if i := Index(cast.Names(), name); i >= 0 {
		return cast[i]
	}
	return nil
}

// FreeName returns name if nobody has it, and otherwise Numbered(name, 2).
func (cast Cast) FreeName(name string) string {
	if cast.Named(name) == nil {
		return name
	}
	return cast.Numbered(name, 2)
}

// Numbered returns name with the first number, counting from from, that is free.
func (cast Cast) Numbered(name string, from int) string {
	for n := from; ; n++ {
		suffix := " " + strconv.Itoa(n)
		if numbered := cmp.Or(Shorten(name, MaxName-len(suffix)), Nameless) + suffix; cast.Named(numbered) == nil {
			return numbered
		}
	}
}

// CheckFree refuses a name that a character other than self has.
func (cast Cast) CheckFree(name string, self *Character) error {
	if other := cast.Named(name); other != nil && other != self {
		return refusal.Illegal.Say("cast.name_taken", other.Name)
	}
	return nil
}

// Add puts a character at the table, if there is room and its name is free.
func (cast *Cast) Add(c *Character) error {
	if len(*cast) >= MaxCharacters {
		return refusal.Limit.Say("cast.full", MaxCharacters)
	}
	if err := cast.CheckFree(c.Name, nil); err != nil {
		return err
	}
	*cast = append(*cast, c)
	return nil
}

// Ref names a character, as typed or by a button's id. The zero Ref is the
// actor's default one.
type Ref struct {
	Name string
	ID   ID
}

// Without returns the cast less the character with that id.
func (cast Cast) Without(id ID) Cast {
	return cast.Where(func(c *Character) bool { return c.ID != id })
}

// Stored returns copies of the sheets as they are stored.
func (cast Cast) Stored() Cast {
	copies := slices.Clone(cast)
	for i, c := range cast {
		copies[i] = c.Stored()
	}
	return copies
}

// HoldsSecrets reports whether any sheet has something that only GMs may read.
func (cast Cast) HoldsSecrets() bool {
	return slices.ContainsFunc(cast, func(c *Character) bool { return c.Hidden || (c.NPC && c.Notes != "") })
}

// Namesake returns the character with the same name and player as c, or nil. That
// is how a character is recognised where ids can't tell.
func (cast Cast) Namesake(c *Character) *Character {
	return cast.Where(func(other *Character) bool { return other.Owner == c.Owner && !other.Extra }).Named(c.Name)
}

// Between returns the characters from one id to another, both included, or all of
// them for 0 and 0. It returns none if either is missing.
func (cast Cast) Between(first, last ID) Cast {
	if first == 0 {
		return cast
	}
	from, to := slices.Index(cast, cast.Get(first)), slices.Index(cast, cast.Get(last))
	if from < 0 || to < from {
		return nil
	}
	return cast[from : to+1]
}

// DropFormerNames takes some names out of those that each character had before.
func (cast Cast) DropFormerNames(names []string) {
	for _, c := range cast {
		c.Formerly = slices.DeleteFunc(slices.Clone(c.Formerly), func(name string) bool { return slices.Contains(names, name) })
	}
}
