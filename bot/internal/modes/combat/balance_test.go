package combat_test

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	_ "github.com/jehu/jehu/bot/internal/modes" // the kinds of scene
	"github.com/jehu/jehu/bot/internal/modes/combat"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/fury"
)

var combats = flag.Int("combats", 200, "how many seeded combats to play")

// ambush is the example in Adrenaline Dice, played at a real table: a boss and four
// bikers, as /scene npc makes them, against two ready-made players.
type ambush struct {
	t     *testing.T
	table *table.Table
	rng   *rand.Rand
	chain journal.Chain
	now   time.Time
	tally *tally
	// bossFirst has the players call on the boss before the bikers.
	bossFirst bool
}

// tally adds up many combats.
type tally struct{ wins, rounds, bikerSaves, bikerFailures, playerSaves, playerFailures int }

func (b *ambush) act(user chat.UserID, do func(*table.Action) error) {
	b.t.Helper()
	b.now = b.now.Add(time.Second)
	a := b.table.Begin(table.Moment{
		User: chat.User{ID: user, Name: "Player " + string(user)}, Stamp: chat.SnowflakeAt(b.now), Now: b.now, Rand: b.rng, Spell: lang.English.Plain,
		Chain:      func() *journal.Chain { return &b.chain },
		LoadedDice: func(sides int) (int, bool) { return b.rng.IntN(sides) + 1, true },
	})
	if err := do(a); err != nil {
		b.t.Fatal(err)
	}
	if err := a.Finish(); err != nil {
		b.t.Fatal(err)
	}
	for _, event := range a.Log.Events {
		b.count(event)
	}
}

func (b *ambush) count(event journal.Event) {
	switch e := event.(type) {
	case *journal.Result:
		b.tally.rounds += e.Rounds
		if slices.Contains(e.Winners, string(scene.Players)) {
			b.tally.wins++
		}
	case *journal.Save:
		failures := 0
		if !e.Passed {
			failures = 1
		}
		switch c := b.table.Cast.Named(e.Target); {
		case !c.NPC:
			b.tally.playerSaves++
			b.tally.playerFailures += failures
		case c.Name != "Boss":
			b.tally.bikerSaves++
			b.tally.bikerFailures += failures
		}
	}
}

func (b *ambush) play() {
	const gm = "9"
	b.act(gm, func(a *table.Action) error { return a.Lobby().OpenScene(combat.Mode{}, scene.Amendment{}) })
	for _, player := range []chat.UserID{"1", "2"} {
		b.act(player, func(a *table.Action) error { return a.Lobby().Join(table.Joining{}) })
	}
	for _, npcs := range []table.NPCs{{Name: "Boss", Skill: new(2), Vehicle: "car"}, {Name: "Biker", Skill: new(1), Vehicle: "motorcycle", Count: new(4)}} {
		b.act(gm, func(a *table.Action) error { return a.Lobby().AddNPCs(npcs) })
	}
	b.act(gm, func(a *table.Action) error { return a.Lobby().Start() })
	for b.table.Scene.Underway() {
		waits := b.table.Waits()
		if len(waits) == 0 {
			b.act(gm, func(a *table.Action) error { return a.Round().NextRound() })
			continue
		}
		seat := waits[0].Seat
		b.act(b.table.Cast.Get(seat.Character).Owner, func(a *table.Action) error { return b.playSensibly(a, seat) })
	}
}

// playSensibly makes a player's next move. They buy every save that they can, use every
// double, Push the Limit against 2 with an empty pool, and otherwise buy a
// sure shot at the most wounded NPC, while their Shooting lasts.
func (b *ambush) playSensibly(a *table.Action, seat *scene.Seat) error {
	f := a.Field()
	me := f.Who(seat)
	if saves := f.SavesOf(seat); len(saves) > 0 {
		spend := adrenaline.DefaultSpend(me.Spendable(fury.Driving), saves[0].Difficulty+me.Penalty())
		return a.Saves().Save(table.Answer{Save: saves[0].ID, Spend: &spend})
	}
	foes := f.Where(func(o *scene.Seat) bool { return o.Running() && f.Who(o).NPC })
	switch {
	case len(foes) > 0 && f.MayCall(seat):
		if b.bossFirst {
			slices.Reverse(foes)
		}
		return a.Mayhem().Call(table.Calling{Target: sheet.Ref{ID: foes[len(foes)-1].Character}})
	case !f.MayAttack(seat):
		return a.Round().Done(sheet.Ref{})
	case me.Pool(fury.Driving) == 0:
		return a.Mayhem().PushOpenly(sheet.Ref{}, fury.MinPush)
	}
	target := slices.MinFunc(foes, func(x, y *scene.Seat) int { return cmp.Compare(f.Who(x).Pool(fury.Health), f.Who(y).Pool(fury.Health)) })
	spend := adrenaline.DefaultSpend(me.Spendable(fury.Shooting), f.HitThreshold(target)+me.Penalty())
	return a.Mayhem().Attack(table.Attacking{Target: sheet.Ref{ID: target.Character}, Spend: spend})
}

func TestTheSourcesExampleIsChaoticAndFair(t *testing.T) {
	t.Run("calling on the bikers first", func(t *testing.T) { checkBalance(t, false) })
	t.Run("calling on the boss first", func(t *testing.T) { checkBalance(t, true) })
}

func checkBalance(t *testing.T, bossFirst bool) {
	var total tally
	for seed := range *combats {
		b := ambush{t: t, table: table.New("1", table.Setup{}), rng: rand.New(rand.NewPCG(uint64(seed), 0)), now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), tally: &total, bossFirst: bossFirst}
		b.play()
	}
	percent := func(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
	won, failed := percent(total.wins, *combats), percent(total.bikerFailures, total.bikerSaves)
	t.Logf("%d combats: the players win %.1f%%, in %.1f rounds on average. Of the saves, %.1f%% of the bikers' fail, and %.1f%% of the players'.",
		*combats, won, float64(total.rounds)/float64(*combats), failed, percent(total.playerFailures, total.playerSaves))
	if 3*total.bikerFailures < total.bikerSaves || total.bikerSaves == 0 {
		t.Errorf("%.1f%% of the bikers' saves fail, and at least a third should", failed)
	}
	if won < 40 || won > 80 {
		t.Errorf("the players win %.1f%%, and should win from 40%% to 80%%", won)
	}
}
