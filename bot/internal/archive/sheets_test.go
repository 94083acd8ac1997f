package archive

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/view"
)

// summary is a file's characters and remarks, a line each.
func summary(s Sheets) (lines []string) {
	for _, c := range s.Cast {
		line := c.Name
		if c.NPC {
			line += " (NPC)"
		}
		for _, a := range c.AllAbilities() {
			if score := c.Abilities[a]; score != (sheet.Score{Rating: a.Free(), Pool: a.Free()}) {
				line += fmt.Sprintf(", %s %s", a, typed.Score(score))
			}
		}
		if c.Vehicle != sheet.New("").Vehicle {
			line += fmt.Sprint(", ", c.Vehicle)
		}
		if c.Notes != "" {
			line += " > " + c.Notes
		}
		lines = append(lines, line)
	}
	for _, remark := range s.Remarks {
		lines = append(lines, lang.English.Plain(remark))
	}
	return lines
}

const actorFile = `{"name": "Rex", "type": "pc",
 "system": {"stats": {"hitThreshold": 3, "armor": 0}, "notes": {"source": "<p>Ex-<b>GIGN</b></p><p>R&amp;D</p>"}, "gmNotes": {"source": "A mole."}},
 "items": [{"name": "Driving", "type": "generalAbility", "system": {"rating": 22.0, "pool": "22"}},
  {"name": "Firearms", "type": "GeneralAbility ", "system": {"rating": 11, "pool": 9}},
  {"name": "Stability", "type": "generalAbility", "system": {"rating": 0, "pool": 0}},
  {"name": "Sanity", "type": "generalAbility", "data": {"rating": 6, "pool": 6}},
  {"name": "Law", "type": "investigativeAbility", "system": {"rating": 2, "pool": 2}},
  {"name": "Art", "type": "investigativeAbility", "system": {"rating": 0, "pool": 0}},
  {"name": "Knife", "type": "weapon", "system": {"damage": -1}}]}`

var (
	twoFuries = []string{"Rex, Driving 22, Shooting 11", "Zoë, Driving 13/24, Hand-to-Hand 12"}
	// sheetFiles are keyed by a file's name, a space and its text.
	sheetFiles = map[string][]string{
		"a.csv Name,Driving,Shooting,Scuffling\nRex,22,11,\nZoë,13/24,0,12\n":                                            twoFuries,
		"a.csv sep=;\r\nNos agents;;\r\n\r\n;Nom;Conduite;Tir;Corps à corps\r\n1;Rex;22,0;11;-\r\n2;Zoë;13/24;;12;;\r\n": twoFuries,
		"a.txt Name\tDriving\tFirearms\th2h\nRex\t22.0\t11\nZoë\t13/24\t\t12":                                            twoFuries,
		"a.csv Our crew\nAbility,Rex,Zoë\nDriving,22,13/24\nShooting,11,\nHand-to-Hand,,12":                              twoFuries,
		"a.csv ,Rex,Zoë\nDriving,22,13/24\nShooting,11,\nHand-to-Hand,,12":                                               twoFuries,
		"a.csv Name,Abilities\nRex,\"Driving 22, Shooting 11\"\nZoë,Driving 13/24; h2h 12":                               twoFuries,
		"a.csv Rex,Name,Zoë\n22,Driving,13/24\n11,Shooting,\n,Hand-to-Hand,12":                                           twoFuries,
		"Big_Rex.csv Ability,Rating,Pool\nDriving,22,20\nShooting,11,":                                                   {"Big Rex, Driving 20/22, Shooting 11"},
		"a.csv Name,NPC,Health,Aberrance,Hit Threshold,Car,Speed,Maneuver,Notes\nVlad,yes,9,11,4,Hearse,3,1,Old\nRex,no,5,1\nTotal,,14": {
			"Vlad (NPC), Health 9, Aberrance 11, {Hearse 3 1} > Hit Threshold: 4 · Old", "Rex, Health 5 > Aberrance 1",
			"What has no place on the sheet of Vlad went to its notes: Hit Threshold: 4", "What has no place on the sheet of Rex went to its notes: Aberrance 1",
			"Line 4 is no character, and was left out: “Total”.",
		},
		"Ghoul.txt General Abilities: Aberrance 5, Health 7\r\nHit Threshold: 3": {
			"Ghoul (NPC), Health 7, Aberrance 5 > Hit Threshold: 3", "What has no place on the sheet of Ghoul went to its notes: Hit Threshold: 3",
		},
		"a.md # Thug\nDriving 5\nNotes: " + strings.Repeat("x", 2001): {
			"Thug (NPC), Driving 5 > " + strings.Repeat("x", 1999) + "…",
			"What has no place on the sheet of Thug went to its notes: " + strings.Repeat("x", 149) + "…", "The notes of Thug were cut to 2000 characters.",
		},
		"a.txt // mine\n{\"name\": \"Han\", \"abilities\": \"Driving 24\"}": {"Han, Driving 24"},
		"a.json " + actorFile: {
			"Rex, Driving 22, Shooting 9/11 > Hit Threshold 3 · Sanity 6 · Law 2 · Knife (-1) · Ex-GIGN R&D",
			"One passage that the file marks as secret was left off the sheet of Rex, which everyone can read.",
			"What has no place on the sheet of Rex went to its notes: Hit Threshold 3 · Sanity 6 · Law 2 · Knife (-1)",
		},
		"a.json " + strings.Replace(actorFile, `"pc"`, `"npc"`, 1): {
			"Rex (NPC), Driving 22, Shooting 9/11, Stability 0, Sanity 6 > Hit Threshold 3 · Law 2 · Knife (-1) · Ex-GIGN R&D · A mole.",
			"What has no place on the sheet of Rex went to its notes: Hit Threshold 3 · Law 2 · Knife (-1)",
		},
	}
	brokenFiles = map[string]string{
		"a.csv Rex,22,11":                                                                "can't find that spreadsheet's headings",
		"a.csv Name,Driving":                                                             "no character",
		"a.csv Name,Driving\nRex,22\n\nHan,fast":                                         "Line 4 › Driving has “fast”",
		"a.csv Name,Rex,Han\nDriving,22,2½":                                              "Column 3 › Driving has “2½”",
		"a.csv Name,Driving\nRex, Jr,22":                                                 "Line 2 › “22” has no heading",
		"a.csv Name,Driving\nRex,22\nREX,20":                                             "two characters called Rex",
		"a.csv Name,Driving,driving\nRex,22,20":                                          "driving is there twice",
		"a.csv Name,Driving,Health\n,22,4":                                               "Line 2 › `name` › A name can't be blank",
		"a.csv Name,NPC\nRex,maybe":                                                      "not “maybe”",
		"a.csv Name,Driving\n" + numbered(maxSheets+1):                                   "more than 20 characters",
		"a.csv Name,Driving\n" + numbered(maxCells):                                      "at most 200 rows",
		"a.txt " + strings.Repeat("Health 4\n", 30<<10):                                  "256 KiB",
		"a.json " + strings.Replace(actorFile, "GIGN", strings.Repeat("x", maxActor), 1): "at most 2 MiB",
		"a.txt Dear diary":                                                               "Read as a stat block › I can't read",
		`a.json {"name": "Bo", "type": "character", "system": {"stats": []}, "items": [{"type": "spell"}]}`: "actor from Foundry",
		"a.json " + strings.Replace(actorFile, "22.0", "220", 1):                                            "The Driving rating must be from 0 to 99",
	}
)

func numbered(n int) (rows string) {
	for i := range n {
		rows += fmt.Sprintf("Biker %d,20\n", i)
	}
	return rows
}

func readNamed(file string) (Sheets, error) {
	name, text, _ := strings.Cut(file, " ")
	return ReadSheets(chat.File{Name: name, Data: []byte(text)}, true)
}

func TestOtherProgramsFilesAreRead(t *testing.T) {
	for file, want := range sheetFiles {
		got, err := readNamed(file)
		if diff := cmp.Diff(want, summary(got)); err != nil || diff != "" {
			t.Errorf("%.200q: %v (-want +got):\n%s", file, err, diff)
		}
	}
}

func TestABrokenFileIsRefusedWithThePlace(t *testing.T) {
	for file, want := range brokenFiles {
		if _, err := readNamed(file); refusal.As(err) == nil || !strings.Contains(worded(err), want) {
			t.Errorf("%.80q: got %v, want a refusal with %q", file, err, want)
		}
	}
}

// Any file is refused in one message, or gives sheets that save and load unchanged.
func FuzzReadSheets(f *testing.F) {
	for file := range sheetFiles {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		s, err := readNamed(file)
		if err != nil {
			if refusal.As(err) == nil || chat.Length(worded(err)) > chat.MaxContent {
				t.Fatalf("not a refusal that fits a message: %v", err)
			}
			return
		}
		if len(s.Cast) == 0 || len(s.Cast) > maxSheets {
			t.Fatalf("got %d characters", len(s.Cast))
		}
		for _, c := range s.Cast {
			c.ID, c.Owner, c.Active, c.Extra = 0, "", false, false
			wantSheet(t, sheetFile(t, c), c)
		}
	})
}

func TestEveryWholeNumberOfAnExportMayHaveAPointOrQuotes(t *testing.T) {
	clean := playedEvening(t).export()[0].Data
	want, err := ReadTable(clean)
	if err != nil {
		t.Fatal(err)
	}
	numbers := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d+`)
	for _, form := range []string{"%s.0", `"%s"`} {
		loose := numbers.ReplaceAllFunc(clean, func(found []byte) []byte {
			if found[0] == '"' {
				return found
			}
			return fmt.Appendf(nil, form, found)
		})
		got, err := ReadTable(loose)
		if err != nil || bytes.Equal(loose, clean) {
			t.Fatalf("%s: %v", form, err)
		}
		if diff := cmp.Diff(want, got, wholeSheets); diff != "" {
			t.Errorf("%s (-want +got):\n%s", form, diff)
		}
	}
}

func TestAShownSheetReadsBack(t *testing.T) {
	want := fullSheet()
	want.NPC, want.Noir, want.Notes = true, false, "Owes Han 20"
	want.Abilities["Aberrance"] = sheet.Score{Rating: 11, Pool: 4}
	p := newPlayed(t)
	p.act(mia, func(a *table.Action) error {
		a.GMs = append(a.GMs, mia.ID)
		return a.Locals.Add(want)
	})
	for _, l := range []*lang.Language{lang.English, lang.For("fr"), lang.For("pt-BR")} {
		shown := view.Sheet(l, p.table.SeenBy(mia), want.ID)[0].Content
		for _, text := range []string{shown, strings.NewReplacer("\n", " ", "**", "", "## ", "", "> ", "").Replace(shown)} {
			got, err := readNamed("a.txt " + text)
			if err != nil {
				t.Fatalf("%q: %v", text, worded(err))
			}
			if diff := cmp.Diff(summary(Sheets{Cast: sheet.Cast{want}}), summary(Sheets{Cast: got.Cast})); diff != "" {
				t.Errorf("%q (-want +got):\n%s", text, diff)
			}
		}
	}
}
