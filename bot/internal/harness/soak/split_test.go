package soak

import (
	"testing"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	game "github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/rules/fury"
)

func TestASplitIsAPoolOrASeatThatTheCampaignLacks(t *testing.T) {
	racer, member := sheet.New("Dom"), sheet.New("Dom")
	racer.ID, racer.Shared, member.ID = 1, 2, 2
	at := game.New("9", game.Setup{})
	at.Cast, at.Scene = sheet.Cast{racer}, &scene.Scene{Phase: scene.Running, Seats: []*scene.Seat{{Character: 1}}}
	c := &campaign.Campaign{Saved: campaign.Saved{Cast: sheet.Cast{member}}}
	unseated := disagreements(at, c)
	c.Seat(2, "9", true)
	agreed := disagreements(at, c)
	racer.SetPool(fury.Driving, 3)
	if spent := disagreements(at, c); unseated != 1 || agreed != 0 || spent != 1 {
		t.Errorf("counted %d, %d and %d, want 1, 0 and 1", unseated, agreed, spent)
	}
}
