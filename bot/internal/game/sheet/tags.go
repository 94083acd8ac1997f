package sheet

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Tags describes one of the lists of short, distinct names that Hard City runs on.
type Tags struct {
	// Noun names one of them, Nouns several, and Each begins a sentence.
	Noun, Nouns, Each words.Key
	Limit             int
}

// The lists on a sheet.
var (
	Edges      = Tags{Noun: "noun.edge", Nouns: "noun.edges", Each: "what.edge", Limit: MaxEdges}
	Flaws      = Tags{Noun: "noun.flaw", Nouns: "noun.flaws", Each: "what.flaw", Limit: MaxFlaws}
	Conditions = Tags{Noun: "noun.condition", Nouns: "noun.conditions", Each: "what.condition", Limit: MaxConditions}
)

// ThreatTags describes a threat's list of what makes it dangerous.
var ThreatTags = Tags{Noun: "noun.tag", Nouns: "noun.tags", Each: "what.tag", Limit: MaxEdges}

// TagName is Name for one of several that were typed together, so its refusal
// says which is too long.
func TagName(what words.Key, text string) (string, error) {
	name, err := nameWithin(what, text, MaxTag)
	if e := refusal.As(err); e != nil && e.Code == refusal.Limit {
		err = refusal.At(words.Say("line.quoted", chat.Cut(text, MaxName)), err)
	}
	return name, err
}

// Add puts a typed name on a list, and returns it as kept.
func (t Tags) Add(list *[]string, text string) (string, error) {
	name, err := TagName(t.Each, text)
	if err != nil {
		return "", err
	}
	if at := Index(*list, name); at >= 0 {
		return "", refusal.Illegal.Say("tags.already", t.Noun, (*list)[at])
	}
	if len(*list) >= t.Limit {
		return "", refusal.Limit.Say("tags.full", t.Limit, t.Nouns, name)
	}
	*list = append(*list, name)
	return name, nil
}

// Remove takes a typed name off a list, and returns it as it was kept.
func (t Tags) Remove(list *[]string, text string) (string, error) {
	at, err := typed.Match(t.Noun, text, *list)
	if err != nil {
		return "", err
	}
	name := (*list)[at]
	*list = slices.Delete(*list, at, at+1)
	return name, nil
}

// AddAll puts several names on a list.
func (t Tags) AddAll(list *[]string, names []string) error {
	for _, name := range names {
		if _, err := t.Add(list, name); err != nil {
			return err
		}
	}
	return nil
}
