package bot

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

func TestATableHoldsAHundredCharactersAndListsThemAll(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	for i := range sheet.MaxCharacters {
		d.As([]string{"dom", "letty", "han", "tej"}[i%4], fmt.Sprintf("/character create name:%sN%03d", strings.Repeat("*_", 14), i))
	}
	d.As("mia", "/character list")
	for i := range sheet.MaxCharacters {
		d.Do("private", fmt.Sprintf("N%03d", i))
	}
	d.As("mia", "suggest", "/character show character:99")
	d.Do("reply", "N099")

	d.As("mia", "/race")
	for _, action := range [][]string{{"/character create name:Mia"}, {"/scene npc name:Cop"}, {"press", "Add rival"}, {"press", "Join"}} {
		d.As("mia", action...)
		d.Do("refused", "at most 100 characters")
	}
	d.As("dom", "/character delete")
	d.As("dom", "press", "Confirm")
	d.As("mia", "press", "Join")
	d.Do("card", "Mia · Driving")
}

func TestASheetFileIsCappedAtEightMiB(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	text := []byte(`{"name": "Dom"}`)
	text = append(text, bytes.Repeat([]byte(" "), archive.MaxFile+1-len(text))...)
	if err := os.WriteFile(filepath.Join(d.Dir(), "dom.json"), text, 0o600); err != nil {
		t.Fatal(err)
	}
	d.As("dom", "/character import file:dom.json")
	d.Do("refused", "8 MiB")
}

// The dice are the chain's own here, and the rivals do as they please.
func TestANewcomerTapsThroughAWholeSceneAgainstRivals(t *testing.T) {
	t.Parallel()
	for opener, entry := range map[string]string{"/race": "Join", "/chase": "Run"} {
		t.Run(opener[1:], func(t *testing.T) {
			t.Parallel()
			d := scenario.NewDriver(t, start)
			d.Do("close-dms", "mia")
			d.As("mia", opener)
			for _, label := range []string{entry, "Add rival", "Add rival", "Add rival", "Start"} {
				d.As("mia", "press", label)
			}
			for round := 1; d.Try("card", `\[Rematch\]`) != nil; round++ {
				if round > 300 {
					t.Fatal("the scene doesn't end")
				}
				d.Do("advance", "10s")
				if d.Try("card", `\[Next round\]`) == nil { // Mia has crashed
					d.As("mia", "press", "Next round")
				} else {
					d.As("mia", "press", "Order")
					d.As("mia", "press", "0")
				}
				d.Do("said", fmt.Sprintf(`Round %d\b`, round))
			}
			d.Do("said", `wins?!|Nobody wins|escapes!|is caught!`)
		})
	}
}
