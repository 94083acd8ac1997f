package typed

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	groups := [][]string{
		{"Hand-to-Hand", "hand to hand", "HAND‑TO‑HAND", "ｈａｎｄ\u00a0ｔｏ\u3000ｈａｎｄ", "hand_to_hand."},
		{"O'Conner", "O’Conner", "oconner", "Oʼconner"},
		{"Zoë", "Zoe\u0308", "ZOE", "Zo\u200be", "Zoe ❤️"},
		{"Søren Straße", "soren strasse"}, {"İpek", "ıpek", "Ipek"}, {"Οδός", "ΟΔΟΣ"},
		{"Biker 2", "biker２", "Biker #2"}, {"Biker 3"}, {"かき"}, {"がき"},
		{"🏎️", "🏎"}, {"🚓"}, {"???", "? ? ?"}, {"---"}, {"", " \u00a0", "\u3164", "\uffa0\u115f\u1160", "\u2800", "\u034f", "\u17b5", "\u0301 \u0e31", "\u200d"},
	}
	seen := map[string]bool{}
	for _, group := range groups {
		key := Fold(group[0])
		if seen[key] {
			t.Errorf("%q folds like another name, to %q", group[0], key)
		}
		seen[key] = true
		for _, name := range group {
			if got := Fold(name); got != key {
				t.Errorf("%q folds to %q, and %q to %q", name, got, group[0], key)
			}
		}
	}
}

var racers = []string{"Dom", "Dominic", "Letty", "LETTY", "Biker 1", "Biker 12", "Zoë", "🚓", "Tom “Sparks” O'Reilly", "Abe van Helsing", "Mina Van-Dyke"}

var matching = reading[int]{
	parse: func(text string) (int, error) { return Match("racer", text, racers) },
	reads: map[string]int{"dom": 0, " Domi ": 1, "LETTY": 3, "biker1": 4, "“zoe”": 6, "z": 6, "🚓": 7, "sparks": 8, "O’Reilly": 8, "van helsing": 9, "Dyke": 10, "12": 5},
	refuses: map[string]because{
		"letty": ambiguous("Letty, LETTY"), "bik": ambiguous("Biker 1, Biker 12"),
		"van": ambiguous("Abe van Helsing, Mina Van-Dyke"), "park": unknown("“park”"),
		"Han": unknown("no racer called “Han”. Choose from: Dom, Dominic"), "": unknown("Say which racer"), "**x**": unknown(`\*\*x`),
	},
	within: func(i int) bool { return i >= 0 && i < len(racers) },
	write:  func(i int) string { return racers[i] },
}

func TestMatch(t *testing.T) { matching.test(t) }
func FuzzMatch(f *testing.F) { matching.fuzz(f) }

func TestNothingMatchesNoNames(t *testing.T) {
	if _, err := Match("tag", "", nil); err == nil {
		t.Error("matched")
	}
}

func TestSuggest(t *testing.T) {
	names := []string{"Random", "Dominic", "Letty", "Dom", "Big Domino"}
	for text, want := range map[string][]int{"DÖM": {3, 1, 4, 0}, "": {0, 1, 2, 3, 4}, "tt": {2}, "x": nil} {
		if got := Suggest(text, names); !slices.Equal(got, want) {
			t.Errorf("%q suggests %v, want %v", text, got, want)
		}
	}
	if got := Suggest("d", slices.Repeat(names, 20)); len(got) != 25 {
		t.Errorf("%d suggestions", len(got))
	}
}

var lists = reading[[]string]{
	parse: func(text string) ([]string, error) { return append([]string{}, List(text)...), nil },
	reads: map[string][]string{
		"Quick draw, Two-fisted;; Knows  a guy,": {"Quick draw", "Two-fisted", "Knows a guy"},
		"- one\r\n• two\n\n* three\n4. four\n-":  {"one", "two", "three", "four"},
		".38 Special，-1 luck、It’s “fine”":        {".38 Special", "-1 luck", "It’s “fine”"},
		"Hunted (cops, mob [old; new]), Vain":    {"Hunted (cops, mob [old; new])", "Vain"},
		"Sad :(, Vain\nGlad :), Proud":           {"Sad :(", "Vain", "Glad :)", "Proud"},
		" \u200b, ":                              {},
	},
	within: func(items []string) bool { return !slices.Contains(items, "") },
	write:  func(items []string) string { return strings.Join(items, "\n") },
}

func TestList(t *testing.T) { lists.test(t) }
func FuzzList(f *testing.F) { lists.fuzz(f) }

var numbers = reading[int]{
	parse: Number,
	reads: map[string]int{"3": 3, " +12 ": 12, "−4": -4, "- 4": -4, "１０": 10, "٣": 3, "3️⃣": 3, "Twenty-one": 21, "7.": 7, "“5”": 5, "007": 7},
	refuses: map[string]because{
		"": unreadable("missing"), "2.5": unreadable("whole"), ".5": unreadable("whole"), "1,000": unreadable("whole"), "3 4": unreadable("whole"),
		"3½": unreadable("whole"), "lots": unreadable("lots"), "99999999999999999999999": limit("too large"),
	},
	within: func(n int) bool { return n > -huge && n < huge },
	write:  strconv.Itoa,
}

func TestNumber(t *testing.T) { numbers.test(t) }
func FuzzNumber(f *testing.F) { numbers.fuzz(f) }

func TestNone(t *testing.T) {
	for text, want := range map[string]bool{"None": true, " off. ": true, "NO": true, "０": true, "never": true, "": false, "noon": false, "0.5": false} {
		if None(text) != want {
			t.Errorf("None(%q) is %t", text, !want)
		}
	}
}

func FuzzFold(f *testing.F) {
	for _, name := range racers {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if key := Fold(name); (key != "") != strings.ContainsFunc(name, visible) || Fold(" "+name+" ") != key {
			t.Errorf("%q folds to %q", name, key)
		}
	})
}

func BenchmarkFold(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		Fold("Blood Moon Biker 12")
	}
}
