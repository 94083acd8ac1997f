package archive

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/dice"
)

func verified(files ...[]byte) (string, error) {
	var report strings.Builder
	err := Verify(files, &report)
	return report.String(), err
}

func TestVerifyListsAnchorsAndCountsFaces(t *testing.T) {
	p := playedEvening(t)
	report, err := verified(p.export()[0].Data)
	if err != nil {
		t.Fatal(err)
	}
	sixes := bytes.Count(bytes.Join(p.log, nil), []byte(`{"sides":6,"face":6}`))
	for _, want := range []string{dice.Chain(p.chain.Secret, 0).String(), fmt.Sprintf("all %d rolls", p.chain.Used), fmt.Sprintf("  6: %d\n", sixes), "Faces of the d20"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
	if strings.Contains(report, "EARLY") {
		t.Errorf("a chain that is still in use is reported as ended:\n%s", report)
	}
}

func TestVerifyNamesTheEntryThatWasTamperedWith(t *testing.T) {
	data := playedEvening(t).export()[0].Data
	turn := func(object map[string]any, key string) { object[key] = int(object[key].(float64))%6 + 1 }
	turnFirst := func(object map[string]any, key string) {
		faces := object[key].([]any)
		faces[0] = int(faces[0].(float64))%6 + 1
	}
	for name, c := range map[string]struct {
		kind   string
		tamper func(entry map[string]any)
	}{
		"a rolled face":        {"test", func(e map[string]any) { turn(dig(e, "rolled", 0), "face") }},
		"both copies of a die": {"test", func(e map[string]any) { turn(dig(e, "rolled", 0), "face"); turn(e, "die") }},
		"a test's die":         {"test", func(e map[string]any) { turn(e, "die") }},
		"a racer's die":        {"reveal", func(e map[string]any) { turn(dig(e, "racers", 1), "die") }},
		"an attack's die":      {"attack", func(e map[string]any) { turn(e, "die") }},
		"crash damage":         {"crash", func(e map[string]any) { turn(dig(e, "wounds", 0), "die") }},
		"a Danger die":         {"check", func(e map[string]any) { turnFirst(e, "danger") }},
		"an adrenaline die":    {"adrenaline", func(e map[string]any) { turnFirst(dig(e, "pools", 0), "dice") }},
		"a save's other dice":  {"save", func(e map[string]any) { turnFirst(e, "dice") }},
		"a link":               {"check", func(e map[string]any) { e["link"] = strings.Repeat("0", 32) }},
		"no link":              {"check", func(e map[string]any) { delete(e, "link"); delete(e, "rolled") }},
		"a roll in disguise":   {"check", func(e map[string]any) { e["type"] = "noir" }},
	} {
		t.Run(name, func(t *testing.T) {
			var seq any
			_, err := verified(edited(t, data, func(file map[string]any) {
				log := file["log"].([]any)
				entry := dig(log, slices.IndexFunc(log, func(e any) bool { return dig(e)["type"] == c.kind }))
				seq = entry["seq"]
				c.tamper(entry)
			}))
			if want := fmt.Sprintf("entry %v (", seq); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error that names %q", err, want)
			}
		})
	}
}

func TestVerifyCatchesMissingAndReorderedRollsEvenRenumbered(t *testing.T) {
	p := newPlayed(t)
	for range 4 {
		p.check()
	}
	for name, c := range map[string]struct {
		keep []int
		want string
	}{
		"missing":        {[]int{0, 1, 3, 4}, "entry 3 (check)"},
		"reordered":      {[]int{0, 1, 3, 2, 4}, "entry 3 (check)"},
		"repeated":       {[]int{0, 1, 2, 2, 3}, "entry 4 (check)"},
		"without anchor": {[]int{1, 2}, "entry 1 (check)"},
		"anchored again": {[]int{0, 1, 0, 1}, "entry 3 (anchor)"},
	} {
		_, err := verified(edited(t, p.export()[0].Data, func(file map[string]any) {
			var log []any
			for i, from := range c.keep {
				entry := maps.Clone(dig(file, "log", from))
				entry["seq"] = i + 1
				log = append(log, entry)
			}
			file["log"] = log
		}))
		if err == nil || !strings.Contains(report(err), c.want) {
			t.Errorf("%s: got %v, want an error that names %q", name, err, c.want)
		}
	}
}

func TestTheNextChainIsAnchoredEarlyAndTakesOverWithoutAGap(t *testing.T) {
	p := newPlayed(t)
	for range dice.ChainLength + 2 {
		p.check()
	}
	report, err := verified(p.export()[0].Data)
	if err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`entry 1, .*, 1024 rolls\n.*entry 514, .*, 2 rolls\n`).MatchString(report) {
		t.Errorf("want one whole chain, and a second that was anchored half-way through it:\n%s", report)
	}
}

func TestVerifyReportsAChainThatEndedEarly(t *testing.T) {
	p := newPlayed(t)
	p.check()
	p.chain = journal.Chain{} // as after a restore
	p.check()
	report, err := verified(p.export()[0].Data)
	if err != nil || strings.Count(report, "ENDED EARLY") != 1 || !strings.Contains(report, "1 rolls; ENDED EARLY") {
		t.Errorf("got %v, and:\n%s", err, report)
	}
}

// report is an error as "jehu verify" prints it.
func report(err error) string {
	if refusal.As(err) != nil {
		return worded(err)
	}
	return err.Error()
}
