package table

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
)

// Clone returns a copy of a table and of its campaign, which can be changed
// without changing either.
func (t *Table) Clone() *Table {
	c := &Table{Open: *t.cloneFor(t.viewer), secrets: t.secrets}
	s := &c.secrets
	s.Orders, s.Builders, s.Braces, s.Rollers = maps.Clone(s.Orders), maps.Clone(s.Builders), maps.Clone(s.Braces), maps.Clone(s.Rollers)
	for id, e := range s.Orders {
		e = new(*e)
		e.Order, e.Standing = clonePointer(e.Order), clonePointer(e.Standing)
		s.Orders[id] = e
	}
	for user, b := range s.Builders {
		s.Builders[user] = b.Clone()
	}
	return c
}

// cloneFor returns a copy whose Cast is the one that a viewer knows.
func (o *Open) cloneFor(viewer chat.UserID) *Open {
	c := *o
	c.Game, c.campaign, c.viewer = Game.clone(o.Game), o.campaign.Clone(), viewer
	c.GMs, c.Acted, c.Named = slices.Clone(o.GMs), slices.Clone(o.Acted), slices.Clone(o.Named)
	c.Played, c.LastUsed, c.Renumbered = slices.Clone(o.Played), maps.Clone(o.LastUsed), maps.Clone(o.Renumbered)
	c.Sealed, c.Quiet.Days, c.Feed.Entries = slices.Clone(o.Sealed), slices.Clone(o.Quiet.Days), slices.Clone(o.Feed.Entries)
	c.Followups, c.Spoke = slices.Clone(o.Followups), maps.Clone(o.Spoke)
	c.findCast()
	return &c
}

func (g Game) clone() Game {
	g.Locals, g.Scene, g.Board = g.Locals.Stored(), g.Scene.Clone(), noir.Board.Clone(g.Board)
	g.MetHere, g.SeatStats = slices.Clone(g.MetHere), maps.Clone(g.SeatStats)
	for id, stats := range g.SeatStats {
		g.SeatStats[id] = new(*stats)
	}
	g.RevealedHere = slices.Clone(g.RevealedHere)
	g.Tracks = cloneEach(g.Tracks, func(t scene.Track) scene.Track {
		t.Features = slices.Clone(t.Features)
		return t
	})
	g.Asks = cloneEach(g.Asks, func(ask *Ask) *Ask {
		ask = new(*ask)
		ask.Players = slices.Clone(ask.Players)
		return ask
	})
	g.Turn = clonePointer(g.Turn)
	if g.Turn != nil {
		g.Turn.Holders = slices.Clone(g.Turn.Holders)
	}
	g.Consequences, g.InjuredHere = slices.Clone(g.Consequences), slices.Clone(g.InjuredHere)
	return g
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
