// Package clock measures a table's running time, which stops during its quiet
// hours and days. It never reads the time itself.
package clock

import (
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // hosts and containers may have no zone files

	"github.com/jehu/jehu/bot/internal/text/words"
)

const day = 24 * time.Hour

// Quiet is when a table's clock stops, by the wall clock in Zone. The zero
// value is never quiet.
type Quiet struct {
	// Zone is an IANA name, or an offset such as "UTC+5:30". Anything else,
	// "" too, is UTC.
	Zone string `json:"zone,omitempty"`
	// From and To are minutes after midnight. The hours may span midnight,
	// and there are none if the two are equal.
	From int `json:"from,omitempty"`
	To   int `json:"to,omitempty"`
	// Days are quiet from midnight to midnight. All seven count as none,
	// since no deadline could ever fall.
	Days []time.Weekday `json:"days,omitempty"`
}

// At reports whether the clock is stopped at t.
func (q Quiet) At(t time.Time) bool {
	quiet, _ := q.week().span(t)
	return quiet
}

// Add returns the first moment at which d of running time has passed since
// from. That may be the very moment at which quiet begins.
func (q Quiet) Add(from time.Time, d time.Duration) time.Time {
	w := q.week()
	for d > 0 && !w.never() {
		quiet, span := w.span(from)
		if !quiet {
			span = min(span, d)
			d -= span
		}
		from = from.Add(span)
	}
	return from.Add(max(d, 0))
}

// Between returns the running time from one moment to a later one, and 0 if it
// isn't later.
func (q Quiet) Between(from, to time.Time) time.Duration {
	w := q.week()
	if w.never() {
		return max(to.Sub(from), 0)
	}
	var running time.Duration
	for from.Before(to) {
		quiet, span := w.span(from)
		if !quiet {
			running += min(span, to.Sub(from))
		}
		from = from.Add(span)
	}
	return running
}

// Never reports whether the clock never stops.
func (q Quiet) Never() bool { return q.week().never() }

// Phrase is for players: "23:00 to 08:00 and all day Saturday and Sunday
// (Europe/Berlin)", or "none".
func (q Quiet) Phrase() words.Phrase {
	w := q.week()
	if w.never() {
		return words.Say("quiet.none")
	}
	var days []time.Weekday
	for i := range time.Weekday(7) {
		if d := (time.Monday + i) % 7; w.days[d] {
			days = append(days, d)
		}
	}
	var nightly words.Phrase
	if w.from != w.to {
		nightly = hours(w.from, w.to)
	}
	return words.Say("quiet.in_zone", words.And(nightly, words.If(days != nil, "quiet.all_day", days)), strings.ReplaceAll(w.zone.String(), "_", " "))
}

// hours uses the 24-hour clock, unless neither end would show that it does.
func hours(from, to time.Duration) words.Phrase {
	layout := "15:04"
	if min(from, to) >= 10*time.Hour && max(from, to) < 13*time.Hour {
		layout = "3:04pm"
	}
	var midnight time.Time
	return words.Say("quiet.hours", midnight.Add(from).Format(layout), midnight.Add(to).Format(layout))
}

// week is a Quiet made ready for arithmetic.
type week struct {
	zone     *time.Location
	from, to time.Duration
	days     [7]bool
}

func (q Quiet) week() week {
	const minutes = 24 * 60
	sinceMidnight := func(m int) time.Duration { return time.Duration((m%minutes+minutes)%minutes) * time.Minute }
	w := week{zone: time.UTC, from: sinceMidnight(q.From), to: sinceMidnight(q.To)}
	for d := range w.days {
		w.days[d] = slices.Contains(q.Days, time.Weekday(d))
	}
	if !slices.Contains(w.days[:], false) {
		w.days = [7]bool{}
	}
	if !w.never() {
		w.zone = location(q.Zone)
	}
	return w
}

func (w week) never() bool { return w.from == w.to && w.days == [7]bool{} }

// span reports whether t is quiet, and for how long that is sure to hold. It
// stops at each change of the zone's offset, so within a span the wall clock
// runs evenly, and a skipped or repeated hour needs no case of its own.
func (w week) span(t time.Time) (quiet bool, span time.Duration) {
	t = t.In(w.zone)
	h, m, s := t.Clock()
	now := time.Duration((h*60+m)*60+s)*time.Second + time.Duration(t.Nanosecond())
	span = day - now
	for _, edge := range [...]time.Duration{w.from, w.to} {
		if edge > now {
			span = min(span, edge-now)
		}
	}
	if _, end := t.ZoneBounds(); end.After(t) {
		span = min(span, end.Sub(t))
	}
	return w.days[t.Weekday()] || (now-w.from+day)%day < (w.to-w.from+day)%day, span
}

func location(name string) *time.Location {
	if offset, ok := strings.CutPrefix(name, "UTC"); ok {
		if d, err := time.ParseDuration(offsetAsDuration(offset)); err == nil {
			return time.FixedZone(name, int(d.Seconds()))
		}
	}
	if zone, err := time.LoadLocation(name); err == nil && name != "Local" {
		return zone
	}
	return time.UTC
}

// offsetAsDuration turns "+2" into "+2h" and "-3:30" into "-3h30m".
func offsetAsDuration(offset string) string {
	if hours, minutes, ok := strings.Cut(offset, ":"); ok {
		return hours + "h" + minutes + "m"
	}
	return offset + "h"
}
