package campaign

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/rules/fury"
)

func player(name string, owner chat.UserID) *sheet.Character {
	c := sheet.New(name)
	c.ID, c.Owner = sheet.IDFrom(name, owner), owner
	return c
}

// league has Rex, played by 1, and Ortiz, played by 2.
func league() (c *Campaign, rex, ortiz *sheet.Character) {
	c = New(ID{Home: "home", Born: 1}, "server", "League", "Season 1")
	rex, ortiz = player("Rex", "1"), player("Ortiz", "2")
	c.Cast = sheet.Cast{rex, ortiz}
	return c, rex, ortiz
}

// race is the score of a race in which the racers finish in the order given.
func race(within chat.ChannelID, racers ...*sheet.Character) (score Score) {
	for i, c := range racers {
		racer := Racer{Character: c.ID, Name: c.Name, Owner: c.Owner, Extra: c.Extra, Within: within}
		score.Finishes = append(score.Finishes, Finish{Racer: racer, Place: i + 1})
	}
	return score
}

func wantRows(t *testing.T, c *Campaign, want ...string) {
	t.Helper()
	var got []string
	for _, s := range c.Standings(c.Season()) {
		got = append(got, fmt.Sprint(s.Place, " ", s.Name, " ", s.Points, " wins ", s.Wins))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the standings differ (-want +got):\n%s", diff)
	}
}

func TestOneCharacterIsOneRowWhateverItIsCalled(t *testing.T) {
	c, rex, ortiz := league()
	c.Count(race("", rex, ortiz), 1)
	rex.Name, rex.Owner = "King", "3"
	c.Count(race("", rex, ortiz), 1)
	wantRows(t, c, "1 King 20 wins 2", "2 Ortiz 12 wins 0")
}

func TestRivalsMadeForOneSceneAreKnownByName(t *testing.T) {
	c, rex, _ := league()
	for n := range 2 {
		vex := &sheet.Character{ID: sheet.IDFrom(n), Name: "Vex", NPC: true, Extra: true}
		c.Count(race("", vex, rex), 1)
	}
	wantRows(t, c, "1 Vex 20 wins 2", "2 Rex 12 wins 0")
}

func TestThoseLevelOnPointsAndWinsShareAPlace(t *testing.T) {
	c, rex, ortiz := league()
	c.Count(race("", rex, ortiz), 1)
	c.Count(race("", ortiz, rex), 1)
	wantRows(t, c, "1 Ortiz 16 wins 1", "1 Rex 16 wins 1")
	c.Count(race("", ortiz, rex), -1)
	wantRows(t, c, "1 Rex 10 wins 1", "2 Ortiz 6 wins 0")
}

func TestForgettingRemovesTheResultsOfADeletedCharacterButNotOfOneGivenAway(t *testing.T) {
	c, rex, ortiz := league()
	ortiz.Owner = rex.Owner
	c.Count(race("", rex, ortiz), 1)
	c.Remove(rex.ID)
	ortiz.Owner = "2"
	c.Credit(ortiz.ID, ortiz)
	c.Forget("1")
	wantRows(t, c, "1 Ortiz 6 wins 0")
	if slices.Contains(c.People(), "1") {
		t.Error("the campaign still holds the forgotten id")
	}
}

func TestAPrivateThreadIsSeenOnlyFromInside(t *testing.T) {
	c, rex, ortiz := league()
	c.GMs = []chat.UserID{"9"}
	if err := c.List(Table{Channel: "plot", Name: "plot", Private: true}); err != nil {
		t.Fatal(err)
	}
	c.SetInsiders("plot", []chat.UserID{"1"})
	c.SetSeats("plot", map[sheet.ID]SeatState{rex.ID: Running})
	c.Mark(Mark{Name: "Betrayal", Table: "plot", Private: true})
	c.Count(race("plot", rex, ortiz), 1)
	for reader, inside := range map[Reader]bool{
		{User: "1", At: "home"}: true, {User: "2", At: "plot"}: true, {At: "plot"}: true,
		{User: "2", At: "home"}: false, {User: "9", At: "home"}: false, {At: "home"}: false,
	} {
		seen := c.SeenBy(reader)
		shown := []bool{len(seen.Tables) > 0, len(seen.Scenes) > 0, len(seen.Standings(0)) > 0, seen.SeatedAt[rex.ID][0].Table != ""}
		if slices.Contains(shown, !inside) {
			t.Errorf("%+v is shown its name, story, results and seat as %v, want all %v", reader, shown, inside)
		}
	}
}

func TestAFileRecognisesTheCast(t *testing.T) {
	for name, test := range map[string]struct {
		withID   bool
		seat     SeatState
		wantPool int
	}{
		"by id":                  {withID: true, wantPool: 7},
		"by name and player":     {wantPool: 7},
		"in a lobby":             {withID: true, seat: InLobby, wantPool: 7},
		"but not over a running": {withID: true, seat: Running, wantPool: 20},
	} {
		t.Run(name, func(t *testing.T) {
			c, rex, _ := league()
			c.SetSeats("docks", map[sheet.ID]SeatState{rex.ID: test.seat})
			inFile := rex.Clone()
			inFile.SetPool(fury.Driving, 7)
			if !test.withID {
				inFile.ID = 0
			}
			if err := c.Import(Saved{Name: "League", GMs: []chat.UserID{"666"}, Cast: sheet.Cast{inFile}}, c.Cast, "9"); err != nil {
				t.Fatal(err)
			}
			if got := c.Cast.Get(rex.ID).Pool(fury.Driving); len(c.Cast) != 2 || got != test.wantPool || len(c.GMs) > 0 {
				t.Errorf("got the cast %v, Driving %d and the GMs %v", c.Cast.Names(), got, c.GMs)
			}
		})
	}
}

func TestTakingBackLeavesWhatHasHappenedSince(t *testing.T) {
	c, rex, _ := league()
	before := rex.Stored()
	rex.SetPool(fury.Driving, 15)
	rex.Name, rex.Notes = "King", "first"
	step := sheet.Revision{Before: before, After: rex.Stored()}
	rex.SetPool(fury.Driving, 12)
	rex.Notes = "second"

	changed, err := c.TakeBack(step)
	got := c.Cast.Get(rex.ID)
	if err != nil || !changed || got.Pool(fury.Driving) != 17 || got.Name != "Rex" || got.Notes != "second" {
		t.Errorf("got %s with Driving %d and the notes %q (%v, %v)", got.Name, got.Pool(fury.Driving), got.Notes, changed, err)
	}
}

func TestTakingBackPutsNoSecretOnAPlayersSheet(t *testing.T) {
	c, npc, _ := league()
	npc.NPC, npc.Owner, npc.Notes = true, "", "the mole"
	before := npc.Stored()
	npc.Notes = ""
	step := sheet.Revision{Before: before, After: npc.Stored()}
	npc.NPC, npc.Owner = false, "1"

	if _, err := c.TakeBack(step); err != nil || c.Cast.Get(npc.ID).Notes != "" {
		t.Errorf("the player's sheet has the notes %q (%v)", c.Cast.Get(npc.ID).Notes, err)
	}
}

func TestTheLongestIdleTableDropsOffAFullList(t *testing.T) {
	c, _, _ := league()
	tables := []Table{{Channel: "home"}, {Channel: "busy", Busy: true}}
	for n := range MaxTables - 1 {
		tables = append(tables, Table{Channel: chat.ChannelID(strconv.Itoa(n))})
	}
	for _, table := range tables {
		if err := c.List(table); err != nil {
			t.Fatal(err)
		}
	}
	if want := slices.Delete(tables, 2, 3); !reflect.DeepEqual(c.Tables, want) {
		t.Errorf("the list begins %v, want %v", c.Tables[:3], want[:3])
	}
}
