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
	if g.SeatStats == nil {
		g.SeatStats = map[sheet.ID]*sheet.Stats{}
	}
	g.SeatStats[id] = &stats
}

// needsFullPools reports whether a character who sits down here must leave the
// pools on their sheet alone: in a league, or as an NPC in its second scene.
func (o *Open) needsFullPools(c *sheet.Character) bool {
	if o.campaign == nil || c.Extra {
		return false
	}
	return o.campaign.Pools == campaign.Fresh || (c.NPC && o.runningElsewhere(c) != "")
}

// lendStats gives each seat that needsFullPools its own. Whoever was already
// running before the action keeps the pools that they have been spending.
func (o *Open) lendStats(before *Open) {
	maps.DeleteFunc(o.SeatStats, func(id sheet.ID, _ *sheet.Stats) bool { return o.Scene.Seat(id) == nil })
	if o.Scene.Live() {
		for _, seat := range o.Scene.Where((*scene.Seat).Running) {
			c := o.everyone().Get(seat.Character)
			if o.SeatStats[c.ID] == nil && o.needsFullPools(c) && !before.inScene(c) {
				refreshed := c.Stored()
				refreshed.RefreshAll()
				o.SetSeatStats(c.ID, refreshed.Stats())
			}
		}
	}
	o.findCast()
}

// carryOverStats keeps, for a rematch, the ratings that NPCs were seated with.
// Those seats start with full pools, and the others start again from their sheets.
func (o *Open) carryOverStats() {
	old := o.SeatStats
	o.SeatStats = nil
	for id, stats := range old {
		c := o.everyone().Get(id)
		if c == nil || !c.NPC || stats.SameRatings(c.Stored().Stats()) {
			continue
		}
		rerated := c.Stored()
		rerated.PlayWith(stats)
		rerated.RefreshAll()
		o.SetSeatStats(id, *stats)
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
