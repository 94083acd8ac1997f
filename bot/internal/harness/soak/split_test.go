package soak

import (
	"testing"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	game "github.com/jehu/jehu/bot/internal/game/table"
)

func TestASplitIsARacerOrASeatThatTheCampaignLacks(t *testing.T) {
	member := sheet.New("Dom")
	member.ID = 2
	at := game.New("9", game.Setup{})
	at.Played, at.Scene = []sheet.ID{2}, &scene.Scene{Phase: scene.Running, Seats: []*scene.Seat{{Character: 2}}}
	c := &campaign.Campaign{Saved: campaign.Saved{Cast: sheet.Cast{member}}}
	unseated := disagreements(at, c)
	c.SetSeats("9", map[sheet.ID]campaign.SeatState{2: campaign.Running})
	agreed := disagreements(at, c)
	c.Remove(2)
	if missing := disagreements(at, c); unseated != 1 || agreed != 0 || missing != 1 {
		t.Errorf("counted %d, %d and %d, want 1, 0 and 1", unseated, agreed, missing)
	}
}
