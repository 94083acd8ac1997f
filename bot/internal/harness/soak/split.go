package soak

import (
	"errors"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	game "github.com/jehu/jehu/bot/internal/game/table"
)

// splits counts the tables and racers of which a table and its campaign tell different things.
func (s stored) splits() (n int, err error) {
	compared := 0
	for _, t := range s.tables {
		if !t.InCampaign() {
			continue
		}
		compared += len(t.Played)
		if at := slices.IndexFunc(s.campaigns, func(c *campaign.Campaign) bool { return c.ID == t.Within }); at >= 0 {
			n += disagreements(t, s.campaigns[at])
		} else {
			n++
		}
	}
	if compared == 0 {
		return n, errors.New("the database has no racer in a campaign")
	}
	return n, nil
}

// disagreements counts the table's seats that its campaign doesn't have as they are.
func disagreements(t *game.Table, c *campaign.Campaign) (n int) {
	for _, id := range t.Played {
		if c.Cast.Get(id) == nil {
			n++
			continue
		}
		seat := t.Scene.Seat(id)
		running := t.Scene.Underway() && seat != nil && seat.Running()
		if running != slices.Contains(c.SeatedAt[id], campaign.Seat{Table: t.Channel, State: campaign.Running}) {
			n++
		}
	}
	return n
}
