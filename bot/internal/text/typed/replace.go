package typed

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// ReplaceName replaces a name in a text, wherever it is not part of a longer word.
func ReplaceName(text, name, instead string) string {
	if name == "" || !strings.Contains(text, name) {
		return text
	}
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	var b strings.Builder
	for done := 0; ; {
		at := strings.Index(text[done:], name)
		if at < 0 {
			return b.String() + text[done:]
		}
		start, end := done+at, done+at+len(name)
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[end:])
		if inWord(before) || inWord(after) {
			b.WriteString(text[done:end])
		} else {
			b.WriteString(text[done:start] + instead)
		}
		done = end
	}
}
