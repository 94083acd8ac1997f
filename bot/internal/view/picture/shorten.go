package picture

import (
	"strings"
	"unicode"
)

// shorten cuts text until it fits, at a word's end unless that would waste
// most of the room. A number at the end stays, since "Biker 1" and "Biker 2"
// differ only there.
func shorten(text string, fits func(string) bool) string {
	if fits(text) {
		return text
	}
	digits := len(text) - len(strings.TrimRight(text, "0123456789"))
	at := len(text) - min(digits, 3)
	runes, ending := []rune(text[:at]), "…"+text[at:]
	if len(runes) < 2 {
		return text
	}
	cut := func(keep int) string { return strings.TrimRight(string(runes[:keep]), " ,-") + ending }
	most := len(runes) - 1
	for most > 1 && (unicode.IsMark(runes[most]) || !fits(cut(most))) {
		most--
	}
	for keep := most; 3*keep >= most; keep-- {
		// A label such as "Winner:" says nothing alone.
		if strings.ContainsRune(" -・", runes[keep]) && runes[keep-1] != ':' {
			return cut(keep)
		}
	}
	return cut(most)
}
