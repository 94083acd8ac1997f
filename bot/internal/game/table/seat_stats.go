package table

import (
	"maps"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// SetSeatStats gives a character's seat stats of its own. They are in play from
// the next findCast, until the scene ends.
func (g *Game) SetSeatStats(id sheet.ID, stats sheet.Stats) {
	g.SeatStats = orEmpty(g.SeatStats)
	g.SeatStats[id] = &stats
}

// needsFullPools reports whether a character who sits down here must leave the pools
// on their sheet alone: one who has no Fury's sheet, anyone in a league, and an NPC in its second scene.
func (a Lobby) needsFullPools(c *sheet.Character) bool {
	if c.OnlyNoir() {
		return true
	}
	if a.campaign == nil || c.Extra {
		return false
	}
	return a.campaign.Pools == campaign.Fresh || (c.NPC && a.runningElsewhere(c) != "")
}

// lendStats gives each seat that needsFullPools its own. Whoever was already
// running before the action keeps the pools that they have been spending.
func (a Lobby) lendStats() {
	maps.DeleteFunc(a.SeatStats, func(id sheet.ID, _ *sheet.Stats) bool { return a.Scene.Seat(id) == nil })
	if a.Scene.Live() {
		for _, seat := range a.Scene.Where((*scene.Seat).Running) {
			c := a.everyone().Get(seat.Character)
			if a.SeatStats[c.ID] == nil && a.needsFullPools(c) && !a.before.inScene(c) {
				refreshed := c.Stored()
				refreshed.RefreshAll()
				a.SetSeatStats(c.ID, refreshed.Stats())
			}
		}
	}
	a.findCast()
}

// carryOverStats keeps, for a rematch, the ratings that NPCs were seated with.
// Those seats start with full pools, and the others start again from their sheets.
func (a Lobby) carryOverStats() {
	old := a.SeatStats
	a.SeatStats = nil
	for id, stats := range old {
		c := a.everyone().Get(id)
		if c == nil || !c.NPC || stats.SameRatings(c.Stored().Stats()) {
			continue
		}
		rerated := c.Stored()
		rerated.PlayWith(stats)
		rerated.RefreshAll()
		a.SetSeatStats(id, *stats)
	}
}

// vetSeatStats holds the stats of a file's seats to the limits of a sheet.
func (s *Saved) vetSeatStats() error {
	for id, stats := range s.SeatStats {
		c := s.Locals.Get(id)
		if c == nil || stats == nil || s.Scene.Seat(id) == nil {
			delete(s.SeatStats, id)
			continue
		}
		seated := c.Stored()
		seated.PlayWith(stats)
		vetted, err := sheet.Vet(seated.Clone())
		if err != nil {
			return err
		}
		*stats = vetted.Stats()
	}
	return nil
}
