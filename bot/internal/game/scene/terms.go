package scene

import (
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/formula"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// maxCallersDanger is the most Danger dice that a caller who is not a GM may set.
const maxCallersDanger = 2

// maxTestDifficulty is the highest that a GM may set.
const maxTestDifficulty = sheet.MaxScore

func standardTerms(kind journal.SaveKind) journal.Terms {
	switch kind {
	case journal.ByTest:
		return journal.Terms{Kind: kind, Difficulty: fury.StandardDifficulty}
	case journal.ByCheck:
		return journal.Terms{Kind: kind, Danger: 1}
	}
	return journal.Terms{Kind: kind}
}

// saveWords are the folded names of the kinds of save. Two letters or more of one's beginning will do.
var saveWords = []struct {
	word string
	kind journal.SaveKind
}{
	{"drivingtest", journal.ByTest}, {"test", journal.ByTest}, {"athletics", journal.ByTest},
	{"check", journal.ByCheck}, {"hardcitycheck", journal.ByCheck},
	{"gmsword", journal.ByWord}, {"thegmsword", journal.ByWord},
}

// readTerms reads a kind of save: driving, check, gm, or dice such as "2d6+1 vs 8".
func readTerms(text string) (journal.Terms, error) {
	if strings.ContainsFunc(text, unicode.IsDigit) {
		return readDice(text)
	}
	word := typed.Fold(text)
	for _, known := range saveWords {
		if len(word) > 1 && strings.HasPrefix(known.word, word) {
			return standardTerms(known.kind), nil
		}
	}
	return journal.Terms{}, refusal.Unreadable.Say("terms.unreadable", text)
}

// readDice reads the dice of a save, which need a target.
func readDice(text string) (journal.Terms, error) {
	f, err := formula.ReadSave(text)
	if err != nil {
		return journal.Terms{}, err
	}
	return journal.Terms{Kind: journal.ByDice, Formula: f.String()}, nil
}

// Demand is what a caller asks of a save, as typed. Its zero value is the
// scene's usual kind.
type Demand struct {
	Save               string
	Difficulty, Danger *int
}

// TermsFor turns a demand into a save's terms. Anyone but a GM is held to the usual kind, the
// standard test, or a check against 1 or 2 Danger dice.
func (s *Scene) TermsFor(d Demand, gm bool) (terms journal.Terms, err error) {
	terms = s.Terms
	switch {
	case d.Save != "":
		terms, err = readTerms(d.Save)
	case d.Danger != nil:
		terms = standardTerms(journal.ByCheck)
	case d.Difficulty != nil:
		terms = standardTerms(journal.ByTest)
	}
	setIfGiven(&terms.Difficulty, d.Difficulty)
	setIfGiven(&terms.Danger, d.Danger)
	switch {
	case err != nil:
		return terms, err
	case d.Difficulty != nil && terms.Kind != journal.ByTest:
		return terms, refusal.Illegal.Say("terms.difficulty_option")
	case d.Danger != nil && terms.Kind != journal.ByCheck:
		return terms, refusal.Illegal.Say("terms.danger_option")
	case gm || terms == s.Terms || terms == standardTerms(journal.ByTest):
	case terms.Kind == journal.ByDice && terms.DiceWords() == s.Terms.DiceWords():
	case terms.Kind != journal.ByCheck || terms.Danger < 1 || terms.Danger > maxCallersDanger:
		return terms, refusal.Forbidden.Say("terms.gm_only")
	}
	return terms, checkTerms(terms)
}

func checkTerms(t journal.Terms) error {
	switch t.Kind {
	case journal.ByTest:
		return CheckDifficulty(t.Difficulty)
	case journal.ByCheck:
		return CheckPool(hardcity.Pool{Action: 1, Danger: t.Danger})
	case journal.ByDice:
		_, err := formula.ParseSave(t.DiceWords())
		return err
	case journal.ByWord:
		return nil
	}
	return refusal.Unknown.Say("terms.unknown", string(t.Kind))
}

// CheckDifficulty refuses a test's Difficulty that is out of range.
func CheckDifficulty(difficulty int) error {
	return refusal.Range("what.test_difficulty", difficulty, 1, maxTestDifficulty)
}

// CheckPool refuses a Hard City pool with no Action die, or too many dice.
func CheckPool(p hardcity.Pool) error {
	switch {
	case p.Action < 1:
		return refusal.Illegal.Say("check.no_action")
	case p.Danger < 0:
		return refusal.Illegal.Say("check.negative_danger")
	case max(p.Action, p.Danger) > MaxDice:
		return refusal.Limit.Say("check.too_many", MaxDice, max(p.Action, p.Danger))
	}
	return nil
}

// DescribeTerms words a kind of save, for one whose test is of that ability.
func DescribeTerms(t journal.Terms, ability fury.Ability) words.Phrase {
	switch t.Kind {
	case journal.ByTest:
		return words.Say("terms.test", ability, t.Difficulty)
	case journal.ByCheck:
		return words.Say("terms.check", t.Danger)
	case journal.ByDice:
		return journal.DicePhrase(t.DiceWords())
	}
	return words.Say("terms.word")
}
