package chat

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// typing draws what people type, heavy with all that means something to Discord.
func typing(most int) *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{
		"*", "**", "_", "~~", "||", "`", "```", `\`, "# ", "-# ", "> ", "- ", "1. ", "[a](b)", "<@1>", "@everyone", "<t:1>",
		" ", "\n", "🏎️", "👩‍🔧", "\u202e", "\uFDD0", "\uFDD1", "\xff", "word",
	}))
	return rapid.Map(rapid.SliceOfN(piece, 0, most), func(pieces []string) string { return strings.Join(pieces, "") })
}

var (
	escapePair = regexp.MustCompile(`\\[[:punct:]]`)
	liveMarkup = regexp.MustCompile("[\\\\*_~|`<>#@\\[\\]\n]|^[-+]|^\\d+\\.")
)

func TestEscapedWordsReadAsTypedAndMeanNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typed := typing(20).Draw(t, "typed")
		if live := liveMarkup.FindString(escapePair.ReplaceAllString(Finish(Escape(typed)), "x")); live != "" {
			t.Fatalf("%q is live in %q", live, Escape(typed))
		}
		if got := Unescape(Markup("**" + Escape(typed) + "**")); got != Clean(typed) {
			t.Fatalf("it reads %q, not %q", got, Clean(typed))
		}
		if strings.Contains(string(Verbatim(typed)), "`") {
			t.Fatalf("%q can close a code block", Verbatim(typed))
		}
	})
}

func TestCleanKeepsOneVisibleLine(t *testing.T) {
	for typed, want := range map[string]string{
		" Dom\r\n\tToretto\u00a0": "Dom Toretto", "\ufeffa\u202eb\u200bc\x00\xff": "abc", "👩‍🔧": "👩‍🔧", "a\uFDD1b": "ab",
	} {
		if got := Clean(typed); got != want {
			t.Errorf("Clean(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestCutFitsAndKeepsTheStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, limit := Clean(typing(20).Draw(t, "text")), rapid.IntRange(1, 30).Draw(t, "limit")
		got := Cut(text, limit)
		if Length(got) > limit || !utf8.ValidString(got) || !strings.HasPrefix(text, strings.TrimSuffix(got, "…")) || (Length(text) <= limit && got != text) {
			t.Fatalf("Cut(%q, %d) = %q", text, limit, got)
		}
	})
}

func TestComposeLosesNothingAndFits(t *testing.T) {
	rows := []Row{{Buttons: []Button{{ID: "1", Label: "Order"}}}}
	rapid.Check(t, func(t *rapid.T) {
		text := Markup("Start")
		for range rapid.IntRange(0, 12).Draw(t, "parts") {
			words := strings.Repeat(typing(8).Draw(t, "words"), rapid.SampledFrom([]int{1, 30, 400}).Draw(t, "times"))
			text += rapid.SampledFrom([]Markup{" ", "\n", "\n\n"}).Draw(t, "break") + Mention("7") + Markup(" "+Escape(words)+".")
		}
		messages := Compose(string(text), rows, "7", "8")
		var whole strings.Builder
		for i, m := range messages {
			whole.WriteString(m.Content)
			bare := escapePair.ReplaceAllString(m.Content, "")
			switch {
			case strings.TrimSpace(m.Content) == "", Length(m.Content) > MaxContent, Length(m.Plain) > MaxContent:
				t.Fatalf("message %d has length %d, and %d when plain", i, Length(m.Content), Length(m.Plain))
			case strings.ContainsAny(m.Content+m.Plain, "\uFDD0\uFDD1"), strings.ContainsAny(bare, `\*`):
				t.Fatalf("message %d has a bracket or half an escape: %q", i, m.Content)
			case (len(m.Rows) > 0) != (i == len(messages)-1):
				t.Fatalf("message %d of %d has %d rows", i, len(messages), len(m.Rows))
			case strings.Contains(bare, "<@7>") != slices.Equal(m.Pings, []UserID{"7"}), slices.Contains(m.Pings, "8"):
				t.Fatalf("message %d pings %v", i, m.Pings)
			}
		}
		if squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }; squeeze(whole.String()) != squeeze(Finish(isolated(string(text)))) {
			t.Fatal("the messages don't add up to the text")
		}
	})
}

func TestComposeBreaksBetweenParagraphsFirst(t *testing.T) {
	paragraph := strings.Repeat("a line\n", 170) + "end"
	if got := Compose(paragraph+"\n\n"+paragraph, nil); len(got) != 2 || got[0].Content != paragraph || got[1].Content != paragraph {
		t.Errorf("two paragraphs became %+v", got)
	}
}

func TestALongListBreaksBetweenNamesAndMentions(t *testing.T) {
	for _, item := range []Markup{Markup("**" + Escape("Dom the elder") + "** (x)"), Mention("123456789012345678")} {
		for _, m := range Compose(strings.Repeat(string(item)+", ", 300), nil) {
			if strings.Count(m.Content, "**")%2 != 0 || strings.Count(m.Content, "<") != strings.Count(m.Content, ">") {
				t.Errorf("a message is cut inside an item: …%s", m.Content[len(m.Content)-30:])
			}
		}
	}
}

func TestPlainHoldsNoUsersWords(t *testing.T) {
	if m := Compose("**"+Escape("Dom")+"** says "+Escape("something rude"), nil)[0]; m.Plain != "**D…** says s…" {
		t.Errorf("Plain = %q", m.Plain)
	}
	for _, m := range Compose(Escape(strings.Repeat("rude ", 900)), nil) {
		if m.Plain == "" || strings.Contains(m.Plain, "rude") {
			t.Errorf("words that were split have Plain = %q", m.Plain)
		}
	}
}
