package typed

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// huge is past every limit, and far from overflowing when added or multiplied.
const huge = 1_000_000_000

var (
	digits   = pattern(`^[-+]?\d+$`)
	fraction = pattern(`^[-+]?\d*(?:[.,/]\d+|[¼½¾⅓⅔])$`)
	spelled  = pattern(`\b(?:twen|thir|for|fif|six|seven|eigh|nine)ty[- ](?:one|two|three|four|five|six|seven|eight|nine)\b|\pL+`)

	smallNumbers = strings.Fields(`zero one two three four five six seven eight nine ten
		eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`)
	tens = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
)

// Number reads a whole number, which may be negative, from a form's field.
func Number(text string) (int, error) {
	word := bare(text)
	word = strings.Replace(strings.Replace(word, "- ", "-", 1), "+ ", "+", 1)
	switch n, ok := whole(word); {
	case word == "":
		return 0, refusal.Unreadable.Say("number.missing")
	case !ok:
		return 0, refusal.Unreadable.Say("number.not_whole", text)
	case n >= huge || n <= -huge:
		return 0, refusal.Limit.Say("number.too_large", text)
	default:
		return n, nil
	}
}

// whole reads plain digits, or English words up to ninety-nine.
func whole(word string) (int, bool) {
	if digits().MatchString(word) {
		return atoi(word), true
	}
	if n := slices.Index(smallNumbers, word); n >= 0 {
		return n, true
	}
	for i, ten := range tens {
		if rest, ok := strings.CutPrefix(word, ten); ok {
			unit := slices.Index(smallNumbers[1:10], strings.TrimLeft(rest, "- ")) + 1
			return 20 + 10*i + unit, rest == "" || unit > 0
		}
	}
	return 0, false
}

// numbersAsDigits writes the number words in plain text as digits.
func numbersAsDigits(text string) string {
	return spelled().ReplaceAllStringFunc(text, func(word string) string {
		if n, ok := whole(word); ok {
			return strconv.Itoa(n)
		}
		return word
	})
}

// atoi reads digits that a pattern has matched. None is 0, and too many is huge.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits) // out of range, it gives the nearest int
	return max(-huge, min(n, huge))
}

// Numbers reads a list of whole numbers, such as "10 6 4" or "10-6-4".
func Numbers(text string) (numbers []int, _ error) {
	if strings.HasPrefix(text, "-") || strings.Contains(text, " -") && !strings.Contains(text, " - ") {
		return nil, refusal.Unreadable.Say("points.negative")
	}
	for _, item := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;/-–", r) }) {
		n, err := Number(item)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}
