package picture

import (
	"bytes"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/text/lang"
)

func TestNamesInOtherScriptsAreDrawn(t *testing.T) {
	draw := func(name string) []byte {
		return mustDraw(t, Spec{Race: &Race{Length: 5, Racers: []Racer{{Driver: Driver{Name: name}}}}}).Data
	}
	seen := [][]byte{draw("")}
	for _, name := range []string{"张伟", "張偉", "髙橋", "さくら", "김민준", "똠", "محمد", "احمد", "پگاه", "שרה", "דוד"} {
		got := draw(name)
		if !CanDraw(name) || slices.ContainsFunc(seen, func(other []byte) bool { return bytes.Equal(other, got) }) {
			t.Errorf("%s is not drawn as itself", name)
		}
		seen = append(seen, got)
	}
}

func TestTextIsShapedAndOrdered(t *testing.T) {
	s, err := openStudio()
	if err != nil {
		t.Fatal(err)
	}
	c := &canvas{artist: artist{studio: s, lang: lang.English}}
	// glyphs sets each part alone, from left to right.
	glyphs := func(parts ...string) (all []int) {
		for _, part := range parts {
			for _, g := range c.typeset(part).glyphs {
				all = append(all, int(g.index))
			}
		}
		return all
	}
	for text, seen := range map[string][]string{
		"שר":         {"ר", "ש"},
		"שר 12":      {"12 ", "ר", "ש"},
		"שר (ד)":     {"(", "ד", ") ", "ר", "ש"},
		"Win: שר דן": {"Win: ", "ן", "ד", " ", "ר", "ש"},
	} {
		if got, want := glyphs(text), glyphs(seen...); !slices.Equal(got, want) {
			t.Errorf("%s is set as %v, want %v", text, got, want)
		}
	}
	if alone := glyphs("م")[0]; slices.Contains(glyphs("ممم"), alone) {
		t.Error("Arabic letters don't join")
	}
}

func TestNamesShortenAtAWordsEnd(t *testing.T) {
	for name, want := range map[string]string{
		"Count Orlok":            "Count Orlok",
		"Count Orlok of Wisborg": "Count Orlok…",
		"Count Orlokovsky":       "Count…",
		"Blood Moon Biker 12":    "Blood…12",
		"Al Maximiliansson":      "Al Maximili…",
		"Winner: Maximilian":     "Winner: Max…",
		"寿限無寿限無五劫の擦り切れ":          "寿限無寿限無五劫の擦り…",
	} {
		if got := shorten(name, func(s string) bool { return utf8.RuneCountInString(s) <= 12 }); got != want {
			t.Errorf("%q is cut to %q, want %q", name, got, want)
		}
	}
}
