// Package typed reads what people type: names, builds, orders, times and
// saved files, with whatever a phone's keyboard or an editor did to them. It
// never guesses. Every error is a refusal that shows a form that works.
package typed

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// The limits that a reader shares with the sheet that takes what it read.
const (
	MaxName      = 32
	MaxNarration = 1000
	MaxScore     = 99
)

const (
	// longestPhrase is the most words in an ability's name, or in a phrase of the vocabulary.
	longestPhrase = 5

	// strayMarks is the punctuation and markdown that means nothing around a word.
	strayMarks = " .,;:!?¡¿'\"`*_|()[]"
)

// pattern compiles a regular expression when it is first wanted. Together they
// take a megabyte to compile, and a bot may never need most of them.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var bullet = pattern(`^(?:[•◦▪▫‣●○■·]\s*|(?:[-*+>–—]|\d{1,2}[.)])(?:\s+|$))+`)

// ascii maps a lookalike to the character that was meant, and what can't be
// seen to -1. Line ends become '\n'.
func ascii(r rune) rune {
	switch {
	case r >= ' ' && r <= '~':
		return r
	case r == '\n', r == '\r', r == '\u2028', r == '\u2029':
		return '\n'
	case unicode.IsSpace(r), r == '\u2800', r == '\U0001d159': // a blank in braille, and in music
		return ' '
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '−', unicode.Is(unicode.Pd, r):
		return '-'
	case strings.ContainsRune("‘’‚‛′´ʼ", r):
		return '\''
	case strings.ContainsRune("“”„‟″«»「」", r):
		return '"'
	case r == '、', r == '،':
		return ','
	case r == '。', r == '…', r == '٫':
		return '.'
	case r == '⁄', r == '∕':
		return '/'
	case unicode.IsDigit(r):
		// Unicode keeps digits in runs of ten that start at zero.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	case r == utf8.RuneError, r == '\u20e3', unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}

// withoutLookalikes maps text by ascii, and leaves it fit to take a name from: it
// keeps what emoji and some scripts are joined by.
func withoutLookalikes(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\u200c' || r == '\u200d' || r == '\ufe0f' {
			return r
		}
		return ascii(r)
	}, text)
}

// plain is text as one line of lower case, without lookalikes.
func plain(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.Map(ascii, text))), " ")
}

// bare is plain text without stray punctuation at its ends. A point or comma
// that may be a decimal mark stays.
func bare(text string) string {
	text = strings.TrimRight(plain(text), strayMarks)
	rest := strings.TrimLeft(text, strayMarks)
	if lead := text[:len(text)-len(rest)]; rest != "" && isDigit(rest[0]) && !strings.HasSuffix(lead, "..") &&
		(strings.HasSuffix(lead, ".") || strings.HasSuffix(lead, ",")) {
		return text[len(lead)-1:]
	}
	return rest
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// among reports whether word is one of the space-separated words.
func among(word, words string) bool {
	for w := range strings.SplitSeq(words, " ") {
		if w == word {
			return true
		}
	}
	return false
}

// None reports whether text turns a setting off.
func None(text string) bool {
	return among(bare(text), "none off no 0 never") || KeywordOf(text) == keywordNone || vocabulary()["answer"][Fold(text)] == "none"
}

func lastWord(text string) string { return text[strings.LastIndex(text, " ")+1:] }

// cutEnding parts text before the longest run of its last words that fits. Both
// parts are empty if none does.
func cutEnding(text string, fits func(string) bool) (before, end string) {
	words := strings.Split(text, " ")
	for i := max(len(words)-longestPhrase, 0); i < len(words); i++ {
		if end := strings.Join(words[i:], " "); fits(end) {
			return strings.Join(words[:i], " "), end
		}
	}
	return "", ""
}
