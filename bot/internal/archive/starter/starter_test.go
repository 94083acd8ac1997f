package starter

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

var (
	namedEntry = regexp.MustCompile(`(?:[Rr]eveal|[Rr]ead out|to|for|Open|then|him|player) "([A-Z][^".,]*)"|prize:([^*]+)\*`)
	namedNPC   = regexp.MustCompile(`(?:npc name|against):([A-Za-z ]+?)(?:\*| [a-z]+:)`)
)

func TestEachStarterHasWhatItsScenesCallFor(t *testing.T) {
	for _, name := range Names() {
		file, err := Read(name)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		pregens := file.Cast.Where((*sheet.Character).WaitsForPlayer)
		if len(pregens) != 4 {
			t.Errorf("%s has %d characters for players", name, len(pregens))
		}
		for _, c := range pregens {
			if err := c.CheckBuild(); err != nil {
				t.Errorf("%s: %s is no legal Fury: %v", name, c.Name, err)
			}
		}
		entries := notebook.Names(file.Book.Entries)
		if first := file.Book.Entries[0]; first.Name != "Start here" || !first.Secret {
			t.Errorf("%s begins with %q", name, first.Name)
		}
		for _, e := range file.Book.Entries {
			for _, m := range namedEntry.FindAllStringSubmatch(e.Text, -1) {
				if !slices.ContainsFunc(entries, func(entry string) bool { return strings.HasPrefix(entry, m[1]+m[2]) }) {
					t.Errorf("%s: %q names the entry %q, which is missing", name, e.Name, m[1]+m[2])
				}
			}
			for _, m := range namedNPC.FindAllStringSubmatch(e.Text, -1) {
				if c := file.Cast.Named(m[1]); c == nil || !c.Unmet() {
					t.Errorf("%s: %q names %q, who is no hidden NPC", name, e.Name, m[1])
				}
			}
		}
	}
}
