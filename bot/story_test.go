package bot

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// fileOf runs a command, and returns the file of that name from its reply.
func fileOf(t *testing.T, d *scenario.Driver, person, command, name string) []byte {
	t.Helper()
	for _, m := range d.As(person, command).Messages {
		for _, file := range m.Files {
			if file.Name == name {
				return file.Data
			}
		}
	}
	t.Fatalf("%s gave no %s", command, name)
	return nil
}

// checkVerifiesWithout checks that the table's dice verify, and that its export holds none of some words.
func checkVerifiesWithout(t *testing.T, d *scenario.Driver, gone ...string) {
	t.Helper()
	export := fileOf(t, d, "mia", "/table export", "table.json")
	var report strings.Builder
	if err := archive.Verify([][]byte{export}, &report); err != nil || strings.Contains(report.String(), "all 0 rolls") {
		t.Errorf("the dice don't verify: %v\n%s", err, &report)
	}
	_, log, _ := strings.Cut(string(export), `"log"`)
	for _, words := range gone {
		if at := strings.Index(log, words); at >= 0 {
			t.Errorf("the log still has %q: %s", words, log[max(0, at-150):at+len(words)])
		}
	}
}

// A post beside a portrait has no content, and after an hour only history can tell that it was posted.
func TestAWidePostIsPostedOnceAfterADeath(t *testing.T) {
	t.Parallel()
	k := &deliveryDeath{Driver: scenario.NewDriver(t, start), t: t}
	k.Do("image", "rex.png", "64x64", "ff0000")
	k.As("dom", "/character create name:Rex portrait:rex.png")
	k.Discord().SetHook(func(r standin.Request) (cut bool) {
		cut = r.Route == standin.Send && r.Status != 0 && !k.dead()
		if cut {
			k.die()
		}
		return cut
	})
	k.As("dom", "/say text:Only once")
	k.revive("1h")
	k.Do("public", "-count=1", "Only once")

	// The message that history found is the one that a retraction deletes.
	k.As("dom", "apps", "Edit or retract", "Only once")
	k.As("dom", "submit", "retract=true")
	k.Do("!", "shows", "dom", "Only once")
}

func TestTheDiceVerifyAfterRetractingAndForgetting(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	for _, line := range []string{
		"mia /race adrenaline:setback attacks:true", "dom press Join", "letty press Join", "han press Join", "mia press Start",
		"han /say text:regretted", "dom /say text:farewell", "dom /roll dice:4d6kh3", "dom /check action:3 danger:1", "dom /attack target:Letty",
		"dom /spend points:2 move:ram target:Letty narration:sparks fly", "letty /spend points:1 move:ram target:Dom", "han /spend points:1",
	} {
		releaseAct(d, line)
	}
	d.Do("said", "sparks fly")
	d.As("han", "apps", "Edit or retract", "regretted")
	d.As("han", "submit", "retract=true")
	for _, person := range []string{"dom", "letty"} {
		d.As(person, "/me forget")
		d.As(person, "press", "Confirm")
	}
	checkVerifiesWithout(t, d, "regretted", "farewell", "sparks fly", "Dom", "Letty")
}

func TestForgettingReachesTheLogsOfEarlierReleases(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"format-1", "format-2"} {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			d, _, _ := openRelease(t, filepath.Join("testdata", "releases", release))
			d.As("dom", "/me forget")
			d.As("dom", "press", "Confirm")
			checkVerifiesWithout(t, d, "Dom")
			d.As("mia", "/table log")
			d.Do("!", "private", "Dom")
		})
	}
}

func TestAStoryTooLongForOneRecapKeepsItsEnd(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	var beats []string
	for i := range story.MaxSize/3000 + 10 {
		beats = append(beats, fmt.Sprintf(`{"kind":"says","narration":"post%d. %s"}`, i, strings.Repeat("<", 3000)))
	}
	file := fmt.Appendf(nil, `{"format":1,"campaign":"C","characters":[],"stories":[{"scene":"Long","beats":[%s]}]}`, strings.Join(beats, ","))
	d.Discord().User("mia").Upload("long.json", file)
	d.As("mia", "/campaign import file:long.json")
	recap := string(fileOf(t, d, "mia", "/recap", "recap.md"))
	d.Do("private", "The beginning is too far back")
	if strings.Contains(recap, "post0.") || !strings.Contains(recap, fmt.Sprintf("post%d.", len(beats)-1)) {
		t.Error("the recap has its first post, or lacks its last")
	}
	if export := fileOf(t, d, "mia", "/campaign export", "campaign.json"); len(export) > len(file)+1000 || !strings.Contains(string(export), "post0.") {
		t.Errorf("a file of %d bytes came back as %d, or without its first post", len(file), len(export))
	}
}
