package chat

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNarrationKeepsWhatIsClosedAndNothingElse(t *testing.T) {
	for typed, want := range map[string]string{
		"a *b* **c** ***d*** _e_ ||f||":         "a *b* **c** ***d*** _e_ ||f||",
		"||the *real* killer||":                 "||the *real* killer||",
		"||open **and *ended":                   `\|\|open \*\*and \*ended`,
		"2 * 3 * 4 and snake_case_name":         `2 \* 3 \* 4 and snake\_case\_name`,
		"*a ||b* c||":                           `*a \|\|b* c\|\|`,
		"see https://a.example/b_c_d#e.":        "see <https://a.example/b_c_d#e>.",
		"[safe](https://a.example)":             `\[safe\](<https://a.example>)`,
		"# @everyone <@1> `x` ~~y~~\n> z\\":     "\\# \\@everyone \\<\\@1\\> \\`x\\` \\~\\~y\\~\\~\n> \\> z\\\\",
		"one\r\n\r\n\r\n  two\n- three\n":       "one\n> \n> two\n> \\- three",
		"||a\n\n*b*||":                          "||a||\n> \n> ||*b*||",
		"<a:spin_1:812345678901234567> <:no:1>": `<a:spin_1:812345678901234567> \<:no:1\>`,
	} {
		if got := Finish(Quote(typed)); got != QuoteMark+want {
			t.Errorf("%q comes out as %q, want %q", typed, got, QuoteMark+want)
		}
	}
}

func TestEmojiGoByTheirNamesWhereTheyCannotShow(t *testing.T) {
	const code = "<:skid:812345678901234567>"
	if got := Finish(Escape("Rex " + code)); got != "Rex :skid:" {
		t.Errorf("a name reads %q", got)
	}
	typed := ":skid: :other: https://a.example/:skid: " + code
	if got, want := CodeEmoji(typed, map[string]string{"skid": code}), code+typed[len(":skid:"):]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

var spoiler = regexp.MustCompile(`\|\|.*?\|\|`)

func TestLongNarrationStaysQuotedAndHiddenInEveryMessage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		filler := func(label string) string {
			piece := rapid.SampledFrom([]string{"word ", "x", "<", "*it* ", "line\n", "end\n\n", "語", "🏎️", "<:skid:812345678901234567>", "https://a.example/b "}).Draw(t, label)
			return strings.Repeat(piece, rapid.IntRange(0, 1500).Draw(t, label+" times"))
		}
		text := Quote(filler("before") + " ||¤" + filler("within") + "¤|| " + filler("after"))
		for limit, messages := range map[int][]Message{MaxContent: Compose(text, nil), MaxWideContent: ComposeWide(text)} {
			hidden := 0
			for _, m := range messages {
				if Length(m.Content) > limit || len(m.Content) > maxWideBytes {
					t.Fatalf("a message has length %d, in %d bytes", Length(m.Content), len(m.Content))
				}
				for line := range strings.Lines(m.Content) {
					bare := escapePair.ReplaceAllString(line, "")
					if !strings.HasPrefix(line, QuoteMark) || strings.Count(bare, "<") != strings.Count(bare[1:], ">") || strings.Count(bare, "*")%2 != 0 {
						t.Fatalf("a line is not quoted, or is cut inside something: %q", line)
					}
					if open := spoiler.ReplaceAllString(bare, ""); strings.ContainsAny(open, "¤|") {
						t.Fatalf("a spoiler shows in %q", line)
					}
				}
				hidden += strings.Count(m.Content, "¤")
			}
			if hidden != 2 {
				t.Fatalf("%d of the spoiler's two ends are there", hidden)
			}
		}
	})
}

func TestUnmark(t *testing.T) {
	for text, want := range map[string]string{
		"**Bold** and *thin*\n\n_lines_":    "Bold and thin lines",
		"it was **||the\nbutler||**":        "it was ▒▒▒",
		"2 * 3, a_b_c and ||no end":         "2 * 3, a_b_c and ||no end",
		"https://example.org/_a_/b is kept": "https://example.org/_a_/b is kept",
	} {
		if got := Unmark(text); got != want {
			t.Errorf("Unmark(%q) = %q, want %q", text, got, want)
		}
	}
}

// BenchmarkLongNarration should take about the same time for each byte, at any size.
func BenchmarkLongNarration(b *testing.B) {
	for _, piece := range []string{"word ", "*", "<", "http", "*a ", "||", "_a", "a\n"} {
		for name, size := range map[string]int{"10kB": 10_000, "1MB": 1_000_000} {
			text := strings.Repeat(piece, size/len(piece))
			b.Run(piece+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Compose(Quote(text), nil)
				}
			})
		}
	}
}
