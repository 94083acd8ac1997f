package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// These read the items of a typed list of people, such as "Dom and Han" or "everyone".

// several splits an item of a list at "and", unless it is somebody's name.
func (a scope) several(item string) []string {
	if a.Cast.Named(item) != nil {
		return []string{item}
	}
	return typed.ListAtAnd(item)
}

// meansEveryone reports whether an item of a list stands for all.
func meansEveryone(item string) bool { return typed.KeywordOf(item) == typed.KeywordEveryone }

// meant returns the characters that one item of a list stands for. "Everyone"
// leaves out those whom checkAble refuses.
func (a scope) meant(item string, checkAble func(*sheet.Character) error) (cast sheet.Cast, err error) {
	if c := a.Cast.Named(item); c != nil {
		return sheet.Cast{c}, nil
	}
	if meansEveryone(item) {
		return a.Cast.Where(func(c *sheet.Character) bool {
			here := !a.Private || slices.Contains(a.Acted, c.Owner) || c.Owner == a.User.ID
			return here && a.CharacterOf(c.Owner) == c && checkAble(c) == nil
		}), nil
	}
	for _, name := range a.several(item) {
		c, err := a.Find(sheet.Ref{Name: name})
		if err != nil {
			return nil, err
		}
		cast = append(cast, c)
	}
	return cast, nil
}
