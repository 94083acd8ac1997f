package formula

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Reading is what Read made of a text.
type Reading struct {
	Formula
	// Comment is the words after the dice, which say what the roll is for.
	Comment string
	// Remarks say how each part was read that other dice bots would read otherwise.
	Remarks []words.Phrase
}

// Read reads the dice of /roll, as someone typed them.
func Read(text string) (Reading, error) {
	var r reader
	err := r.readTyped(text, maxDice)
	return r.Reading, err
}

// ReadSave reads the dice of a save: one roll, whose total has a target. It leaves out labels and a comment.
func ReadSave(text string) (Formula, error) {
	r := reader{forSave: true}
	if err := r.readTyped(text, maxSaveDice); err != nil {
		return Formula{}, err
	}
	return r.Formula, r.checkSave(text)
}

// Parse reads a formula as String wrote it, in this release or an earlier one. Unlike
// Read, it takes d66 for one die of 66 sides, and any target for that of the total.
func Parse(stored string) (Formula, error) {
	r := reader{stored: true}
	err := r.read(stored, maxDice)
	return r.Formula, err
}

// ParseSave is Parse for the dice of a save, which it holds to a save's limits.
func ParseSave(stored string) (Formula, error) {
	r := reader{stored: true, forSave: true}
	if err := r.read(stored, maxSaveDice); err != nil {
		return Formula{}, err
	}
	return r.Formula, r.checkSave(stored)
}

// reader reads one text.
type reader struct {
	cursor
	Reading
	stored, forSave bool

	// pools has each term with dice, and advantages each word for one, in the order written.
	pools      []*pool
	advantages []advantage
	// targetAsHits is the target as a test of each die. It is nil unless the target could be meant so.
	targetAsHits *modifier
}

func (r *reader) remark(key words.Key, args ...any) {
	remark := words.Say(key, args...)
	if !slices.ContainsFunc(r.Remarks, func(p words.Phrase) bool { return reflect.DeepEqual(p, remark) }) {
		r.Remarks = append(r.Remarks, remark)
	}
}

// wrapping is what a chat or Roll20 puts around dice.
var wrapping = strings.NewReplacer("`", "", "[[", "", "]]", "")

func (r *reader) readTyped(text string, mostDice int) error {
	text = chat.Clean(wrapping.Replace(norm.NFKC.String(text)))
	if utf8.RuneCountInString(text) > maxText {
		return refusal.Limit.Say("roll.too_long", maxText)
	}
	return r.read(text, mostDice)
}

func (r *reader) read(text string, mostDice int) (err error) {
	r.cursor = tokenize(text)
	r.skipCommand()
	r.advantage()
	r.Times = r.times()
	if !r.operandAt(0) && !r.peek(0).is("+", "-") {
		return refusal.Unreadable.Say("roll.unreadable", text)
	}
	r.root, err = r.sum()
	if err != nil {
		return err
	}
	if err := r.ending(); err != nil {
		return err
	}
	if err := r.applyAdvantage(); err != nil {
		return err
	}
	r.countIfMeant()
	r.root = withoutBrackets(r.root)
	return r.check(text, mostDice)
}

func withoutBrackets(t term) term {
	if g, ok := t.(group); ok && len(g.items) == 1 {
		return withoutBrackets(g.items[0])
	}
	return t
}

func (r *reader) checkSave(text string) error {
	switch {
	case r.Aim == "":
		return refusal.Unreadable.Say("throw.no_target", text)
	case r.Times > 1:
		return refusal.Illegal.Say("throw.once")
	}
	return nil
}

// skipCommand passes over another bot's command, such as "/r" or "!roll".
func (r *reader) skipCommand() {
	prefix := 0
	if r.peek(0).is("/", "!", ".") {
		prefix = 1
	}
	if meaning, length := r.keyword(prefix); meaning == wordRoll {
		r.at += prefix + length
	}
}

// times reads the count of "6#4d6" or "6 4d6". It is 1 if there is none.
func (r *reader) times() int {
	count, next := r.peek(0), r.peek(1)
	switch {
	case count.isWhole() && next.is("#"):
		r.at += 2
	case count.isWhole() && next.spaced && (next.kind == numberToken || next.is("(")):
		r.at++
	default:
		return 1
	}
	return count.int()
}

// ending reads what follows the arithmetic: a target, advantage and a comment, in any order.
func (r *reader) ending() error {
	r.targetAndAdvantage()
	if !r.atEndOfDice() {
		if err := r.bareComment(); err != nil {
			return err
		}
	}
	if r.peek(0).is("#") {
		r.Comment = strings.TrimSpace(r.Comment + " " + strings.TrimSpace(r.text[r.peek(0).start+1:]))
	}
	return nil
}

func (r *reader) atEndOfDice() bool { return r.peek(0).kind == endToken || r.peek(0).is("#") }

// targetAndAdvantage takes as many of those as come next, with the punctuation around them.
func (r *reader) targetAndAdvantage() {
	for {
		start := r.at
		for r.peek(0).is(",", ";", ":", "(", ")", ".", "?") {
			r.take()
		}
		afterPunctuation := r.at
		r.advantage()
		r.target()
		if r.at == afterPunctuation {
			if !r.atEndOfDice() {
				r.at = start
			}
			return
		}
	}
}

var (
	// diceInComment is dice or a bonus, which a comment without a "#" must not swallow.
	diceInComment = regexp.MustCompile(`(?i)\b\d*d(?:\d|f\b|%)|[+*×<>=≥≤] ?\d|(?:^|[ (])[-−/] ?\d`)
	// mistypedModifier is a comment's first word that looks like "kh3", or is a number.
	mistypedModifier = regexp.MustCompile(`^\(?(?:[a-z]{1,3}\d+\b|\d)`)
)

// bareComment reads words that no "#" sets off. A target or advantage may end them.
func (r *reader) bareComment() error {
	for r.peek(0).is(",", ";", ":", "-") && r.peek(1).spaced {
		r.take()
	}
	first, start := r.peek(0), r.at
	beginsText := first.kind == labelToken || first.spaced && (first.kind == wordToken || first.is("(", `"`, "'", "*") || first.text >= "\u0080")
	if !beginsText || mistypedModifier.MatchString(r.text[first.start:]) {
		return r.unreadable()
	}
	sign, _ := r.targetWords()
	if sign != equal && r.operandAt(0) { // a second target, or one that is no whole number
		return r.unreadable()
	}
	r.at = start
	end := r.endOfComment()
	comment := strings.TrimSpace(r.text[first.start:end])
	if at := diceInComment.FindStringIndex(comment); at != nil {
		r.at = start
		for r.peek(1).start < first.start+at[1] {
			r.take()
		}
		return r.unreadable()
	}
	r.Comment = comment
	for _, pair := range []string{"()", "[]", `""`} {
		if inside := strings.Trim(comment, pair); len(inside) == len(comment)-2 && comment[0] == pair[0] {
			r.Comment = inside
		}
	}
	return nil
}

// endOfComment takes all that is left before any "#". It returns the offset from
// which that is only a target and advantage.
func (r *reader) endOfComment() int {
	for r.take(); !r.atEndOfDice(); r.take() {
		trial := *r
		trial.targetAndAdvantage()
		found := trial.Aim != r.Aim || len(trial.advantages) > len(r.advantages)
		if found && trial.atEndOfDice() && (r.peek(0).spaced || r.peek(0).is(",")) {
			end := r.peek(0).start
			*r = trial
			return end
		}
	}
	return r.peek(0).start
}
