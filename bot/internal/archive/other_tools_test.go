package archive

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jehu/jehu/bot/internal/game/sheet"
)

func wantFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for file, want := range files {
		var got string
		if sheets, err := readNamed(file); err != nil {
			got = strings.ReplaceAll(worded(err), `\`, "")
		} else {
			got = strings.Join(summary(sheets), " | ")
		}
		if got != want {
			t.Errorf("%q\n got %s\nwant %s", file, got, want)
		}
	}
}

func gumshoeActor(kind, system, items string) string {
	return fmt.Sprintf(`a.json {"name": "Ines", "type": %q, "system": {%s}, "items": [%s]}`, kind, system, items)
}

func general(name, system string) string {
	return fmt.Sprintf(`{"name": %q, "type": "generalAbility", "system": {%s}}`, name, system)
}

func TestNoDefaultStandsInForWhatAFileGave(t *testing.T) {
	files := map[string]string{
		"a.csv Name,Driving,Shooting,Vehicle\nRex,22,n/a,N/A":                                        "Rex, Driving 22 | The file gives Rex no value for these, so the sheet has none or the usual one: Shooting: n/a · Vehicle: N/A",
		"a.csv Name,Drivng,Health\nRex,5,9":                                                          "Line 2 › Is “Drivng” meant to be Driving? Correct it or, if it is another ability, give a rating for Driving too.",
		"a.csv Name,NPC,Driving (cars)\nRex,yes,5":                                                   "Line 2 › Is “Driving (cars)” meant to be Driving? Correct it or, if it is another ability, give a rating for Driving too.",
		`a.json {"name": "Rex", "npc": true, "abilities": {"Drivng": 5}}`:                            "Is “Drivng” meant to be Driving? Correct it or, if it is another ability, give a rating for Driving too.",
		"a.csv Name,Driv,Health\nRex,n/a,5":                                                          "Line 2 › Driving has “n/a”, which is no rating. Give it a whole number, or leave it empty for the free 20.",
		"a.txt Thug\nDriving 5, Helath 9":                                                            "Is “Helath” meant to be Health? Correct it or, if it is another ability, give a rating for Health too.",
		"a.txt Thug\nDriving 5, Diving 9, Wealth 2":                                                  "Thug (NPC), Driving 5, Diving 9, Wealth 2",
		"a.csv Name,Driving Rating,Driving (pool)\nRex,22,18":                                        "Rex, Driving 18/22",
		"a.csv Name,Max Health,Current Health\nRex,9,2":                                              "Rex, Health 2/9",
		"a.csv Name,Driving pool\nRex,18":                                                            "Line 2 › “Driving pool” has a pool, and no rating goes with it. Give the rating too.",
		gumshoeActor("npc", "", general("Driving", `"rating": "n/a"`)):                               `Driving › It should hold a whole number, and holds "n/a".`,
		gumshoeActor("npc", "", general("Driving", `"rating": null, "pool": 4`)):                     "Driving › It needs a `rating`.",
		gumshoeActor("npc", "", general("Conduite", `"rating": 0, "pool": 0`)):                       "Ines (NPC), Driving 0",
		`a.json {"name": "Cop", "type": "npc", "items": [` + general("Health", `"rating": 7`) + `]}`: "Cop (NPC), Health 7",
	}
	for _, cell := range []string{"n/a", "N/A", "#N/A", "NULL", "-", "—"} {
		files["a.csv Name,Driving\nHan,21\nRex,"+cell] = "Line 3 › Driving has “" + cell + "”, which is no rating. Give it a whole number, or leave it empty for the free 20."
	}
	wantFiles(t, files)
}

func TestOneCharactersSpreadsheetHasItsNameAboveItsRatings(t *testing.T) {
	const noor = "Noor, Driving 18/22, Health 11"
	wantFiles(t, map[string]string{
		"a.csv Name,Noor,\n,,\nAbility,Rating,Pool\nDriving,22,18\nHealth,11,11":                  noor,
		"a.csv Name:;Noor\nAbility;Pool;Rating\nDriving;18;22\nHealth;11;11":                      noor,
		"a.csv ,Name,Noor\nPool,Ability,Rating\n18,Driving,22\n11,Health,11":                      noor,
		"a.csv Noor,,\nAbility,Rating,Pool\nDriving,22,18\nHealth,11,":                            noor,
		"a.csv Name: Noor\nSkills,Max,Current\nDriving,22,18\nHealth,11,11":                       noor,
		"a.csv Ability,Rating,Pool\nDriving,22,18\nHealth,11,11\nName,Noor":                       noor,
		"a.csv Name,Noor\nVehicle,van\nAbility,Rating\nDriving,22":                                "Noor, Driving 22, {van 2 1}",
		"a.csv Name,Noor\nAbility,Rating,Pool,Cost\nDriving,22,18,2\nHealth,11,11,7":              noor + " | Column 4 is no character, and was left out: “Cost”.",
		"a.csv Name,Noor,,Han\nAbility,Rating,Pool,Rating,Pool\nDriving,22,18,21,3\nHealth,11,11": noor + " | Han, Driving 3/21",
	})
}

func TestSeveralStatBlocksAreSeveralNPCs(t *testing.T) {
	wantFiles(t, map[string]string{
		"a.txt Thug\nHealth 5\n\nBoss\nHealth 9, Driving 7":        "Thug (NPC), Health 5 | Boss (NPC), Driving 7, Health 9",
		"a.txt Thug\nHealth 5\n\nBoss\nHealth 9, Driving n/a":      "Stat block 2 › I can't read a Driving rating in “Driving n/a”. Give it alone with one whole number, as in `Driving 5`.",
		"a.txt " + strings.Repeat("Thug\nHealth 5\n", maxSheets+1): "That file has more than 20 characters, which is the most at once. Split it, and import each part.",
	})
}

func TestFoundrysLinksComeInAsTheirLabels(t *testing.T) {
	files := map[string]string{}
	for link, want := range map[string]string{
		"@UUID[Actor.q7Lm2Xc9Rt4Vb8Na]{Marek}": "Marek", "@Actor[q7Lm2Xc9Rt4Vb8Na]{Marek}": "Marek", "@Actor[Marek]": "Marek", "@UUID[Actor.q7Lm2Xc9Rt4Vb8Na]": "…",
		"@Compendium[world.people.q7Lm2Xc9Rt4Vb8Na]{<em>Marek</em>}": "Marek", "@UUID[.q7Lm2Xc9Rt4Vb8Na#debts]{Marek &amp; Co}": "Marek & Co",
		"<a class='content-link' data-uuid='Actor.q7Lm2Xc9Rt4Vb8Na'><i class='fas'></i>Marek</a>": "Marek", "[[/r 2d6]]{a sum}": "a sum", "[[/gmr 2d6]]": "2d6",
	} {
		files[gumshoeActor("pc", fmt.Sprintf(`"longNotes": ["<p>Owes %s now</p>"]`, link), general("Driving", `"rating": 22`))] = "Ines, Driving 22 > Owes " + want + " now"
	}
	wantFiles(t, files)
}

func TestANeonCityOverdriveActorIsADetective(t *testing.T) {
	got, err := readNamed(`a.json {"name": "Vic", "type": "character",
 "system": {"biography": "<p>Ex-cop.</p><section class='secret'>A mole.</section>", "drive": {"description": "Find Ana."},
  "hits": {"value": 0, "max": 4}, "stuntpoints": {"value": "2", "max": 3},
  "conditions": {"condition1": {"name": "Angry", "active": true}, "condition2": {"name": "Dazed", "active": false}}},
 "items": [{"_id": "e1", "name": "Jab", "type": "edge", "system": {"trademarkid": "t2"}},
  {"_id": "t1", "name": "Hacker", "type": "trademark", "system": {"edgeIds": ["e2"]}}, {"_id": "t2", "name": "Boxer", "type": "trademark"},
  {"_id": "e2", "name": "Backdoors", "type": "edge", "system": {"trademarkid": null}}, {"name": "Lucky", "type": "edge"},
  {"name": "Vain", "type": "flaw"}, {"name": "Deck", "type": "gear", "system": {"tags": "old"}}]}`)
	if err != nil {
		t.Fatal(worded(err))
	}
	want := sheet.New("Vic")
	want.Noir, want.Grit, want.Moxie, want.FullMoxie = true, 4, 2, new(3)
	want.Trademarks = []sheet.Trademark{{Name: "Hacker", Edges: []string{"Backdoors"}}, {Name: "Boxer", Edges: []string{"Jab"}}}
	want.Flaws, want.Conditions, want.Notes = []string{"Vain"}, []string{"Angry"}, "Lucky · Deck · Find Ana. Ex-cop."
	if diff := cmp.Diff(want, got.Cast[0], wholeSheets); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	got, err = readNamed(`a.json {"name": "Guard", "type": "npc", "system": {"hits": {"max": 2}}, "items": [{"name": "Armed", "type": "tag"}]}`)
	if err != nil || !got.Cast[0].Threat || got.Cast[0].Grit != 2 || fmt.Sprint(got.Cast[0].Tags) != "[Armed]" {
		t.Errorf("got %+v, %v", got.Cast, err)
	}
}
