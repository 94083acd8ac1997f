package typed

import (
	"strconv"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

const (
	day         = 24 * time.Hour
	minDuration = 10 * time.Second
	maxDuration = 30 * day
)

var (
	// amountAndUnit is an amount and its unit. Only the last may go without one.
	amountAndUnit = pattern(`^(\d*[.,]\d+|\d+) ?-?([a-z]*)\.?[ ,+&]*(?:and )?`)
	clockLike     = pattern(`^\d+(?::\d\d)+ ?[a-z]*$`)
	thousands     = pattern(`^[1-9]\d{0,2}[.,]\d{3}$`)
	article       = pattern(`\ban?\b`)
	halfAfter     = pattern(`(\d+)(?:( ?[a-z]+)? and 1 half| ?½| 1/2)`)
	halfBefore    = pattern(`^(?:(?:1 )?half|½|1/2)(?: 1\b)?`)
)

// Duration reads a length of time from 10 seconds to 30 days, to the second.
func Duration(text string) (time.Duration, error) {
	rest := halvesAsDecimals(lengthInEnglish(bare(text)))
	if clockLike().MatchString(rest) {
		return 0, refusal.Ambiguous.Say("duration.colon", text)
	}
	if strings.HasPrefix(rest, "-") {
		return 0, refusal.Limit.Say("duration.negative", text)
	}
	rest = strings.TrimLeft(rest, "+ ")
	var seconds float64
	var seen []time.Duration
	for rest != "" || seen == nil {
		m := amountAndUnit().FindStringSubmatch(rest)
		if m == nil {
			return 0, unreadableDuration(text)
		}
		rest = rest[len(m[0]):]
		size, err := termUnit(text, m[1], m[2], seen, rest == "")
		if err != nil {
			return 0, err
		}
		amount, _ := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64) // too long, it gives infinity
		seconds += amount * size.Seconds()
		seen = append(seen, size)
	}
	if seconds < minDuration.Seconds() || seconds > maxDuration.Seconds() {
		return 0, refusal.Limit.Say("duration.limits", text)
	}
	return time.Duration(seconds+0.5) * time.Second, nil
}

// lengthInEnglish also drops the words around a length, as in "in 2 more days".
func lengthInEnglish(text string) string {
	english := translate("length", text)
	if strings.HasPrefix(text, "another ") && unitCalled(english) != 0 {
		return "1 " + english
	}
	return english
}

// halvesAsDecimals turns "an hour and a half" into "1.5 hour".
func halvesAsDecimals(text string) string {
	text = article().ReplaceAllString(numbersAsDigits(text), "1")
	return halfAfter().ReplaceAllString(halfBefore().ReplaceAllString(text, "0.5"), "${1}.5$2")
}

// termUnit settles the unit of one term, given the units before it.
func termUnit(text, amount, word string, seen []time.Duration, last bool) (time.Duration, error) {
	if thousands().MatchString(amount) {
		return 0, refusal.Ambiguous.Say("duration.separator", amount)
	}
	size := unitCalled(word)
	switch {
	case word == "" && last && seen == nil:
		return 0, refusal.Ambiguous.Say("duration.no_unit", text)
	case word == "" && last && len(amount) == 2 && digits().MatchString(amount) && atoi(amount) < 60:
		if before := seen[len(seen)-1]; before == time.Hour || before == time.Minute {
			size = before / 60
		}
	case among(word, "mo month months y yr year years"):
		return 0, refusal.Limit.Say("duration.months")
	}
	for _, before := range seen {
		if before == size {
			return 0, refusal.Ambiguous.Say("duration.unit_twice", text)
		}
	}
	if size == 0 {
		return 0, unreadableDuration(text)
	}
	return size, nil
}

func unitCalled(word string) time.Duration {
	switch {
	case among(word, "s sec secs second seconds"):
		return time.Second
	case among(word, "m mn min mins minute minutes"):
		return time.Minute
	case among(word, "h hr hrs hour hours"):
		return time.Hour
	case among(word, "d day days"):
		return day
	case among(word, "w wk wks week weeks"):
		return 7 * day
	}
	return 0
}

func unreadableDuration(text string) error {
	return refusal.Unreadable.Say("duration.unreadable", text)
}
