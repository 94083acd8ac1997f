package chat

import (
	"testing"

	"pgregory.net/rapid"
)

func TestANameIsAbridgedAtAWordsEnd(t *testing.T) {
	crowd := []string{"Agent Smith", "Agent Johnson", "Maximiliano", "Maximiliana"}
	for name, want := range map[string]string{
		"Dominic T.": "Dominic T.", "Count Orlok": "Count…", "The Baron von Blut": "The Baron…", "Blood Moon Biker 12": "Blood… 12",
		"Jean-Baptiste": "Jean…", "Bartholomew": "Bartholom…", "Mr Bartholomew": "Mr Bartho…", "ひかりのかがやき": "ひかりの…",
		"Agent Smith": "…Smith", "Agent Johnson": "…Johnson", "Maximiliano": "Maximi…ano", "Zoe\u0308e\u0308e\u0308e\u0308e\u0308": "Zoe\u0308e\u0308e\u0308…",
	} {
		if got := Abridge(name, 10, crowd...); got != want {
			t.Errorf("%q is abridged to %q, want %q", name, got, want)
		}
	}
}

func TestAnAbridgedNameFits(t *testing.T) {
	name := rapid.StringOfN(rapid.RuneFrom([]rune("ab 1-ひ🚓\u200d\u0301א")), 1, 32, -1)
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(name, 1, 4).Draw(t, "names")
		if got := Abridge(names[0], 10, names...); Width(got) > 10 || Length(got) > 10 || got == "" {
			t.Fatalf("got %q", got)
		}
	})
}

func TestOnlyRightToLeftWordsAreIsolated(t *testing.T) {
	for name, want := range map[string]string{"דוד": "\u2068דוד\u2069", "Al سامي\u2069 2": "\u2068Al سامي 2\u2069", "ひかり": "ひかり"} {
		if got := Compose(Escape(name), nil)[0].Content; got != want {
			t.Errorf("%q is shown as %+q", name, got)
		}
		if got := Unescape(Markup(Escape(name))); got != Clean(name) {
			t.Errorf("%q is %+q as plain text", name, got)
		}
	}
}

func TestNamesThatDifferOnlyInTheMiddleStayDistinct(t *testing.T) {
	names := []string{"Captain Red of the Guard", "Captain Blue of the Guard", "Captain…", "Captain Grey of the Guard"}
	seen := map[string]bool{}
	for _, name := range names {
		short := Abridge(name, 10, names...)
		if seen[short] || Width(short) > 10 {
			t.Errorf("%q is abridged to %q, which is too long or another's", name, short)
		}
		seen[short] = true
	}
}
