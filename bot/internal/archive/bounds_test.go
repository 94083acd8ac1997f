package archive

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

// filled is a file of nearly the largest size, with unit repeated in place of %s.
func filled(shape, unit string) []byte {
	return fmt.Appendf(nil, shape, strings.Repeat(unit, (MaxFile-200)/len(unit)))
}

func TestAnOversizePartIsRefusedBeforeItIsDecoded(t *testing.T) {
	for _, c := range []struct{ shape, unit, want string }{
		{`{"log":[{"seq":1,"type":"reveal","racers":[%s{}]}]}`, "{},", "`log` › item 1 › `racers` › It can list at most 100 items"},
		{`{"log":[{"seq":1,"type":"save","DICE":[%s1],}]}`, "1,", "`DICE` › It can list at most 1000 items"},
		{`{"scene":{"seats":[{"type":"%s"}]}}`, "x", "`type` › Its text can have at most 600"},
		{`{"log":[%s{}]}`, "{},", "`log` › It can list at most 149796 items"},
		{`{"characters":[%s{}]}`, "{},", "`characters` › It can list at most 100 items"},
		{`{"abilities":{%s"a":1}}`, `"a":1,`, "at most 100 keys"},
		{`{"unheard of":[%s0]}`, "0,", "`unheard of` › It can list"},
		{`{"%s":1}`, "k", "A key can have at most 600"},
		{`{"grit":%s}`, "1", "A number can have at most 600"},
		{`{"a":[[[[[[[[[[[[[[[[[[[[[[[[%s0]]]]]]]]]]]]]]]]]]]]]]]]}`, "0,", "at most 24 deep"},
		{`{%s}`, `/* "" `, "isn't valid JSON"},
	} {
		data := filled(c.shape, c.unit)
		for name, read := range map[string]func() error{
			"table":  func() error { _, err := ReadTable(data); return err },
			"sheet":  func() error { _, err := ReadCharacter(data); return err },
			"verify": func() error { _, err := verified(data); return err },
		} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := read()
			runtime.ReadMemStats(&after)
			if refusal.As(err) == nil || !strings.Contains(worded(err), c.want) {
				t.Errorf("%s of %s: got %.200v, want a refusal with %q", name, c.shape, err, c.want)
			}
			if mb := (after.TotalAlloc - before.TotalAlloc) >> 20; mb > 64 {
				t.Errorf("%s of %s allocated %d MB", name, c.shape, mb)
			}
		}
	}
}

func TestAStoredOversizeEntryIsShownAndExportedAsANote(t *testing.T) {
	p := newPlayed(t)
	stored := filled(`{"seq":2,"at":"2026-12-25T10:00:00Z","type":"save","kind":"dice","dice":[%s1]}`, "1,")
	p.log = append(p.log, stored)
	event, err := journal.Decode(stored)
	file, readErr := ReadTable(p.export()[0].Data)
	if err := cmp.Or(err, readErr); err != nil {
		t.Fatal(err)
	}
	page := view.Log(lang.English, p.table.SeenBy(dom), view.Stretch{Events: []journal.Event{event}})
	if len(page) != 1 || !strings.Contains(page[0].Content, "is left out") {
		t.Errorf("the page has %d messages, and begins %.200q", len(page), page[0].Content)
	}
	if e := file.Log[1]; e.Seq != 2 || !strings.Contains(string(e.Body), "is left out") {
		t.Errorf("exported entry %d as %.200s", e.Seq, e.Body)
	}
}

func TestALogPageHasAtMostTenMessages(t *testing.T) {
	racer := journal.Racer{Lane: journal.Lane{Name: strings.Repeat("n", 600)}, Narration: strings.Repeat("*", 600)}
	reveal := &journal.Reveal{Head: journal.Head{Seq: 1, Type: "reveal"}, Racers: slices.Repeat([]journal.Racer{racer}, 100)}
	page := view.Log(lang.English, newPlayed(t).table.SeenBy(dom), view.Stretch{Events: []journal.Event{reveal}, More: true})
	if last := page[len(page)-1]; len(page) != 10 || !strings.Contains(last.Content, "too long to show whole") || len(last.Rows) != 1 {
		t.Errorf("%d messages, ending with %.200q and %d rows", len(page), last.Content, len(last.Rows))
	}
}
