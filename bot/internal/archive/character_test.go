package archive

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/fury"
)

// fullSheet has something in every part, and notes that look like JSON's slips.
func fullSheet() *sheet.Character {
	c := sheet.New("Dóm Torétto")
	c.Fury, c.Noir, c.Skill, c.Moxie, c.Grit = true, true, new(5), 2, 4
	c.Notes = `Drive: "family", ] // see /* below */`
	c.Vehicle = sheet.Vehicle{Name: "Charger", Speed: 4, Maneuver: 2}
	c.SetPool(fury.Driving, 17)
	c.SetPool(fury.Health, -3)
	c.Trademarks = []sheet.Trademark{{Name: "Ex-cop", Edges: []string{"Sharp eyes"}}}
	c.Flaws, c.Conditions = []string{"Proud"}, []string{"Shaken"}
	c.Injuries, c.Wounded = []sheet.Injury{{Severity: "light", Description: "cut hand"}}, 1
	return c
}

func sheetFile(t testing.TB, c *sheet.Character) string {
	t.Helper()
	file, err := WriteCharacter(c, nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(file.Data)
}

// wholeSheets has a comparison look at every field of a sheet.
var wholeSheets = cmp.AllowUnexported(sheet.Character{})

func wantSheet(t *testing.T, text string, want *sheet.Character) {
	t.Helper()
	got, err := ReadCharacter([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, wholeSheets); diff != "" {
		t.Errorf("the sheet differs (-want +got):\n%s", diff)
	}
}

func TestASheetReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := sheetFile(t, fullSheet())
	encoded := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	keys, numbers := regexp.MustCompile(`"[\w -]+":`), regexp.MustCompile(`(?m)(format|rating|pool|speed|maneuver|skill|moxie|grit)": (-?\d+)`)
	trailingCommas := regexp.MustCompile(`(?m)([^,{\[])\n( *[}\]])`).ReplaceAllString(clean, "$1,\n$2")
	for name, text := range map[string]string{
		"as written":           clean,
		"BOM and CRLF":         "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":               encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"upper-case keys":      keys.ReplaceAllStringFunc(clean, strings.ToUpper),
		"lower-case keys":      keys.ReplaceAllStringFunc(clean, strings.ToLower),
		"numbers in quotes":    numbers.ReplaceAllString(clean, `$1": "$2"`),
		"numbers with a point": numbers.ReplaceAllString(clean, `$1": ${2}.0`),
		"trailing commas":      trailingCommas,
		"comments":             "// my \"Fury\n# from Tuesday\n" + strings.Replace(clean, "\n", " /* don't\n lose */\n", 1),
		"copied from a chat":   "```json\n" + clean + "\n```\n",
		"a later version's":    strings.Replace(clean, "{", `{"portrait": {"url": "x"},`, 1),
		"a table's only one":   `{"format": 1, "log": [], "characters": [` + clean + `]}`,
	} {
		t.Run(name, func(t *testing.T) { wantSheet(t, text, fullSheet()) })
	}
}

func TestASheetFileNamesNoTableOrPlayer(t *testing.T) {
	c := fullSheet()
	c.ID, c.Owner, c.Active = 7, "123456789", true
	file, err := WriteCharacter(c, nil)
	if err != nil || file.Name != "domtoretto.json" {
		t.Fatalf("got %q, %v", file.Name, err)
	}
	wantSheet(t, string(file.Data), fullSheet())
}

func TestAHandWrittenSheetIsReadAsATypedBuildIs(t *testing.T) {
	want := sheet.New("Han")
	want.Fury, want.Vehicle = true, sheet.Vehicle{Name: "motorcycle", Speed: 3, Maneuver: 4}
	want.Rebuild(fury.Build{fury.Driving: 24, "Hand-to-Hand": 12})
	for _, text := range []string{
		`{"name": "Han", "abilities": {"driving": 24, "hand to hand": {"rating": 12}}, "vehicle": "bike"}`,
		`{"Name": " Han ", "Abilities": "24 driving; h2h=12", "Vehicle": {"name": "Motorcycle"}, "grit": null}`,
	} {
		wantSheet(t, text, want)
	}
}

func TestARatingOfZeroSurvivesAFile(t *testing.T) {
	c := sheet.New("Crate")
	c.NPC, c.Fury = true, true
	c.Rate(fury.Build{fury.Driving: 0, fury.Stability: 0})
	wantSheet(t, sheetFile(t, c), c)
}

func brokenSheets() map[string]string {
	return map[string]string{
		" \n":                                 "is empty",
		"\n# Dom\nDriving 20":                 "line 2 should begin with",
		"\x89PNG\r\n\x1a\n":                   "can't read that file as text",
		"// Dom\n{\"name\": \"Dóm\" \"x\"}":   "line 2, column 16",
		`{"name": "Dom", "abilities": {`:      "line 1, column 30",
		`{"name": "Dom"} {"name": "Han"}`:     "line 1, column 17",
		`{"format": 2, "name": "Dom"}`:        "format 2, from a newer version",
		`{"characters": [{}, {}]}`:            "a whole table, with 2 characters",
		`{}`:                                  "`name` › A name can't be blank",
		`{"name": 7}`:                         "key name should hold text in quotes",
		`{"name": "Dom", "NAME": "Han"}`:      "“NAME” is there twice",
		`{"name": "Dom", "driving": 24}`:      "no key “driving”",
		`{"format": 1, "abilites": {}}`:       "no key “abilites”",
		`{"name": "Dom", "grit": "lots"}`:     `key grit should hold a whole number, and holds "lots"`,
		`{"name": "Dom", "skill": 11}`:        "`skill` › A skill must be from 0 to 10",
		`{"name": "Dom", "abilities": [1]}`:   "`abilities` › It should hold an object",
		`{"name": "Dom", "abilities": "x 1"}`: "`abilities` › I can't read that build",

		`{"name": "Dom", "abilities": {"Driving": 20, "Driving": 24}}`:         "“Driving” is there twice",
		`{"name": "Dom", "abilities": {"Driving": 20, "drive": 24}}`:           "`abilities` › Driving is there twice",
		`{"name": "Dom", "abilities": {"Driving": 20.5}}`:                      "`abilities` › Driving › It should hold a whole number, and holds 20",
		`{"name": "Dom", "abilities": {"Driving": "NaN"}}`:                     "Driving › It should hold a whole number",
		`{"name": "Dom", "abilities": {"Driving": 100}}`:                       "The Driving rating must be from 0 to 99",
		`{"name": "Dom", "abilities": {"Driving": {"pool": 3}}}`:               "Driving › It needs a `rating`",
		`{"name": "Dom", "abilities": {"Medic": {"rating": 3, "pool": true}}}`: "Medic › The key pool should hold a whole number",
		`{"name": "Dom", "abilities": {"Medic": {"rating": 3, "pool": -1}}}`:   "The Medic pool must be from 0",
		`{"name": "Dom", "abilities": {"Streetwise": 2}}`:                      "Furies have none",
		`{"name": "Dom", "vehicle": {"name": "Charger", "speed": 4}}`:          "`vehicle` › It needs both",
		`{"name": "Dom", "vehicle": {"name": "x", "speed": 7, "maneuver": 1}}`: "`vehicle` › Speed must be from 0 to 6",
		`{"name": "Dom", "vehicle": "` + strings.Repeat("x", 7000) + `"}`:      "`vehicle` › Its text can have at most",
		`{"name": "Dom", "injuries": [{"severity": "fatal"}]}`:                 "`injuries` › ",
	}
}

func TestABrokenSheetIsRefusedWithThePlace(t *testing.T) {
	for text, want := range brokenSheets() {
		if _, err := ReadCharacter([]byte(text)); refusal.As(err) == nil || !strings.Contains(worded(err), want) {
			t.Errorf("%.80q: got %v, want a refusal with %q", text, err, want)
		}
	}
}

// Any file is refused in one message, or gives a sheet that saves and loads unchanged.
func FuzzReadCharacter(f *testing.F) {
	f.Add([]byte(sheetFile(f, fullSheet())))
	f.Add([]byte(`{"name": "Han", /* fast */ "abilities": "Driving 24", "vehicle": "Charger 4/2",}`))
	for text := range brokenSheets() {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		c, err := ReadCharacter(data)
		if !bytes.Equal(data, before) {
			t.Fatal("the file was changed")
		}
		if err != nil {
			if refusal.As(err) == nil || chat.Length(worded(err)) > chat.MaxContent {
				t.Fatalf("not a refusal that fits a message: %v", err)
			}
			return
		}
		c.ID, c.Owner, c.Active, c.Extra = 0, "", false, false
		wantSheet(t, sheetFile(t, c), c)
	})
}
