package typed

import (
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

const (
	timeOfDay = `(\d{1,2})(?: ?[:.h] ?(\d\d)|(\d\d))? ?(am|pm|a|p|h|o'clock)?`
	through   = `(?:-+>?|~|→|to|until|till|'?til|through|thru)`
)

var (
	hoursRange = pattern(`^(?:from |between )?` + timeOfDay + ` ?(?:` + through + `|and) ?` + timeOfDay + `$`)
	namedHours = strings.NewReplacer("12 midnight", "12am", "midnight", "12am", "12 noon", "12pm", "noon", "12pm", "midday", "12pm",
		"a.m.", "am", "a.m", "am", "p.m.", "pm", "p.m", "pm")

	namedDays = pattern(`week[- ]?(end|day)s?`)
	dayChain  = pattern(`[a-z]-[a-z]+-[a-z]`)
	dayRange  = pattern(`([a-z]+)\.?(?: ?[-~→]+ ?| ` + through + ` )([a-z]+)|[^ ,;/&+.*•-]+`)
)

// hour is one end of the quiet hours.
type hour struct {
	minutes int
	// certain is false for "8", which may be morning or evening.
	certain bool
	// These hint at the 24-hour clock. An hour is late if it is written as "23" or "0",
	// padded if as "08", and full if as "8:00".
	late, padded, full bool
}

// settled reports whether h is certain, or the other end shows that both are on
// the 24-hour clock.
func (h hour) settled(other hour) bool { return h.certain || other.late || other.padded && h.full }

// QuietHours reads a range of times as minutes after midnight. The two differ,
// and the range may span midnight.
func QuietHours(text string) (from, to int, err error) {
	m := hoursRange().FindStringSubmatch(namedHours.Replace(bare(text)))
	if m == nil { // English is tried first, since translating would turn the "a" of "8a" into "to"
		m = hoursRange().FindStringSubmatch(namedHours.Replace(translate("hours", bare(text))))
	}
	if m == nil {
		return 0, 0, refusal.Unreadable.Say("quiet.unreadable", text)
	}
	start, startOK := readHour(m[1], m[2]+m[3], m[4])
	end, endOK := readHour(m[5], m[6]+m[7], m[8])
	switch {
	case !startOK || !endOK:
		return 0, 0, refusal.Unreadable.Say("quiet.no_such_time", text)
	case !start.settled(end), !end.settled(start):
		return 0, 0, refusal.Ambiguous.Say("quiet.morning_or_evening", text)
	case start.minutes == end.minutes:
		return 0, 0, refusal.Illegal.Say("quiet.same_time", text)
	}
	return start.minutes, end.minutes, nil
}

func readHour(hours, minutes, suffix string) (hour, bool) {
	h, m := atoi(hours), atoi(minutes)
	if among(suffix, "am a pm p") {
		at := h%12*60 + m
		if suffix[0] == 'p' {
			at += 12 * 60
		}
		// "23pm" is redundant, but not in doubt.
		return hour{minutes: at, certain: true}, m < 60 && h < 24 && (h >= 1 && h <= 12 || h == at/60)
	}
	at := hour{minutes: h%24*60 + m, late: h > 12 || h == 0, padded: hours[0] == '0', full: minutes != ""}
	at.certain = at.late || at.padded || suffix == "h"
	return at, m < 60 && h*60+m <= 24*60
}

// Days reads days of the week, and returns one to six of them, Monday first.
func Days(text string) ([]time.Weekday, error) {
	words := namedDays().ReplaceAllStringFunc(translate("days", bare(text)), func(word string) string {
		if strings.Contains(word, "end") {
			return "sat-sun"
		}
		return "mon-fri"
	})
	if dayChain().MatchString(words) {
		return nil, refusal.Ambiguous.Say("quiet.list_or_range", text)
	}
	var days []time.Weekday
	for _, m := range dayRange().FindAllStringSubmatch(words, -1) {
		if among(m[0], "and on the every from") {
			continue
		}
		if m[1] == "" {
			m[1], m[2] = m[0], m[0]
		}
		first, err := weekday(m[1])
		if err != nil {
			return nil, err
		}
		last, err := weekday(m[2])
		if err != nil {
			return nil, err
		}
		for i := range (last-first+7)%7 + 1 {
			days = append(days, (first+i)%7)
		}
	}
	slices.SortFunc(days, func(a, b time.Weekday) int { return int((a+6)%7 - (b+6)%7) })
	days = slices.Compact(days)
	switch len(days) {
	case 0:
		return nil, refusal.Unreadable.Say("quiet.no_days")
	case 7:
		return nil, refusal.Illegal.Say("quiet.all_days")
	}
	return days, nil
}

func weekday(word string) (time.Weekday, error) {
	var names []string
	for d := range time.Weekday(7) {
		if name := strings.ToLower(d.String()); word == name+"s" || word == name[:3]+"s" {
			return d, nil
		}
		names = append(names, d.String())
	}
	d, err := Match("noun.day", word, names)
	return time.Weekday(d), err
}
