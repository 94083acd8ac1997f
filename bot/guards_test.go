package bot

import (
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func TestAPublicButtonActsOnlyAtItsOwnTable(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, startSeeded)
	lobby := func(channel string) (standin.Message, standin.Component) {
		d.Do("in", channel)
		d.As("mia", "/race")
		m, join, found := standin.FindButton(d.Discord().Channel(channel).Messages(), "Join")
		if !found {
			t.Fatalf("#%s has no lobby", channel)
		}
		return m, join
	}
	far, join := lobby("table")
	near, _ := lobby("alley")
	near.Rows = far.Rows
	d.Use("dom", near, join.CustomID)
	d.Do("refused", "doesn't work here")
	d.Do("in", "table")
	d.Do("!", "card", "Dom")

	d.Use("dom", far, join.CustomID)
	d.Do("card", "Dom")
}

func TestEachUserHasSixtyActionsInTenSeconds(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, startSeeded)
	for range 60 {
		d.As("dom", "/table list")
		d.Do("!", "private", "Slow down")
	}
	d.As("dom", "/race")
	d.Do("refused", "Slow down: the limit is 60 actions in 10 seconds")
	d.As("mia", "/race")
	d.Do("advance", "9s")
	d.As("dom", "press", "Join")
	d.Do("refused", "Slow down")
	d.Do("advance", "1s")
	d.As("dom", "press", "Join")
	d.Do("card", "Dom")
}

// wantVariety fails if eight draws are all the same, as a fixed seed makes them.
func wantVariety(t *testing.T, what string, draw func() string) {
	t.Helper()
	first := draw()
	for range 7 {
		if draw() != first {
			return
		}
	}
	t.Errorf("%s came out the same eight times:\n%s", what, first)
}

func TestPrivateRollsCannotBeForeseen(t *testing.T) {
	t.Parallel()
	roll := func(d *scenario.Driver) string {
		reply := d.As("dom", "/check action:10 danger:10 to:me")
		d.Do("private", "Action")
		return secrecyNoise.ReplaceAllString(reply.Messages[0].Content, "")
	}
	d := scenario.NewDriver(t, start)
	wantVariety(t, "a private roll", func() string { return roll(d) })
	wantVariety(t, "a bot's first private roll", func() string { return roll(scenario.NewDriver(t, start)) })
}

// The dice are the same in each race, so only the NPCs' decisions can differ.
func TestNPCsOrdersCannotBeForeseen(t *testing.T) {
	t.Parallel()
	wantVariety(t, "the NPCs' first round", func() string {
		d := scenario.NewDriver(t, startSeeded)
		d.As("mia", "/race")
		d.As("dom", "/scene join")
		d.As("mia", "/scene npc name:Biker count:5 style:reckless")
		d.As("mia", "/scene start")
		d.As("dom", "/spend points:0")
		for _, m := range d.Discord().Channel("table").Messages() {
			if strings.HasPrefix(m.Content, "## Round 1") {
				return secrecyNoise.ReplaceAllString(m.Content, "")
			}
		}
		t.Fatal("the round was not revealed")
		return ""
	})
}
