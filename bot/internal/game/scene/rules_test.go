package scene_test

import (
	"fmt"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
)

var (
	plainTest = journal.Terms{Kind: journal.ByTest, Difficulty: 4}
	pistol    = scene.Wielded(fury.Weapons()[0])
)

// combat starts with Dom driving Mia, against Shaw.
func combat(t *testing.T) *game {
	g := lobby(t, "combat", "Dom")
	g.ride("Mia", "Dom")
	g.must(g.join("Shaw", scene.Seat{Role: scene.Driver, Faction: "Mercs"}))
	g.start()
	return g
}

func TestALobbyStartsOnlyWithThoseItsModeNeeds(t *testing.T) {
	g := lobby(t, "race", "Dom")
	g.ride("Mia", "Dom")
	g.refused(g.Start(), "race.too_few")
	g.refused(g.join("Han", scene.Seat{Role: scene.Runner}), "join.no_runner_here")
	g.refused(g.join("Han", scene.Seat{Role: scene.Passenger, With: g.seat("Mia").Character}), "join.needs_driver")
	g.refused(g.join("Dom", scene.Seat{Role: scene.Driver}), "join.already")

	g = lobby(t, "chase", "Dom", "Letty")
	g.refused(g.Start(), "chase.no_runner")
	g = lobby(t, "combat", "Dom", "Letty")
	g.refused(g.Start(), "combat.one_side")
	g.setPool("Dom", fury.Health, -6)
	g.refused(g.Start(), "lobby.too_hurt")
}

func TestASceneHoldsTwenty(t *testing.T) {
	g := lobby(t, "race")
	for i := range scene.MaxSeats {
		g.must(g.join(fmt.Sprint("Car ", i), scene.Seat{Role: scene.Driver}))
	}
	g.refused(g.join("Late", scene.Seat{Role: scene.Driver}), "join.full")
}

func TestADriverLeavesWithTheirPassengersAndARematchHasNeither(t *testing.T) {
	g := combat(t)
	equal(t, "those who leave", g.Names(g.Leave(g.seat("Dom"))), []string{"Dom", "Mia"})
	equal(t, "the rematch", g.Names(g.Rematch().Seats), []string{"Shaw"})
}

func TestARoundWaitsForThoseWhoArePresentAndHaveNotSealed(t *testing.T) {
	g := lobby(t, "race", "Dom", "Letty", "Han", "Roman")
	g.ride("Mia", "Dom")
	g.must(g.join("Vex", scene.Seat{Role: scene.Driver, Style: driver.Steady}))
	g.start()
	g.seat("Han").Away = true
	g.seat("Roman").Misses = 2
	equal(t, "the waits", g.Waits([]sheet.ID{g.seat("Letty").Character}), []scene.Wait{{Seat: g.seat("Dom"), Need: scene.NeedOrder}})
}

func TestARevealPaysTheSpendsAndMovesTheRacers(t *testing.T) {
	g := lobby(t, "race", "Dom", "Letty")
	g.start()
	g.load(4, 1)
	g.Reveal(map[sheet.ID]scene.Revealed{
		g.seat("Dom").Character:   {Order: scene.Order{Spend: 3, Raise: true}},
		g.seat("Letty").Character: {Order: scene.Order{Spend: 1}},
	})
	equal(t, "the pools", []int{g.pool("Dom", fury.Driving), g.pool("Letty", fury.Driving)}, []int{17, 19})
	equal(t, "the trails", [][]int{g.seat("Dom").Trail, g.seat("Letty").Trail}, [][]int{{0, 2}, {0, 0}})
	equal(t, "the Difficulty after a Raise that held", g.Difficulty, 5)
}

func TestDifficultyFallsOnceEveryDriverWhoIsPresentAgrees(t *testing.T) {
	g := lobby(t, "race", "Dom", "Letty", "Han")
	g.start()
	g.seat("Han").Away = true
	g.must(g.Vote([]*scene.Seat{g.seat("Dom")}))
	g.Tidy()
	equal(t, "after one vote", g.Difficulty, 4)
	g.must(g.Vote([]*scene.Seat{g.seat("Letty")}))
	g.Tidy()
	equal(t, "after both", g.Difficulty, 3)
}

func TestACallSpendsADoubleAndAVetoReturnsIt(t *testing.T) {
	g := combat(t)
	dom, shaw := g.seat("Dom"), g.seat("Shaw")
	g.PoolOf(dom).Left = 1
	g.refused(g.Call(dom, g.seat("Mia"), "", plainTest), "call.same_vehicle")
	g.must(g.Call(dom, shaw, "oil", plainTest))
	g.refused(g.Call(dom, shaw, "oil", plainTest), "call.no_double")
	g.Veto(g.Saves[0])
	equal(t, "doubles and open saves", []int{g.Doubles(dom), len(g.Saves)}, []int{1, 0})
}

func TestWhatAFailedSaveCosts(t *testing.T) {
	for _, c := range []struct {
		name, target string
		stakes       scene.Stakes
		face         int
		exits        []scene.Exit // Dom's and Mia's
		setBack      bool
	}{
		{"meeting the Difficulty costs nothing", "Dom", scene.CrashStakes, 3, []scene.Exit{"", ""}, false},
		{"a driver crashes with all aboard", "Dom", scene.CrashStakes, 2, []scene.Exit{scene.Crashed, scene.Crashed}, false},
		{"a passenger is thrown out alone", "Mia", scene.CrashStakes, 2, []scene.Exit{"", scene.Thrown}, false},
		{"a setback puts nobody out", "Dom", scene.SetbackStakes, 2, []scene.Exit{"", ""}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := combat(t)
			g.must(g.Force("GM", g.seat(c.target), "oil", plainTest, c.stakes))
			g.load(c.face)
			g.must(g.SaveByTest(g.Saves[0], 1))
			equal(t, "the exits", []scene.Exit{g.seat("Dom").Out, g.seat("Mia").Out}, c.exits)
			equal(t, "the setback", g.seat("Dom").LostAttacks == 1, c.setBack)
			equal(t, "the open saves", len(g.Saves), 0)
		})
	}
}

func TestSavesLapseWhenTheirTargetGoesOut(t *testing.T) {
	g := combat(t)
	g.must(g.Force("GM", g.seat("Mia"), "", plainTest, scene.CrashStakes))
	g.must(g.MarkCrashed(g.seat("Dom")))
	equal(t, "the open saves", len(g.Saves), 0)
	g.refused(g.Reinstate(g.seat("Mia")), "seat.driver_out")
	g.must(g.Reinstate(g.seat("Dom")))
	equal(t, "the passenger is back", g.seat("Mia").Running(), true)
}

func TestAnAttackIsOneARoundAgainstAMovingTarget(t *testing.T) {
	g := combat(t)
	dom, shaw := g.seat("Dom"), g.seat("Shaw")
	health, shooting := g.pool("Shaw", fury.Health), g.pool("Dom", fury.Shooting)
	g.load(3, 4)
	g.must(g.Attack(dom, shaw, 2, pistol))
	equal(t, "the Hit Threshold", last[*journal.Attack](g).Difficulty, 5)
	equal(t, "the pools", []int{g.pool("Shaw", fury.Health), g.pool("Dom", fury.Shooting)}, []int{health - 4, shooting - 2})
	g.refused(g.Attack(dom, shaw, 0, pistol), "attack.pushed")

	g.OpenRound()
	g.load(4)
	g.must(g.Attack(dom, shaw, 0, pistol))
	equal(t, "Health after a miss", g.pool("Shaw", fury.Health), health-4)
}

func TestAWeaponsNameTellsItsAbility(t *testing.T) {
	for name, want := range map[string]fury.Ability{"Bare fists": "Hand-to-Hand", "Greatsword": "Weapons", "chain gun": fury.Shooting, "harpoon": fury.Shooting} {
		equal(t, name, scene.Wielded(fury.Weapon{Name: name}).Ability, want)
	}
}

func TestAFallenDriverCrashesUnlessAPassengerTakesTheWheel(t *testing.T) {
	fallen := func() *game {
		g := combat(t)
		g.setPool("Dom", fury.Health, -6)
		g.Tidy()
		equal(t, "the driver is fallen, and not out", g.seat("Dom").Fallen && g.seat("Dom").Running(), true)
		return g
	}
	g := fallen()
	g.TakeWheel(g.seat("Mia"))
	g.CrashFallen()
	equal(t, "those driving", g.Names(g.Where((*scene.Seat).Racing)), []string{"Mia", "Shaw"})
	equal(t, "the combat is decided", g.Decided(), false)

	g = fallen()
	g.CrashFallen()
	equal(t, "the combat is decided", g.Decided(), true)
	g.Conclude()
	equal(t, "the winners", last[*journal.Result](g).Winners, []string{"Mercs"})
}

func TestABoarderKeepsTheirSideAndReachesThoseAboard(t *testing.T) {
	g := combat(t)
	mia := g.seat("Mia")
	g.must(g.Leap(mia, g.seat("Shaw")))
	g.load(4)
	g.must(g.SaveByTest(g.Saves[0], 0))
	equal(t, "the driver", g.DriverOf(mia), g.seat("Shaw"))
	equal(t, "the side", g.Side(mia), scene.Players)
	equal(t, "those in reach", g.Names(g.Others(mia)), []string{"Dom", "Shaw"})
	g.refused(g.Leap(mia, g.seat("Dom")), "leap.again")
}

func TestNPCsHoldTheirFireInTheFirstRound(t *testing.T) {
	g := lobby(t, "combat", "Dom")
	g.must(g.join("Vex", scene.Seat{Role: scene.Driver, Style: driver.Steady}))
	g.start()
	equal(t, "a shot before the players", g.seat("Vex").Attacked, false)
	g.OpenRound()
	equal(t, "a shot in the second round", g.seat("Vex").Attacked, true)
}

func TestOnlyAGMSetsASavesOwnTerms(t *testing.T) {
	g := combat(t)
	for _, d := range []scene.Demand{{Difficulty: new(6)}, {Danger: new(3)}, {Save: "d20 vs 14"}} {
		_, err := g.TermsFor(d, false)
		g.refused(err, "terms.gm_only")
		_, err = g.TermsFor(d, true)
		g.must(err)
	}
	terms, err := g.TermsFor(scene.Demand{Danger: new(2)}, false)
	g.must(err)
	equal(t, "a caller's check", terms, journal.Terms{Kind: journal.ByCheck, Danger: 2})
}

func TestSettingsThatWouldBreakARunningRaceAreRefused(t *testing.T) {
	g := lobby(t, "race", "Dom", "Letty")
	g.start()
	g.must(g.Place(g.seat("Dom"), 6))
	g.refused(g.Amend(scene.Amendment{Length: new(6)}, nil), "settings.track_too_short")
	g.refused(g.Amend(scene.Amendment{Difficulty: new(5)}, nil), "settings.started")
	g.refused(g.Amend(scene.Amendment{Lead: new(3)}, nil), "settings.no_lead")
	g.must(g.Amend(scene.Amendment{Length: new(7)}, nil))
}
