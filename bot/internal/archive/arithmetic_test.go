package archive

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
)

func TestVerifyWorksOutEachEntry(t *testing.T) {
	p := playedEvening(t)
	for _, dice := range []string{"3#4d6!kh3/2", "10d20rr<20", "d66", "6d10>=7", "4dF [luck]"} {
		p.act(dom, func(a *table.Action) error { return a.Dice().Roll(dice, "", journal.ToTable) })
	}
	data := p.exportFor(mia)[0].Data
	if _, err := verified(data); err != nil {
		t.Fatal(report(err))
	}
	for _, c := range []struct {
		kind string
		path []any
		key  string
	}{
		{"reveal", []any{"racers", 0}, "margin"}, {"reveal", []any{"racers", 0}, "spend"}, {"reveal", []any{"racers", 1}, "to"},
		{"reveal", []any{"racers", 1}, "against"}, {"reveal", nil, "next_difficulty"}, {"reveal", nil, "difficulty"},
		{"test", nil, "margin"}, {"test", nil, "difficulty"}, {"attack", nil, "spend"}, {"crash", []any{"wounds", 0}, "damage"},
		{"check", nil, "outcome"}, {"check", nil, "boons"}, {"adrenaline", []any{"pools", 0}, "doubles"},
		{"save", nil, "passed"}, {"roll", nil, "total"}, {"roll", nil, "formula"},
	} {
		var seq any
		_, err := verified(edited(t, data, func(file map[string]any) {
			log := file["log"].([]any)
			entry := dig(log, slices.IndexFunc(log, func(e any) bool { return dig(e)["type"] == c.kind }))
			seq = entry["seq"]
			part := dig(entry, c.path...)
			switch value := part[c.key].(type) {
			case float64:
				part[c.key] = value + 1
			case bool:
				part[c.key] = !value
			case string:
				part[c.key] = value + "+1"
			default:
				t.Fatalf("a %s has no %s", c.kind, c.key)
			}
		}))
		if want := fmt.Sprintf("entry %v (", seq); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with the %s of a %s changed: got %v, want an error that names %q", c.key, c.kind, err, want)
		}
	}
}
