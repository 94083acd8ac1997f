package typed

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

func TestLineEndsInAListMeanNothing(t *testing.T) {
	const list = "General Abilities: Aberrance 4, Athletics 6 (8 on ice), Digital Intrusion 2, Driving 3/5, Hand-to-Hand 7, Health 9, Sense Trouble 4, Web Spinning 2."
	const rest = "Hit Threshold: 4\nArmor: -1"
	want, err := StatBlock("Doorman\n" + list + "\n" + rest)
	if err != nil || len(want.Scores) != 8 {
		t.Fatalf("got %+v, %v", want, err)
	}
	var wrapped []string
	for i, c := range list + "\n" + rest {
		whole := list + "\n" + rest
		switch {
		case c == ' ':
			wrapped = append(wrapped, whole[:i]+"\n"+whole[i+1:], whole[:i]+" \r\n  "+whole[i+1:])
		case c == '/', c == '-' && i < len(list):
			wrapped = append(wrapped, whole[:i+1]+"\n"+whole[i+1:])
		}
	}
	wrapped = append(wrapped, strings.ReplaceAll(list, " ", "\n")+"\n"+rest, strings.Replace(list, "Driving", "Driv-\ning", 1)+"\n"+rest)
	for _, text := range wrapped {
		got, err := StatBlock("Doorman\n" + text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestProseIsNoAbility(t *testing.T) {
	for _, prose := range []string{
		", plus any one trade at 7 and a second at 3.", ", and another at 4", ", any other ability at 3", ", others at 2", " and at 3", ", one more 3",
		". Carries 2 knives.", "\nCarries 2 knives", "\nUsually travels in groups of 4", "\nWanted in 3 states", "\nSee page 12", "\nOwes Marek 20.",
		"\nHe is 45", ", aged 45", "\nAppears in chapter 3", ", plus une autre à 4", ", mais uma em 3", ". Drinks at Pier 9",
	} {
		got, err := StatBlock("Athletics 5, Health 9, Shooting 6" + prose)
		if want := full(fury.Build{fury.Athletics: 5, fury.Health: 9, fury.Shooting: 6}); err != nil || !maps.Equal(got.Scores, want) || got.Notes == "" {
			t.Errorf("%q reads as %+v, %v", prose, got, err)
		}
	}
	for text, want := range map[string]fury.Ability{
		"Health 9, Sleight of Hand 4.": "Sleight of Hand", "health 9, web spinning 4": "web spinning", "Health 9\nMind Control 4": "Mind Control", "Health 9 and Hypnosis 4.": "Hypnosis",
	} {
		if got, err := StatBlock(text); err != nil || !slices.Equal(got.Own, []fury.Ability{want}) {
			t.Errorf("%q reads as %+v, %v", text, got, err)
		}
	}
}

func TestAFreeRatingNeverStandsInForOneThatWasNotRead(t *testing.T) {
	for _, driving := range []string{"Driving n/a", "Driving: N/A", "Driving ?", "Driving", "Driving: varies by night", "Driving 5-7", "Driving 5+", "Driving d6", "Driving 1O", "Driving —", "he has Driving 5", "with a Driving of 5"} {
		for _, text := range []string{"Thug\nAthletics 6, " + driving + ", Health 9", driving + ", Health 9\nHit Threshold: 3", "Health 9\nHit Threshold: 3\n" + driving} {
			if got, err := StatBlock(text); err == nil || !strings.Contains(worded(err), "Driving") {
				t.Errorf("%q reads as %+v, %v", text, got, err)
			}
		}
	}
	for text, driving := range map[string]int{
		"Thug\nDriving five, Health 9\nArmor: none": 5, "Driving Instructor\nHealth 9": 0, "Health 9\nDrive: Revenge\nStability Loss: +1": 0,
		"Health 9\nDriving at night is what he likes best.": 0,
	} {
		if got, err := StatBlock(text); err != nil || got.Scores[fury.Driving].Rating != driving {
			t.Errorf("%q reads as %+v, %v", text, got, err)
		}
	}
}

func TestHitThresholdAndArmorAreRead(t *testing.T) {
	for text, want := range map[string][2]*int{
		"Hit Threshold: 4 (5 in fog)\nArmor: −2 vs bullets": {new(4), new(2)}, "HT 5, Armour 1": {new(5), new(1)}, "**Hit Threshold** 4\n**Armor** +3": {new(4), new(3)},
		"Armor: kevlar vest (-2)": {nil, new(2)}, "Armor: none Stability Loss: 1": {}, "Hit Threshold: varies": {}, "Armor: light\nDamage: 2": {},
		"Limiar de Acerto: 4; Armadura: -1": {new(4), new(1)}, "Weapon: +1 Armor: -1": {nil, new(1)}, "Weapon: knife Hit Threshold: 4": {new(4), nil},
	} {
		got, err := StatBlock("Health 9\n" + text)
		if diff := cmp.Diff(want, [2]*int{got.HitThreshold, got.Armor}); err != nil || diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestSeveralBlocksAreParted(t *testing.T) {
	for text, want := range map[string]string{
		"Thug\nHealth 5\n\nBoss\nHealth 9": "Thug, Boss",
		"Thug\nGeneral Abilities: Health 5\nHit Threshold: 3\nBoss\nGeneral Abilities: Health 9\nArmor: 1":     "Thug, Boss",
		"# Foes\nFor the docks.\n\n## Thug\nBig man\nHealth 5\n## Boss\nHe pays well.\nHealth 9\n## Cop\nHP 6": "Thug, Boss, Cop",
		"**Thug**\nHealth 5\n---\n**Driver**\nDriving 9":                                                       "Thug, Driver",
		"Thug: Health 5, Driving 2\nBoss: Health 9, Driving 4":                                                 "Thug, Boss",
		"Name: Thug\nHealth: 5\nName: Boss\nHealth: 9":                                                         "Thug, Boss",
		"Biker 1\nHealth 5, Driving 2\n\nBiker 2\nHealth 6, Driving 3":                                         "Biker 1, Biker 2",
		"THUG:\nHealth 5\n\n\nTHE BOSS:\n\nHealth 9":                                                           "THUG, THE BOSS",
		"Thug\nAthletics 4, Health\n5\nBoss\nAthletics 4, Sense\nTrouble 2, Health 9":                          "Thug, Boss",
		"## Thug\nHealth 5\n### Secrets\nWolf\nHealth 12\n## Boss\nHealth 9":                                   "Thug, Boss",
		"thug\nhealth 5\n\nboss\nhealth 9\n\n龍\nhealth 4":                                                      "thug, boss, 龍",
		"Orlok\nHealth 5\nAs a wolf:\nHealth 12":                                                               "Orlok",
		"# Noor\nDriving 22\n\n## Physical\nAthletics 5":                                                       "Noor",
	} {
		var names []string
		for _, part := range SplitBlocks(text) {
			block, err := StatBlock(part)
			if err != nil {
				t.Errorf("%q: %s", part, worded(err))
			}
			names = append(names, block.Name)
		}
		if got := strings.Join(names, ", "); got != want {
			t.Errorf("%q has %s, want %s", text, got, want)
		}
	}
}

func TestAPastedLabelIsDropped(t *testing.T) {
	for _, c := range []struct{ field, shown, value, want string }{
		{"flaws", "Flaws", "Flaws: Reckless, In debt", "Reckless, In debt"},
		{"flaws", "Flaws", "**Flaw:** Reckless\nFlaw: In debt", "Reckless\nIn debt"},
		{"flaws", "Flaws", "Défauts\u00a0: Vain", "Vain"},
		{"flaws", "Flaws", "FLAWS - Vain", "Vain"},
		{"name", "Name", "Character name\tIda", "Ida"},
		{"notes", "Notes", "Notes\nOwes Han.\nNotes: none", "Owes Han.\nNotes: none"},
		{"grit", "Grit: how many injuries you can carry", "Grit = 4", "4"},
		{"grit", "Grit: how many injuries you can carry", "Grit: how many injuries you can carry 4", "4"},
		{"length", "Track length (5 is a drag)", "Track length: 12", "12"},
		{"hazard", "What happens to them?", "What happens to them? Oil", "Oil"},
		{"flaws", "Flaws", "Hunted: an old partner", "Hunted: an old partner"},
		{"name", "Name", "Nameless", "Nameless"},
		{"name", "Name", "Name", "Name"},
	} {
		if got := WithoutLabel(c.value, c.field, c.shown); got != c.want {
			t.Errorf("%q in %s is %q, want %q", c.value, c.field, got, c.want)
		}
	}
}

func TestStockVehiclesReadBackInEveryLanguage(t *testing.T) {
	for _, tag := range lang.Tags() {
		for _, want := range fury.Vehicles() {
			shown := lang.For(tag).Plain(words.Vehicle(want.Name))
			if tag != lang.Tags()[0] && shown == want.Name {
				t.Errorf("%s has no name for %s", tag, want.Name)
			}
			for _, text := range []string{shown, lang.For(tag).Label("lobby.vehicle", shown, want.Speed, want.Maneuver)} {
				if got, err := Vehicle(text); err != nil || got != want {
					t.Errorf("%s: %q reads as %v, %v", tag, text, got, err)
				}
			}
		}
	}
	reading[fury.Vehicle]{parse: Vehicle, reads: map[string]fury.Vehicle{
		"Titine (voiture de sport)": vehicle("Titine", 3, 3), "Charger, Vitesse 4 et Manœuvre 2": charger, "Charger velocidade 4 manobra 2": charger, "Moto 5/5": vehicle("Moto", 5, 5),
	}}.test(t)
}

func TestARealZonesNameMeansWhatItMeans(t *testing.T) {
	reading[string]{parse: Zone, reads: map[string]string{
		"Etc/GMT+3": "UTC-3", "etc/gmt-10": "UTC+10", "Etc/GMT−14": "UTC+14", "Etc/GMT+0": "UTC", "Etc/GMT": "UTC", "Etc/GMT+5 (UTC-05:00)": "UTC-5", "GMT+3": "UTC+3",
		"US/Eastern": "US/Eastern", "brazil/east": "Brazil/East", "EST5EDT": "EST5EDT", "GB": "GB",
	}, refuses: map[string]because{"Etc/GMT+13": limit("Etc/GMT+13")}}.test(t)
	for name := range strings.FieldsSeq(olderZoneNames) {
		zone, err := Zone(name)
		if _, missing := time.LoadLocation(zone); err != nil || missing != nil {
			t.Errorf("%s reads as %q: %v, %v", name, zone, err, missing)
		}
	}
}
