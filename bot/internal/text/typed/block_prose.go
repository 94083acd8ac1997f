package typed

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/fury"
)

// This file tells a stat block's ratings from its prose, and finds the ratings that could not be read.

// wordKind is what the vocabulary's "prose" section says of a word. Any kind shows that a phrase is prose.
type wordKind string

// linkWord is the one kind that may stand inside a name, as in "Sleight of Hand".
const linkWord wordKind = "link"

func kindOf(word string) wordKind { return wordKind(vocabulary()["prose"][Fold(word)]) }

func isCapitalised(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

// couldNameAbility reports whether words have the shape of an ability's name, and not of a sentence's start.
func couldNameAbility(name string) bool {
	const mostWords = 3
	words := strings.Fields(name)
	count := 0
	for i, word := range words {
		inner := i > 0 && i < len(words)-1
		switch kind := kindOf(word); {
		case kind == linkWord && inner:
		case kind != "" && (i == 0 || len(word) > 1 || !isCapitalised(word)): // "Power A" is a name
			return false
		default:
			count++
		}
	}
	return count <= mostWords
}

// continuesSentence reports whether what follows a number makes prose of it, as in "Carries 2 knives".
func continuesSentence(after string) bool {
	word := leadingWords().FindString(after)
	rest := strings.TrimPrefix(after, andFirst().FindString(after))
	return word != "" && !isCapitalised(word) && !rated().MatchString(rest)
}

// unreadRating reports whether an item names an ability and gives it something short that is no rating.
func unreadRating(item string) (ability fury.Ability, value string, ok bool) {
	ability, value, ok = leadingAbility(item)
	isName := isCapitalised(value) && value != strings.ToUpper(value) && !strings.ContainsAny(item, ":=") // such as "Driving Instructor"
	isMotive := strings.HasPrefix(plain(item), "drive:") && !strings.ContainsAny(value, "0123456789")     // GUMSHOE's word for one
	return ability, value, ok && !isName && !isMotive && (len(strings.Fields(value)) <= 3 || strings.ContainsAny(item, ":="))
}

// nameAndNumber finds words that a number follows, anywhere in a sentence.
var nameAndNumber = pattern(`(\pL[\pL\pM' -]*?)[ :=(]+\d+`)

// checkNothingMissed refuses a block that speaks of a rating which every sheet has, but gave none that
// could be read. The free rating would otherwise stand in for it in silence.
func (r *blockReader) checkNothingMissed() error {
	missed := r.unread
	for _, note := range r.notes {
		for _, m := range nameAndNumber().FindAllStringSubmatch(note, -1) {
			words := strings.Fields(m[1])
			if len(words) > 1 && (kindOf(words[len(words)-1]) != "" || LabelOf(words[len(words)-1]) == LabelRating) {
				words = words[:len(words)-1] // "Driving of 5"
			}
			_, name := cutEnding(strings.Join(words, " "), isAbility)
			if ability, ok := AbilityCalled(name); ok && isCapitalised(name) {
				missed = append(missed, unread{ability, m[0]})
			}
		}
	}
	for _, u := range missed {
		if _, scored := r.Scores[u.ability]; !scored && u.ability.Free() > 0 {
			return refusal.Unreadable.Say("block.unread_rating", u.ability, u.words, u.ability)
		}
	}
	return nil
}

// unread is words that speak of an ability, and were not taken as its rating.
type unread struct {
	ability fury.Ability
	words   string
}
