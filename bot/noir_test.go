package bot

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

// noirTags makes n distinct tags of the longest length, each of whose
// characters takes two places in a message: emoji, and markdown to escape.
func noirTags(kind string, n int) (tags []string) {
	for i := range n {
		tags = append(tags, sheet.Shorten(fmt.Sprintf("%s%02d%s", kind, i, strings.Repeat("🔪*🥃|🚬`🎷~", sheet.MaxName)), sheet.MaxName))
	}
	return tags
}

// The stand-in fails the test on any message or control past Discord's limits.
func TestTheFullestSheetFitsTheBuilder(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	trademarks, tags := noirTags("t", sheet.MaxTrademarks), noirTags("s", noir.SceneTags.Limit)
	edges := func(i int) []string { return noirTags(fmt.Sprint("e", i, "x"), sheet.MaxEdges) }
	conditions := noirTags("c", sheet.MaxConditions)
	// No form holds so much, so the sheet comes from a file.
	fullest := sheet.New(noirTags("n", 1)[0])
	fullest.Noir, fullest.Flaws, fullest.Grit = true, noirTags("f", sheet.MaxFlaws), sheet.MaxGrit
	for i, name := range trademarks {
		fullest.Trademarks = append(fullest.Trademarks, sheet.Trademark{Name: name, Edges: edges(i)})
	}
	file := releaseMust(archive.WriteCharacter(fullest, nil))(t).Data
	if err := os.WriteFile(filepath.Join(d.Dir(), "fullest.json"), file, 0o644); err != nil {
		t.Fatal(err)
	}
	d.As("dom", "/character import file:fullest.json")
	for _, name := range conditions {
		d.As("dom", "/noir condition", "name:"+name)
	}
	for _, name := range tags {
		d.As("dom", "/noir tag", "name:"+name)
	}
	for range sheet.MaxGrit {
		d.As("dom", "/noir injury", "severity:moderate", "description:"+strings.Repeat("🩸_", sheet.MaxText/2))
	}
	d.Do("advance", "10s")
	for _, list := range []string{"condition", "tag"} {
		d.As("dom", "/noir "+list, "name:one more")
		d.Do("refused", "no room for one more")
	}
	for _, list := range []string{"trademarks", "flaws"} {
		for _, field := range d.As("dom", "/character edit").Form.Fields() {
			if field.CustomID == list {
				d.As("dom", "submit", list+"="+field.Value+map[string]string{"trademarks": "\n", "flaws": ", "}[list]+"one more")
			}
		}
		d.Do("refused", "no room for ")
	}
	d.As("dom", "/character show")
	d.Do("private", "(?s)t00.*t11.*c11")
	d.As("dom", "suggest", "/check", "hinders:")
	d.Do("reply", "c00")

	reply := d.As("dom", "/check", "for:"+strings.Repeat("*", sheet.MaxText), "trademark:t00, t01",
		"edges:"+strings.Join(edges(0), ","), "helps:"+strings.Join(tags[:4], ",")+",luck", "hinders:"+strings.Join(append(conditions, tags[4:]...), ","))
	d.Do("private", `20 Action.*\n.*20 Danger.*\nSuccess.*botch(?s:.*)in the open`)
	if len(reply.Messages) != 1 {
		t.Fatalf("the builder takes %d messages", len(reply.Messages))
	}
	builder := reply.Messages[0]
	for row, want := range []int{sheet.MaxTrademarks, 2 * sheet.MaxEdges, 2 * len(tags), sheet.MaxConditions + sheet.MaxGrit + sheet.MaxFlaws} {
		if got := len(builder.Rows[row].Components[0].Options); got != want {
			t.Errorf("menu %d offers %d tags, not %d", row+1, got, want)
		}
	}
	d.As("dom", "press", "+ Advantage")
	d.Do("refused", "at most 20 dice")
	d.Do("dice", slices.Concat(slices.Repeat([]string{"4"}, 20), slices.Repeat([]string{"1"}, 20))...) // a partial success, which has consequences
	d.As("dom", "press", "Roll")
	d.Do("said", "Action: .*t00.*e0x11.*s03")
	d.Do("said", "Danger: .*s11.*c11")
	d.Do("card", `\[Condition\]`)
	d.As("dom", "/table log")
	d.Do("private", "c11")
}
