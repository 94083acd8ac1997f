package table

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// Clone gives what encoding and decoding would.
func (t *Table) Clone() *Table {
	c := &Table{Open: *t.clone(), secrets: secrets{Orders: maps.Clone(t.secrets.Orders), Builders: maps.Clone(t.secrets.Builders),
		Braces: maps.Clone(t.secrets.Braces), Rollers: maps.Clone(t.secrets.Rollers)}}
	for id, e := range t.secrets.Orders {
		e = new(*e)
		e.Order, e.Standing = clonePointer(e.Order), clonePointer(e.Standing)
		c.secrets.Orders[id] = e
	}
	for user, b := range t.secrets.Builders {
		b = b.Clone()
		b.Dropped, b.Locked.Moxie = nil, false
		c.secrets.Builders[user] = b
	}
	return c
}

func (o *Open) clone() *Open {
	c := *o
	c.Cast, c.Scene, c.Board = cloneEach(o.Cast, (*sheet.Character).Clone), o.Scene.Clone(), noir.Board.Clone(o.Board)
	c.GMs, c.Acted, c.Sealed, c.Quiet.Days = slices.Clone(o.GMs), slices.Clone(o.Acted), slices.Clone(o.Sealed), slices.Clone(o.Quiet.Days)
	c.Fray.Entries = slices.Clone(o.Fray.Entries)
	c.Tracks = cloneEach(o.Tracks, func(t scene.Track) scene.Track {
		t.Features = slices.Clone(t.Features)
		return t
	})
	c.Asks = cloneEach(o.Asks, func(ask *Ask) *Ask {
		ask = new(*ask)
		ask.Players = slices.Clone(ask.Players)
		return ask
	})
	return &c
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

func cloneEach[S ~[]E, E any](list S, clone func(E) E) S {
	list = slices.Clone(list)
	for i := range list {
		list[i] = clone(list[i])
	}
	return list
}
