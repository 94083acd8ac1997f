package formula

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

var (
	signs   = strings.NewReplacer("−", "-", "–", "-", "—", "-", "≥", ">=", "⩾", ">=", "=>", ">=", "≤", "<=", "⩽", "<=", "=<", "<=", "`", "", "[[", "", "]]", "")
	command = regexp.MustCompile(`^[/!.]?r(?:oll)?\s+`)
	term    = regexp.MustCompile(`^\s*([-+]?)\s*(?:(\d*) ?[dw] ?(\d+|%)(?:\s*(keep highest|keep lowest|drop highest|drop lowest|keep|drop|kh|kl|dh|dl|k|d)(?:\s*(\d+)|\b)|\s*(adv(?:antage)?|dis(?:advantage)?)\b)?|(\d+))`)
	target  = regexp.MustCompile(`^[\s,;:(]*(>=|<=|>|<|t|(?:(?:versus|vs?|against|dc|tn|ac|target|difficulty|at least)[\s.:=]*)+|(?:roll )?under|at most)\s*(-?\d+)\s*(\+|or (?:more|higher|better)|or (?:less|lower|under))?[\s).]*$`)
)

// Read reads a formula. Where other dice bots disagree on what it means, it also
// says how it was read.
func Read(text string) (f Formula, readAs []words.Phrase, _ error) {
	if utf8.RuneCountInString(text) > maxText {
		return f, nil, refusal.Limit.Say("roll.too_long", maxText)
	}
	rest := command.ReplaceAllString(signs.Replace(strings.ToLower(chat.Clean(norm.NFKC.String(text)))), "")
	for m := term.FindStringSubmatch(rest); m != nil && (m[1] != "" || len(f.Terms) == 0); m = term.FindStringSubmatch(rest) {
		t, remark, err := readTerm(m)
		if err != nil {
			return f, nil, err
		}
		f.Terms, readAs, rest = append(f.Terms, t), append(readAs, remark), rest[len(m[0]):]
	}
	switch m := target.FindStringSubmatch(rest); {
	case len(f.Terms) > maxTerms:
		return f, nil, refusal.Limit.Say("roll.too_many_terms", maxTerms)
	case len(f.Sides()) == 0:
		return f, nil, refusal.Unreadable.Say("roll.unreadable", text)
	case len(f.Sides()) > maxDice:
		return f, nil, refusal.Limit.Say("throw.dice_limit", maxDice)
	case m != nil:
		readAs = append(readAs, f.aim(m[1], number(m[2]), m[3]))
	case strings.TrimSpace(rest) != "":
		return f, nil, refusal.Unreadable.Say("roll.unknown_part", strings.TrimSpace(rest))
	}
	if max(f.Target, -f.Target) > maxNumber {
		return f, nil, refusal.Limit.Say("throw.target_limit", maxNumber)
	}
	return f, slices.DeleteFunc(readAs, words.Phrase.IsZero), nil
}

// number is past every limit if it is too long to read.
func number(digits string) int {
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return math.MaxInt32 / 2
	}
	return int(n)
}

func readTerm(m []string) (t Term, remark words.Phrase, err error) {
	if t.Minus = m[1] == "-"; m[7] != "" {
		t.Count = number(m[7])
		return t, remark, refusal.Range("what.number", t.Count, 0, maxNumber)
	}
	t.Count, t.Sides = number(cmp.Or(m[2], "1")), number(strings.Replace(m[3], "%", "100", 1))
	t.Keep = t.Count
	switch way, n := m[4], number(cmp.Or(m[5], "1")); {
	case m[6] != "" && t.Count <= 2:
		t.Count, t.Keep, t.Lowest = 2, 1, m[6][0] == 'd'
	case m[6] != "":
		return t, remark, refusal.Ambiguous.Say("roll.advantage")
	case strings.HasPrefix(way, "k"):
		t.Keep, t.Lowest = n, strings.Contains(way, "l")
		remark = words.If(way == "k" || way == "keep", "roll.keeps_highest")
	case way != "":
		t.Keep, t.Lowest = t.Count-n, strings.Contains(way, "h")
		remark = words.If(way == "d" || way == "drop", "roll.drops_lowest")
	}
	switch {
	case t.Count < 1 || t.Count > maxDice:
		return t, remark, refusal.Limit.Say("throw.dice_limit", maxDice)
	case t.Sides < 2 || t.Sides > maxSides:
		return t, remark, refusal.Limit.Say("throw.sides_limit", maxSides)
	}
	return t, remark, refusal.Range("what.kept", t.Keep, 1, t.Count)
}

func (f *Formula) aim(way string, n int, suffix string) (remark words.Phrase) {
	f.Aim, f.Target = Reach, n
	switch {
	case way == ">":
		f.Target++
		return words.Say("roll.more_than", n, n)
	case way == "<":
		f.Aim, f.Target = Under, n-1
		return words.Say("roll.less_than", n, n)
	case way == "<=", way == "at most", slices.Contains([]string{"or less", "or lower", "or under"}, suffix):
		f.Aim = Under
	case strings.HasSuffix(way, "under"):
		f.Aim = Under
		return words.Say("roll.under", n)
	}
	return words.If(way == "t", "roll.total")
}
