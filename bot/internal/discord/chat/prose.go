package chat

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// webLink stops before the punctuation and the emphasis that end a sentence.
var webLink = regexp.MustCompile(`https?://[^\s<>|*\x60"\\]*[^\s<>|*\x60"\\.,;:!?)\]_~'’”]`)

// spans are the emphases that narration keeps, the longest mark first.
var spans = []string{"||", "***", "**", "*", "_"}

// Emphasise is Escape for narration. Italics, bold and spoilers stay where they
// are closed, so that none reaches past the text. A link works, shows its whole
// address, and gets no preview.
func Emphasise(text string) string {
	return string(wordsStart) + unlist(emphasise(Clean(text))) + string(wordsEnd)
}

func emphasise(text string) string {
	var b strings.Builder
	for before := ' '; text != ""; {
		written, taken := piece(text, before)
		b.WriteString(written)
		before, _ = utf8.DecodeLastRuneInString(text[:taken])
		text = text[taken:]
	}
	return b.String()
}

// piece writes the link, the span or the characters that text begins with.
func piece(text string, before rune) (written string, taken int) {
	if plain := strings.IndexAny(text, marks+"h"); plain < 0 {
		return text, len(text)
	} else if plain > 0 {
		return text[:plain], plain
	}
	if strings.HasPrefix(text, "http") {
		if at := webLink.FindStringIndex(text); at != nil && at[0] == 0 {
			return "<" + text[:at[1]] + ">", at[1]
		}
	}
	for _, mark := range spans {
		if inner, ok := span(text, mark, before); ok {
			return mark + emphasise(inner) + mark, len(inner) + 2*len(mark)
		}
	}
	r, size := utf8.DecodeRuneInString(text)
	if strings.ContainsRune(marks, r) {
		return `\` + text[:size], size
	}
	return text[:size], size
}

// span returns what stands between a mark that text begins with, and its next.
// It takes only what every reader of markdown would, since a span that Discord
// did not close there could pair with a mark further on.
func span(text, mark string, before rune) (inner string, ok bool) {
	rest, opens := strings.CutPrefix(text, mark)
	if !opens {
		return "", false
	}
	inner, rest, closes := strings.Cut(rest, mark)
	after, _ := utf8.DecodeRuneInString(rest + " ")
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch {
	case !closes || strings.TrimSpace(inner) == "" || before == rune(mark[0]) || after == rune(mark[0]):
		return "", false
	case strings.HasPrefix(inner, mark[:1]) || strings.HasSuffix(inner, `\`) || (mark == "_" && (inWord(before) || inWord(after))):
		return "", false
	}
	return inner, mark == "||" || strings.TrimSpace(inner) == inner
}
