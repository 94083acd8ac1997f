package typed

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/text/words"
)

// MatchWords is Match for text that may well mean none of the names. The start of a
// word is not enough: "fire" finds "on fire", and "gun" doesn't find "gunfire".
func MatchWords(what words.Key, text string, names []string) (int, error) {
	key := Fold(text)
	found := slices.DeleteFunc(candidates(text, names), func(at int) bool { return Fold(names[at]) != key && !hasWords(names[at], key) })
	return choose(what, text, names, found)
}
