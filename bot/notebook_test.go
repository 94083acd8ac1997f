package bot

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// filledNotebook has so many entries, whose text comes to nearly the limit, and counters in proportion.
func filledNotebook(entries int, secret bool) (b notebook.Book) {
	for i := range entries {
		e := notebook.Entry{Name: fmt.Sprintf("Entry %t %03d", secret, i), Case: fmt.Sprint("Case ", i%40), Secret: secret}
		e.Text = strings.Repeat("*_ab", (notebook.MaxLetters/entries-len(e.Name))/4)
		b.Entries = append(b.Entries, e)
	}
	for i := range entries * notebook.MaxCounters / notebook.MaxEntries {
		b.Counters = append(b.Counters, notebook.Counter{Name: fmt.Sprint(secret, i), Value: i, Secret: secret})
	}
	return b
}

// importNotebook has Mia import a campaign or a table that holds nothing else.
func importNotebook(t testing.TB, d *scenario.Driver, kind string, b notebook.Book) {
	file := map[string]any{"format": 1, "characters": []int{}, "notebook": b}
	if kind == "campaign" {
		file["campaign"] = "Full"
	}
	data, err := json.Marshal(file)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(d.Dir(), "full.json"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	d.As("mia", "/"+kind+" import file:full.json")
	d.Do("!", "reply", "🚫")
}

type withoutTranscript struct{ testing.TB }

func (withoutTranscript) Logf(string, ...any) {}

func TestAFullNotebookIsPagedWithNoEntryLost(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(withoutTranscript{t}, start)
	importNotebook(t, d, "campaign", filledNotebook(notebook.MaxEntries, true))
	listed, line := map[string]int{}, regexp.MustCompile(`Entry true \d+`)
	for page := d.As("mia", "/notebook show"); ; page = d.As("mia", "press", "Next") {
		if len(page.Messages) != 1 {
			t.Fatalf("a page is %d messages", len(page.Messages))
		}
		for _, name := range line.FindAllString(page.Messages[0].Content, -1) {
			listed[name]++
		}
		if _, _, more := standin.FindButton(page.Messages, "Next"); !more {
			break
		}
		d.Do("advance", "1s")
	}
	for name, times := range listed {
		if times != 1 {
			t.Errorf("%s is listed %d times", name, times)
		}
	}
	if len(listed) != notebook.MaxEntries {
		t.Errorf("%d entries are listed", len(listed))
	}

	d.Do("private", "The menu has 25 cases of 40")

	d.As("mia", "/notebook add name:One more text:Worth keeping.")
	d.Do("refused", `(?s)holds 500 entries at most.*Worth keeping`)
	d.As("mia", "/counter name:One more")
	d.Do("refused", "100 counters at most")
	// A refusal would tell a player how much is hidden.
	d.As("dom", "/notebook add name:A guess")
	d.Do("said", "A guess")
	d.As("dom", "/counter name:Cash set:1")
	d.Do("said", "Cash")
	d.As("mia", "/counter name:Cash secret:true")
	d.Do("refused", "100 counters at most")
}

func TestANotebookHoldsOnlySoMuchText(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(withoutTranscript{t}, start)
	importNotebook(t, d, "table", filledNotebook(200, true))
	d.As("mia", "/notebook add name:Long text:"+strings.Repeat("x", notebook.MaxText))
	d.Do("refused", "holds 200000 characters of text at most")
	d.As("mia", "/notebook add name:Longer text:"+strings.Repeat("x", notebook.MaxText+1))
	d.Do("refused", "at most 1500 characters, and that has 1501")
}

func TestTheLargestNotebookSurvivesItsExport(t *testing.T) {
	t.Parallel()
	secret, open := filledNotebook(notebook.MaxEntries, true), filledNotebook(notebook.MaxEntries, false)
	largest := notebook.Book{Entries: append(secret.Entries, open.Entries...), Counters: append(secret.Counters, open.Counters...)}
	for _, kind := range []string{"table", "campaign"} {
		d := scenario.NewDriver(withoutTranscript{t}, start)
		importNotebook(t, d, kind, largest)
		var exports [2]struct{ Notebook json.RawMessage }
		for i := range exports {
			d.As("mia", "/"+kind+" export")
			d.Do("download", kind+".json")
			if err := json.Unmarshal(releaseMust(os.ReadFile(filepath.Join(d.Dir(), kind+".json")))(t), &exports[i]); err != nil {
				t.Fatal(err)
			}
			d.Do("in", fmt.Sprint("restored", i))
			d.As("mia", "/"+kind+" import file:"+kind+".json")
		}
		if n := strings.Count(string(exports[1].Notebook), `"id"`); n != 1200 || string(exports[0].Notebook) != string(exports[1].Notebook) {
			t.Errorf("a %s's notebook changed on its way through a file, and has %d entries and counters", kind, n)
		}
	}
}

// BenchmarkShowAFullNotebook times its first page, from the command to its reply.
func BenchmarkShowAFullNotebook(b *testing.B) {
	d := scenario.NewDriver(withoutTranscript{b}, start)
	importNotebook(b, d, "campaign", filledNotebook(notebook.MaxEntries, true))
	for b.Loop() {
		d.As("mia", "/notebook show")
		b.StopTimer()
		d.Do("private", "Page 1 of")
		d.Do("advance", "1s")
		b.StartTimer()
	}
}

// BenchmarkSealBesideANotebook times one order, from the command to its reply, at a table whose round stays open.
func BenchmarkSealBesideANotebook(b *testing.B) {
	for _, kind := range []string{"table", "campaign"} {
		for _, entries := range []int{0, notebook.MaxEntries} {
			b.Run(fmt.Sprint(kind, "/", entries), func(b *testing.B) {
				d := scenario.NewDriver(withoutTranscript{b}, start)
				importNotebook(b, d, kind, filledNotebook(entries, true))
				d.As("mia", "/race")
				d.As("dom", "/scene join")
				d.As("han", "/scene join")
				d.As("mia", "/scene start")
				dom := d.Discord().User("Dom").In(d.Discord().Channel("table"))
				for n := 0; b.Loop(); n++ {
					action, err := dom.Slash(fmt.Sprint("/spend points:", n%2))
					if err == nil {
						_, err = action.Wait(b.Context())
					}
					if err != nil {
						b.Fatal(err)
					}
					b.StopTimer()
					d.Do("advance", "1s") // or the limit on one person's actions would refuse it
					b.StartTimer()
				}
				d.Do("sees", "dom", "Sealed")
				d.Do("!", "sees", "dom", "🚫")
			})
		}
	}
}
