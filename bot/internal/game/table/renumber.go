package table

import (
	"cmp"
	"maps"

	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// CurrentID returns the id that a character has now, given the one on a button.
func (o *Open) CurrentID(id sheet.ID) sheet.ID { return cmp.Or(o.Renumbered[id], id) }

// renumber gives characters other ids, wherever the table holds one.
func (t *Table) renumber(ids map[sheet.ID]sheet.ID) {
	if len(ids) == 0 {
		return
	}
	t.Game.renumber(ids)
	t.Book.Renumber(ids)
	references := []*sheet.ID{&t.Last.Character, &t.Last.Order.Target}
	references = appendEach(appendEach(references, t.Sealed), t.Played)
	for i := range t.Followups {
		references = append(references, &t.Followups[i].Character)
	}
	for _, e := range t.secrets.Orders {
		references = append(references, &e.Fits.Target)
		if e.Order != nil {
			references = append(references, &e.Order.Target)
		}
	}
	for _, b := range t.secrets.Builders {
		references = append(references, &b.Character, &b.Against)
	}
	replaceEach(references, ids)
	rekey(t.secrets.Orders, ids)
	rekey(t.secrets.Braces, ids)
	for user, id := range t.LastUsed {
		t.LastUsed[user] = cmp.Or(ids[id], id)
	}

	renumbered := maps.Clone(ids)
	for old, id := range t.Renumbered {
		renumbered[old] = cmp.Or(ids[id], id)
	}
	t.Renumbered = renumbered
}

func (g *Game) renumber(ids map[sheet.ID]sheet.ID) {
	references := appendEach(append(g.Scene.References(), g.Initiative.References()...), g.MetHere)
	for _, c := range g.Locals {
		references = append(references, &c.ID)
	}
	for _, ask := range g.Asks {
		references = append(references, &ask.Against)
		for i := range ask.Players {
			references = append(references, &ask.Players[i].Character)
		}
	}
	if g.Turn != nil {
		for i := range g.Turn.Holders {
			references = append(references, &g.Turn.Holders[i].Character)
		}
	}
	for i := range g.Consequences {
		references = append(references, &g.Consequences[i].Character)
	}
	references = appendEach(references, g.InjuredHere)
	replaceEach(references, ids)
	rekey(g.SeatStats, ids)
}

// appendEach adds a reference to each id of a list.
func appendEach(references []*sheet.ID, list []sheet.ID) []*sheet.ID {
	for i := range list {
		references = append(references, &list[i])
	}
	return references
}

func replaceEach(references []*sheet.ID, ids map[sheet.ID]sheet.ID) {
	for _, id := range references {
		*id = cmp.Or(ids[*id], *id)
	}
}

func rekey[V any](byID map[sheet.ID]V, ids map[sheet.ID]sheet.ID) {
	old := maps.Clone(byID)
	clear(byID)
	for id, value := range old {
		byID[cmp.Or(ids[id], id)] = value
	}
}
