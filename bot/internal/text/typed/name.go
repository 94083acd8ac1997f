package typed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// unstroke takes the accent off letters that Unicode doesn't decompose.
var unstroke = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th")

// Fold gives names that people would call the same the same key. Case,
// accents, spacing and punctuation don't count. A name with no letter or digit
// keeps its symbols, so only one that can't be seen folds to "".
func Fold(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		if !strings.ContainsFunc(name, visible) {
			return ""
		}
		name = unstroke.Replace(cases.Fold().String(norm.NFKD.String(strings.Map(ascii, name))))
	}
	key := strings.Map(func(r rune) rune {
		// Marks outside this block are vowels or voicing, and tell words apart.
		accent := r >= '\u0300' && r <= '\u036f'
		r = ascii(r)
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && !accent && unicode.IsMark(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	if key == "" {
		return strings.ReplaceAll(plain(name), " ", "")
	}
	return key
}

// visible reports whether r shows by itself, as an accent without its letter may not.
func visible(r rune) bool { return ascii(r) > ' ' && !unicode.IsMark(r) }

// Match finds the name that text means: the one typed exactly, or else the
// only one that folds the same, or else the only one that begins so or has those
// whole words. What is a singular noun, such as "racer", for the refusal.
func Match(what words.Key, text string, names []string) (int, error) {
	return choose(what, "", text, names, candidates(text, names))
}

// MatchTerm is Match among the stored values of a set, which are read and listed in any language.
func MatchTerm(what words.Key, set, text string, values []string) (int, error) {
	return choose(what, set, text, values, candidates(Term(set, text), values))
}

// MatchWords is Match for text that may well mean none of the names. The start of a
// word is not enough: "fire" finds "on fire", and "gun" doesn't find "gunfire".
func MatchWords(what words.Key, text string, names []string) (int, error) {
	at, err := Match(what, text, names)
	if err == nil && Fold(names[at]) != Fold(text) && !hasWords(names[at], Fold(text)) {
		return choose(what, "", text, names, nil)
	}
	return at, err
}

// choose returns the only one of the names that was found, or refuses. Set is that
// of a words.Term, or empty for names that people gave.
func choose(what words.Key, set, text string, names []string, found []int) (int, error) {
	list := refusal.List
	if set != "" {
		list = func(values []string) words.Phrase { return words.Commas(words.Terms(set, values)...) }
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return 0, refusal.Ambiguous.Say("match.ambiguous", text, what, list(pick(names, found)))
	case len(names) == 0:
		return 0, refusal.Unknown.Say("match.none_at_all", what, text)
	case Fold(text) == "":
		return 0, refusal.Unknown.Say("match.blank", what, list(names))
	}
	return 0, refusal.Unknown.Say("match.unknown", what, text, list(names))
}

// candidates returns the names that fit text in the strictest way that any does.
func candidates(text string, names []string) []int {
	text = strings.TrimSpace(text)
	if exact := where(names, func(name string) bool { return name == text }); exact != nil {
		return exact
	}
	key, keys := Fold(text), foldAll(names)
	if same := where(keys, func(k string) bool { return k == key }); same != nil || key == "" {
		return same
	}
	return where(names, func(name string) bool { return strings.HasPrefix(Fold(name), key) || hasWords(name, key) })
}

// nameWords returns the words of a name, folded. An apostrophe doesn't part them.
func nameWords(name string) []string {
	return foldAll(strings.FieldsFunc(strings.Map(ascii, name), func(r rune) bool { return r == ' ' || r != '\'' && unicode.IsPunct(r) }))
}

// hasWords reports whether key is one of a name's words, or several in a row.
func hasWords(name, key string) bool {
	words := nameWords(name)
	for i := range words {
		run := ""
		for _, word := range words[i:] {
			run += word
			if run == key {
				return true
			}
		}
	}
	return false
}

// Names reports whether some text has a name in it, as whole words. Case, accents
// and punctuation don't count.
func Names(text, name string) bool {
	key := Fold(name)
	return key != "" && (Fold(text) == key || hasWords(text, key))
}

// Resembles reports whether text would remind a reader of a name: all the words of one
// are in the other, in any order, and give or take a slip of the fingers.
func Resembles(text, name string) bool {
	typedWords, ownWords := nameWords(text), nameWords(name)
	return allAmong(typedWords, ownWords) || allAmong(ownWords, typedWords)
}

func allAmong(wanted, among []string) bool {
	const lettersPerSlip = 4
	for _, word := range wanted {
		near := func(other string) bool {
			return levenshtein.ComputeDistance(word, other) <= utf8.RuneCountInString(word)/lettersPerSlip
		}
		if !slices.ContainsFunc(among, near) {
			return false
		}
	}
	return len(wanted) > 0
}

// beginning tests whether a key begins with start, which must not be empty.
func beginning(start string) func(key string) bool {
	return func(key string) bool { return start != "" && strings.HasPrefix(key, start) }
}

// Suggest picks names for autocomplete: those that begin with text, then those
// with a word that does, then those that contain it, each in the order given. One typed in full comes first.
func Suggest(text string, names []string) []int {
	key, keys := Fold(text), foldAll(names)
	found := where(keys, func(k string) bool { return k == key })
	found = append(found, where(keys, func(k string) bool { return k != key && strings.HasPrefix(k, key) })...)
	var within []int
	for _, i := range where(keys, func(k string) bool { return strings.Index(k, key) > 0 }) {
		if slices.ContainsFunc(nameWords(names[i]), beginning(key)) {
			found = append(found, i)
		} else {
			within = append(within, i)
		}
	}
	found = append(found, within...)
	return found[:min(len(found), chat.MaxChoices)]
}

func foldAll(names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = Fold(name)
	}
	return keys
}

func where(names []string, fits func(string) bool) (found []int) {
	for i, name := range names {
		if fits(name) {
			found = append(found, i)
		}
	}
	return found
}

func pick(names []string, indexes []int) (picked []string) {
	for _, i := range indexes {
		picked = append(picked, names[i])
	}
	return picked
}
