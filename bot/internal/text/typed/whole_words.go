package typed

import (
	"github.com/jehu/jehu/bot/internal/text/words"
)

// MatchWords is Match for text that may well mean none of the names. The start of a
// word is not enough: "fire" finds "on fire", and "gun" doesn't find "gunfire".
func MatchWords(what words.Key, text string, names []string) (int, error) {
	at, err := Match(what, text, names)
	if err == nil && Fold(names[at]) != Fold(text) && !hasWords(names[at], Fold(text)) {
		return choose(what, "", text, names, nil)
	}
	return at, err
}
