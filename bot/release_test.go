package bot

import (
	"encoding/json"
	"errors"
	"flag"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

var newRelease = flag.String("release", "", "write this version's fixtures to a new folder of that name in testdata/releases")

const (
	releasesDir = "testdata/releases"
	// Releases after these have further evenings, each in a folder of its own.
	beforeCampaigns, campaignFolder = "format-1", "campaign"
	beforeStory, storyFolder        = "format-2", "story"
)

// releaseButtons are the ids of one release, and what each decoded to.
type releaseButtons struct {
	// Card has the last id shown under each label. In a campaign, the table's name comes before the label.
	Card map[string]string
	// Decoded has an id for every verb, and every id that the evening showed.
	Decoded map[string]button.ID
}

// releaseEvening leaves a table with something of everything that is stored: a
// running race, a sealed order, an open save, a timer, undo steps, an undelivered
// post, Hard City's records, a DM preference and defaults for threads.
func releaseEvening(d *scenario.Driver) {
	for _, line := range []string{
		"mia /gm claim", "mia /table settings deadline:24h timezone:Berlin quiet_days:Tue save:true", "letty /me notify dm:true",
		"dom /character create name:Dom abilities:Driving 24, Shooting 12, Health 20 vehicle:Charger 4/2 notes:family",
		"dom /noir injury severity:light description:cut hand", "dom /character edit", "dom submit trademarks=Mechanic: knows engines", "dom /noir condition name:Shaken",
		"mia /noir tag name:wet roads", "mia /noir tracker name:the heist", "mia /gm ask who:Dom danger:2", "dom /check action:3 danger:1",
		"mia /race name:Midnight Run adrenaline:setback attacks:true", "dom press Join", "letty press Join", "mia /scene npc name:Shaw style:gm", "mia press Start",
		"dom /spend points:2", "letty /spend points:1",
		// Dom rolls 8 dice, which always hold a double.
		"mia /spend points:0", "dom /adrenaline call target:Letty hazard:oil", "dom /spend points:5 raise:true narration:kept since the release",
	} {
		releaseAct(d, line)
	}
	d.As("dom", "/character export")
	d.Do("download", "dom.json")
	d.As("mia", "/table export")
	d.Do("download", "table.json")
	d.Do("fault", "send", "403")
	d.As("mia", "/noir initiative action:talk character:Thug")
}

func releaseAct(d *scenario.Driver, line string) {
	person, action, _ := strings.Cut(line, " ")
	if label, pressed := strings.CutPrefix(action, "press "); pressed {
		d.As(person, "press", label)
	} else if field, submitted := strings.CutPrefix(action, "submit "); submitted {
		d.As(person, "submit", field)
	} else {
		d.As(person, action)
	}
	d.Do("!", "reply", "🚫")
}

func releaseMust[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func releaseCopy(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o644)
}

// shownButtons gathers every control that some people were shown. The last of each name wins.
func shownButtons(t *testing.T, d *scenario.Driver, name func(standin.Message, standin.Component) string, people ...string) releaseButtons {
	buttons := releaseButtons{Card: map[string]string{}, Decoded: map[string]button.ID{}}
	for _, person := range people {
		for _, shown := range d.Shown(person) {
			for _, control := range shown.Message.Controls() {
				buttons.Card[name(shown.Message, control)], buttons.Decoded[control.CustomID] = control.CustomID, releaseMust(button.Parse(control.CustomID))(t)
			}
		}
	}
	return buttons
}

// keepEvening writes a new folder with a stopped bot's database, its buttons and some downloads.
func keepEvening(t *testing.T, dir string, d *scenario.Driver, buttons releaseButtons, downloads ...string) {
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatalf("a release's fixtures are never rewritten: %v", err)
	}
	if err := errors.Join(
		os.WriteFile(filepath.Join(dir, "buttons.json"), releaseMust(json.MarshalIndent(buttons, "", " "))(t), 0o644),
		releaseCopy(d.Database(), filepath.Join(dir, "jehu.db")),
	); err != nil {
		t.Fatal(err)
	}
	releaseCopyAll(t, d.Dir(), dir, downloads...)
}

func releaseCopyAll(t *testing.T, from, to string, names ...string) {
	for _, name := range names {
		if err := releaseCopy(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
			t.Fatal(err)
		}
	}
}

func writeRelease(t *testing.T, dir string) {
	d := scenario.NewDriver(t, start)
	releaseEvening(d)
	d.Do("stop")
	buttons := shownButtons(t, d, func(_ standin.Message, c standin.Component) string { return c.Label }, "dom")
	verbs := releaseMust(os.ReadFile("internal/discord/button/verb.go"))(t)
	for _, verb := range regexp.MustCompile(`Verb = "(\w+)"`).FindAllSubmatch(verbs, -1) {
		id := buttons.Decoded[buttons.Card["Order"]].Do(button.Verb(verb[1]))
		id.Who, id.Target, id.Item, id.N, id.Flag, id.Word = 1, 2, 300, 4, true, "ram"
		if slices.Contains([]button.Verb{button.Screen, button.Sheet, button.Notebook}, id.Verb) {
			id.Word = "" // Theirs is a step, and a made-up one is refused.
		}
		buttons.Decoded[id.String()] = id
	}
	keepEvening(t, dir, d, buttons, "table.json", "dom.json")
	writeEvening(t, filepath.Join(dir, campaignFolder), campaignEvening, campaignFiles)
	writeEvening(t, filepath.Join(dir, storyFolder), storyEvening, storyFiles)
}

// Whatever a release wrote must work, whole, in every later version.
func TestReleases(t *testing.T) {
	t.Parallel()
	if *newRelease != "" {
		writeRelease(t, filepath.Join(releasesDir, *newRelease))
	}
	for _, release := range releaseMust(os.ReadDir(releasesDir))(t) {
		t.Run(release.Name(), func(t *testing.T) { checkRelease(t, filepath.Join(releasesDir, release.Name())) })
	}
}

func checkRelease(t *testing.T, dir string) {
	run := func(name, dir string, check func(*testing.T, string)) {
		t.Run(name, func(t *testing.T) { check(t, dir) })
	}
	run("database", dir, checkReleasedDatabase)
	run("buttons", dir, checkReleasedButtons)
	run("exports", dir, checkReleasedExports)
	run("keys", dir, checkReleasedKeys)
	if filepath.Base(dir) == beforeCampaigns {
		return
	}
	campaign := filepath.Join(dir, campaignFolder)
	run("campaign database", campaign, checkReleasedCampaign)
	run("campaign exports", campaign, checkReleasedCampaignExports)
	run("campaign keys", campaign, checkReleasedKeys)
	if filepath.Base(dir) == beforeStory {
		return
	}
	story := filepath.Join(dir, storyFolder)
	run("story database", story, checkReleasedStory)
	run("story exports", story, checkReleasedStoryExports)
	run("story keys", story, checkReleasedKeys)
}

// openRelease starts the bot on a copy of a release's database, an hour on. Its buttons must decode as they did.
func openRelease(t *testing.T, dir string) (d *scenario.Driver, buttons releaseButtons, press func(person, id string)) {
	if err := json.Unmarshal(releaseMust(os.ReadFile(filepath.Join(dir, "buttons.json")))(t), &buttons); err != nil {
		t.Fatal(err)
	}
	for id, decoded := range buttons.Decoded {
		if got, err := button.Parse(id); err != nil || got != decoded {
			t.Errorf("%s now decodes to %+v (%v), not %+v", id, got, err, decoded)
		}
	}
	d = scenario.NewDriver(t, start)
	d.Do("stop")
	if err := releaseCopy(filepath.Join(dir, "jehu.db"), d.Database()); err != nil {
		t.Fatal(err)
	}
	d.Do("advance", "1h")
	d.Do("start")
	return d, buttons, func(person, id string) {
		// The old message is gone with its Discord, so a new one carries its button.
		carrier := d.As(person, "/me notify").Messages[0]
		carrier.Rows = []standin.Component{{Type: 1, Components: []standin.Component{{Type: standin.Button, CustomID: id, Label: "old"}}}}
		d.Use(person, carrier, id)
	}
}

func checkReleasedDatabase(t *testing.T, dir string) {
	d, buttons, press := openRelease(t, dir)
	d.As("dom", "/character show")
	d.Do("private", `(?s)Driving 22/24.*Charger.*Mechanic: knows engines.*Shaken.*cut hand.*family`)
	d.Do("public", "-count=1", "Initiative")
	d.As("mia", "/gm undo")
	d.As("mia", "press", "Confirm")
	d.Do("said", "undoes.*Initiative")
	d.Do("advance", "18h")
	d.Do("said", "⏰")

	press("letty", buttons.Card["Save"])
	d.As("letty", "press", "3")
	d.Do("said", "Letty saves")
	press("letty", buttons.Card["Order"])
	d.As("letty", "press", "0")
	d.As("mia", "/spend points:0")
	d.Do("said", `(?s)Round 2 · Midnight Run.*Dom spends 5 and raises.*kept since the release`)
	d.Do("dms", "letty", "round 3")

	d.As("mia", "/table export")
	d.Do("download", "table.json")
	var report strings.Builder
	if err := Verify(&report, filepath.Join(d.Dir(), "table.json")); err != nil || strings.Contains(report.String(), "EARLY") {
		t.Errorf("the dice chain did not carry on: %v\n%s", err, &report)
	}
	d.Do("thread", "side", "table")
	d.As("dom", "/table settings")
	d.Do("private", `(?s)GM: @Mia.*1 day.*Tuesday`)
}

func checkReleasedButtons(t *testing.T, dir string) {
	d, buttons, press := openRelease(t, dir)
	for _, id := range slices.Sorted(maps.Keys(buttons.Decoded)) {
		press("hobbs", id)
		d.Do("!", "reply", "know that button|doesn't work here|not saved|went wrong")
		d.Do("advance", "1s")
	}
}

func checkReleasedExports(t *testing.T, dir string) {
	d := scenario.NewDriver(t, start)
	releaseCopyAll(t, dir, d.Dir(), "table.json", "dom.json")
	if err := Verify(io.Discard, filepath.Join(dir, "table.json")); err != nil {
		t.Error(err)
	}
	d.As("mia", "/table import file:table.json")
	d.Do("card", `(?s)Midnight Run · round 2.*Must save: Letty`)
	d.As("han", "/character import file:dom.json name:Twin")
	d.Do("private", `(?s)Twin.*Driving 22/24.*Charger.*Mechanic: knows engines.*Shaken.*cut hand.*family`)
	d.As("mia", "/gm resolve")
	d.Do("said", "Round 2 · Midnight Run")
}
