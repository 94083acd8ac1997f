package sheet

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Name cleans a typed name, and refuses one that is blank or too long.
func Name(what words.Key, text string) (string, error) { return nameWithin(what, text, MaxName) }

func nameWithin(what words.Key, text string, limit int) (string, error) {
	name, err := within(what, text, limit)
	if err == nil && typed.Fold(name) == "" {
		err = refusal.Unreadable.Say("prose.blank", what)
	}
	return name, err
}

// Text cleans a short typed text, such as a reason or a hazard, and refuses it if it is too long.
func Text(what words.Key, text string) (string, error) { return within(what, text, MaxText) }

// Narration is Text for what someone tells of the story, which keeps its paragraphs. A
// server's emoji counts as its name, for as long as their codes don't double the limit.
func Narration(text string, limit int) (string, error) {
	text = chat.CleanProse(text)
	if _, err := checkLength("what.narration", chat.NameEmoji(text), limit); err != nil {
		return "", err
	}
	if utf8.RuneCountInString(text) > 2*limit {
		return "", refusal.Limit.Say("post.too_many_emoji")
	}
	return text, nil
}

// Notes is Text for a character's notes.
func Notes(text string) (string, error) { return within("what.note", text, MaxNotes) }

func within(what words.Key, text string, limit int) (string, error) {
	return checkLength(what, chat.Clean(text), limit)
}

func checkLength(what words.Key, text string, limit int) (string, error) {
	if n := utf8.RuneCountInString(text); n > limit {
		return "", refusal.Limit.Say("prose.too_long", what, limit, n)
	}
	return text, nil
}

// Shorten cuts text to limit characters, or to nothing if none of those can be
// seen. So what it leaves of clean text is either empty or fit to be a name.
func Shorten(text string, limit int) string {
	runes := []rune(text)
	text = strings.TrimSpace(string(runes[:min(len(runes), limit)]))
	if typed.Fold(text) == "" {
		return ""
	}
	return text
}

// Index finds a name in a list, whatever its case, accents or spacing, or is −1.
func Index(names []string, name string) int {
	key := typed.Fold(name)
	return slices.IndexFunc(names, func(n string) bool { return typed.Fold(n) == key })
}
