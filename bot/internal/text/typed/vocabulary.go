package typed

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/jehu/jehu/bot/internal/text/lang"
)

// glossary gives a folded word or phrase the English that a parser knows.
type glossary map[string]string

// vocabulary has a glossary for each section of the files, of all languages at once.
var vocabulary = sync.OnceValue(mustLoadVocabulary)

// mustLoadVocabulary panics on a broken file, which any test would have found.
func mustLoadVocabulary() map[string]glossary {
	all := map[string]glossary{}
	for _, tag := range lang.Tags() {
		sections, err := lang.Vocabulary(tag)
		if err != nil {
			panic(fmt.Errorf("%s: %w", tag, err))
		}
		for section, meanings := range sections {
			if all[section] == nil {
				all[section] = glossary{}
			}
			for meaning, phrases := range meanings {
				for _, phrase := range phrases {
					if other, taken := all[section][Fold(phrase)]; taken && other != meaning {
						panic(fmt.Errorf("%s: %q means both %q and %q", tag, phrase, other, meaning))
					}
					all[section][Fold(phrase)] = meaning
				}
			}
		}
	}
	return all
}

// Label is what a stat block's label or a spreadsheet's heading stands for.
type Label string

// The labels, as the vocabulary files name them.
const (
	LabelName         Label = "name"
	LabelAbilities    Label = "abilities"
	LabelVehicle      Label = "vehicle"
	LabelSpeed        Label = "speed"
	LabelManeuver     Label = "maneuver"
	LabelNotes        Label = "notes"
	LabelNPC          Label = "npc"
	LabelTrademarks   Label = "trademarks"
	LabelFlaws        Label = "flaws"
	LabelMoxie        Label = "moxie"
	LabelGrit         Label = "grit"
	LabelRating       Label = "rating"
	LabelPool         Label = "pool"
	LabelTotal        Label = "total"
	LabelHitThreshold Label = "hit threshold"
	LabelArmor        Label = "armor"
	// LabelKind heads a column that says PC or NPC.
	LabelKind Label = "kind"
	// LabelOwn is another game's ability, which no Fury has.
	LabelOwn Label = "own"

	// labelSecret marks text that is not for everyone.
	labelSecret Label = "secret"
	labelEdges  Label = "edges"
	labelOther  Label = "other"
)

// LabelOf returns what a label stands for, or "" if it is none that is known.
func LabelOf(text string) Label { return Label(vocabulary()["label"][Fold(text)]) }

// Term returns the stored value for a word of any language, or else the text itself. The
// set, such as "condition", names both a section of the vocabulary and a words.Term's table.
func Term(set, text string) string { return cmp.Or(vocabulary()[set][Fold(text)], text) }

// DiceWord returns what a word or a phrase means in a roll, or "" if it is none that is known.
func DiceWord(text string) string { return vocabulary()["dice"][Fold(text)] }

// MarksSecret reports whether a heading has the label of a secret among its words, as "Notes (GM only)" does.
func MarksSecret(heading string) bool {
	words := nameWords(heading)
	for start := range words {
		for end := start + 1; end <= min(start+longestPhrase, len(words)); end++ {
			if LabelOf(strings.Join(words[start:end], " ")) == labelSecret {
				return true
			}
		}
	}
	return false
}

// YesOrNo reads a spreadsheet's answer. A blank is no.
func YesOrNo(text string) (yes, ok bool) {
	answer := vocabulary()["answer"][Fold(text)]
	return answer == "yes", answer != "" || Fold(text) == ""
}

var (
	letterRun = pattern(`[\pL\pM]+`)
	// phraseStart is the words that text begins with, as many as a phrase can have.
	phraseStart = pattern(fmt.Sprintf(`^[\pL\pM]+(?:[-' ][\pL\pM]+){0,%d}`, longestPhrase-1))
)

// meaning looks a phrase up in a section, and then among the numbers.
func meaning(section, phrase string) (string, bool) {
	key := Fold(phrase)
	if english, ok := vocabulary()[section][key]; ok {
		return english, true
	}
	english, ok := vocabulary()["number"][key]
	return english, ok
}

// translate replaces each phrase that a section of the vocabulary knows by its English, the longest first.
func translate(section, text string) string {
	var out strings.Builder
	for at := letterRun().FindStringIndex(text); at != nil; at = letterRun().FindStringIndex(text) {
		phrase := phraseStart().FindString(text[at[0]:])
		english, end := text[at[0]:at[1]], at[1]
		for _, word := range letterRun().FindAllStringIndex(phrase, -1) {
			if found, ok := meaning(section, phrase[:word[1]]); ok {
				english, end = found, at[0]+word[1]
			}
		}
		out.WriteString(text[:at[0]] + english)
		text = text[end:]
	}
	return plain(out.String() + text)
}
