package bot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

func TestAnExportOfAVeryLongLogContinuesByButton(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	const perFile, files = 1300, 3
	text := strings.Repeat("x", 5800)
	for part := range files {
		var log []string
		for i := range perFile {
			log = append(log, fmt.Sprintf(`{"seq":%d,"at":"2026-01-01T00:00:00Z","type":"gm","text":%q}`, part*perFile+i+1, text))
		}
		d.Discord().User("mia").Upload("old.json", fmt.Appendf(nil, `{"format":1,"export":"e","part":%d,"last_seq":%d,"characters":[],"log":[%s]}`, part+1, files*perFile, strings.Join(log, ",")))
		action, err := d.Discord().User("mia").In(d.Discord().Channel("table")).Slash("/table import file:old.json")
		if err == nil {
			_, err = action.Wait(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		d.Do("settle")
	}
	var exported [][]byte
	for _, action := range [][]string{{"/table export"}, {"press", "Get the next files"}} {
		for _, m := range d.As("mia", action...).Messages {
			for _, file := range m.Files {
				if strings.HasSuffix(file.Name, ".json") {
					exported = append(exported, file.Data)
				}
			}
		}
	}
	d.Do("!", "reply", "more entr")
	var report strings.Builder
	if err := archive.Verify(exported, &report); err != nil || strings.Contains(report.String(), "goes on") {
		t.Errorf("the files are not the whole log: %v\n%s", err, &report)
	}
}
