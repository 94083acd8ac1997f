package soak

import (
	"testing"

	"github.com/jehu/jehu/bot/internal/standin"
	game "github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/campaign"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/fury"
)

func TestTheAuditCountsEachBrokenPromise(t *testing.T) {
	const first, changed, unanswered = "mark1x0x", "mark1x1x", "mark1x2x"
	orders := []*order{
		{mark: first, user: "dom", channel: "1", round: 1, replaced: true},
		{mark: changed, user: "dom", channel: "1", round: 1},
		{mark: unanswered, user: "han", channel: "1"},
	}
	type m = standin.Message
	public := func(text string) m { return m{ChannelID: "1", Content: text} }
	reveal := public("## Round 1\n" + changed + unanswered)
	for name, c := range map[string]struct {
		shown                 []m
		log                   string
		lost, repeated, leaks int
	}{
		"all is well":             {shown: []m{{OnlyFor: "dom", Content: first}, reveal}},
		"no reveal":               {lost: 1},
		"a reveal without it":     {shown: []m{public("## Round 1")}, lost: 1},
		"the change was lost":     {shown: []m{public("## Round 1\n" + first)}, lost: 1, leaks: 1},
		"carried to another":      {shown: []m{public("## Round 2\n" + changed)}, lost: 1, leaks: 1},
		"revealed twice":          {shown: []m{reveal, reveal}, repeated: 1},
		"on the card":             {shown: []m{public(changed), reveal}, leaks: 1},
		"shown to a rival":        {shown: []m{{OnlyFor: "han", Content: changed}, reveal}, leaks: 1},
		"a public reply's prompt": {shown: []m{{Invocation: changed}, reveal}, leaks: 1},
		"in the log":              {shown: []m{reveal}, log: "order=" + changed, leaks: 1},
	} {
		var entries []standin.Entry
		for _, message := range c.shown {
			entries = append(entries, standin.Entry{Message: message})
		}
		got := audit(orders, entries, c.log)
		if got.Lost != c.lost || got.Repeated != c.repeated || got.Leaks != c.leaks || got.Clean() != (c.lost+c.repeated+c.leaks == 0) {
			t.Errorf("%s: want %d lost, %d repeated and %d leaks, got\n%s", name, c.lost, c.repeated, c.leaks, got)
		}
	}
}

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
