package typed

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/game/clock"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

var durations = reading[time.Duration]{
	parse: Duration,
	reads: map[string]time.Duration{
		"90s": 90 * time.Second, "1m30": 90 * time.Second, "10 Min": 10 * time.Minute, "10\u00a0mins.": 10 * time.Minute, "10s": 10 * time.Second,
		"1,5 days": 36 * time.Hour, "1.5 days": 36 * time.Hour, "1d 12h": 36 * time.Hour, "1 day, and 12 hours": 36 * time.Hour, "1½ days": 36 * time.Hour,
		"a day and a half": 36 * time.Hour, "one and a half days": 36 * time.Hour, "1h30": 90 * time.Minute, "1h30m": 90 * time.Minute,
		"an hour": time.Hour, "half an hour": 30 * time.Minute, ".5h": 30 * time.Minute, "2 weeks": 14 * day, "30d": 30 * day,
		"in 2 days": 2 * day, "2 more days": 2 * day, "another hour": time.Hour, "an hour more": time.Hour, "another 10 min": 10 * time.Minute, "1 day from now": day,
		"２４ｈ": day, "twenty-four hours": day, "24-hour": day, "1 1/2 hours": 90 * time.Minute,
	},
	refuses: map[string]because{
		"24": ambiguous("`24h`"), "1:30": ambiguous("1h 30m"), "1,000 s": ambiguous("thousands"), "1.000s": ambiguous("thousands"), "1h 2h": ambiguous("twice"),
		"9s": limit("10 seconds"), "31 days": limit("30 days"), "-1h": limit("negative"), "1 month": limit("30 days"), strings.Repeat("9", 400) + "w": limit("30 days"),
		"": unreadable("90s"), "soon": unreadable("soon"), "3 parsecs": unreadable("parsecs"), "1d 12": unreadable("1d 12h"), "1-2 days": unreadable("90s"),
		"11/2 hours": unreadable("90s"),
	},
	within: func(d time.Duration) bool { return d >= 10*time.Second && d <= 30*day },
	write:  func(d time.Duration) string { return lang.English.Plain(words.Span(d)) },
}

func TestDuration(t *testing.T) { durations.test(t) }
func FuzzDuration(f *testing.F) { durations.fuzz(f) }

var (
	night      = [2]int{23 * 60, 8 * 60}
	quietHours = reading[[2]int]{
		parse: func(text string) ([2]int, error) {
			from, to, err := QuietHours(text)
			return [2]int{from, to}, err
		},
		reads: map[string][2]int{
			"23:00-8:00": night, "11pm to 8am": night, "23-8": night, "From 11 P.M. until 8 a.m.": night, "2300 - 0800": night, "23.00—8.00": night, "23h-8h": night,
			"22h30–7h": {22*60 + 30, 7 * 60}, "midnight to 7am": {0, 7 * 60}, "12am-12pm": {0, 12 * 60}, "22-24": {22 * 60, 0}, "9-17": {9 * 60, 17 * 60}, "01:00-8:00": {60, 8 * 60},
			"11pm-08:00": night, "10A-12p": {10 * 60, 12 * 60},
		},
		refuses: map[string]because{
			"11 to 8": ambiguous("11pm to 8am"), "11:00-8:00": ambiguous("morning"), "11 to 8am": ambiguous("both ends"), "11-08:00": ambiguous("morning"),
			"25-8": unreadable("no clock"), "23:60-8": unreadable("no clock"), "13am-8am": unreadable("no clock"), "23:00": unreadable("start and an end"), "0-24": illegal("never run"),
		},
		within: func(h [2]int) bool { return h[0] != h[1] && min(h[0], h[1]) >= 0 && max(h[0], h[1]) < 24*60 },
		write: func(h [2]int) string {
			return strings.TrimSuffix(lang.English.Plain(clock.Quiet{From: h[0], To: h[1]}.Phrase()), " (UTC)")
		},
	}
)

func TestQuietHours(t *testing.T) { quietHours.test(t) }
func FuzzQuietHours(f *testing.F) { quietHours.fuzz(f) }

var (
	weekend = []time.Weekday{time.Saturday, time.Sunday}
	days    = reading[[]time.Weekday]{
		parse: Days,
		reads: map[string][]time.Weekday{
			"Sat, Sun": weekend, "weekends": weekend, "sun sat sun": weekend, "Saturdays and Sundays.": weekend, "Sa/Su": weekend, "- Sat\n- Sun": weekend,
			"Fri-Sun": {5, 6, 0}, "friday to monday": {1, 5, 6, 0}, "Tues. – Thurs.": {2, 3, 4}, "weekdays": {1, 2, 3, 4, 5}, "weds & the weekend": {3, 6, 0},
		},
		refuses: map[string]because{
			"": unreadable("Sat, Sun"), "S": ambiguous("Sunday, Saturday"), "Caturday": unknown("Monday"), "Mon-Sun": illegal("seven"), "weekdays, weekends": illegal("seven"),
			"Mon-Wed-Fri": ambiguous("Mon, Wed, Fri"),
		},
		within: func(days []time.Weekday) bool { return len(days) >= 1 && len(days) <= 6 },
		write:  func(days []time.Weekday) string { return fmt.Sprint(days) },
	}
)

func TestDays(t *testing.T) { days.test(t) }
func FuzzDays(f *testing.F) { days.fuzz(f) }

// loads reports whether clock keeps a zone, and doesn't fall back to UTC.
func loads(zone string) bool {
	return strings.HasSuffix(lang.English.Plain(clock.Quiet{Zone: zone, To: 1}.Phrase()), "("+strings.ReplaceAll(zone, "_", " ")+")")
}

var zones = reading[string]{
	parse: Zone,
	reads: map[string]string{
		"europe/berlin": "Europe/Berlin", "Berlin": "Europe/Berlin", "CET": "Europe/Berlin", "new york": "America/New_York", "São Paulo": "America/Sao_Paulo",
		"Buenos Aires": "America/Argentina/Buenos_Aires", "Pacific": "America/Los_Angeles", "Istanbul": "Europe/Istanbul",
		"Barcelona": "Europe/Madrid", "Munich": "Europe/Berlin", "Bern": "Europe/Zurich", "Houston": "America/Chicago", "Brasília": "America/Sao_Paulo", "Londres": "Europe/London",
		"Europe/Vienna (CET)": "Europe/Vienna", "(UTC+01:00) Amsterdam, Berlin, Bern, Rome": "Europe/Amsterdam", "(UTC-05:00) Eastern Time (US & Canada)": "America/New_York",
		"W. Europe Standard Time": "Europe/Berlin", "GMT+0200 (Central European Summer Time)": "Europe/Paris", "Horário Padrão de Brasília": "America/Sao_Paulo",
		"(GMT-08:00) Pacific Time - Los Angeles": "America/Los_Angeles", "(UTC+01:00) West Central Africa": "UTC+1", "(UTC-04:00) Barcelona": "UTC-4",
		"UTC": "UTC", "utc+0": "UTC", "UTC+2": "UTC+2", "GMT +02:00": "UTC+2", "utc−3:30": "UTC-3:30", "+0545": "UTC+5:45",
	},
	refuses: map[string]because{
		"CST": ambiguous("America/Chicago"), "IST": ambiguous("Asia/Kolkata"), "Australia": ambiguous("Australia/Sydney"),
		"Valencia": ambiguous("Europe/Madrid"), "Portland, Maine": unknown("large city"),
		"": unknown("Berlin"), "Atlantis": unknown("large city"), "Berl": unknown("Berlin"), "Local": unknown("Local"), "UTC+15": limit("UTC+14"), "UTC-13": limit("UTC-12"),
	},
	within: loads,
	write:  func(zone string) string { return zone },
}

func TestZone(t *testing.T) { zones.test(t) }
func FuzzZone(f *testing.F) { zones.fuzz(f) }

func TestEveryZoneOfferedLoads(t *testing.T) {
	all := zoneNames
	for _, entry := range zoneWords {
		all += " " + entry.zones
	}
	for line := range strings.Lines(places) {
		if zone, _, _ := strings.Cut(line, " "); zone != "#" {
			all += " " + zone
		}
	}
	for zone := range strings.FieldsSeq(all) {
		if !loads(zone) {
			t.Errorf("%s doesn't load", zone)
		}
	}
}
