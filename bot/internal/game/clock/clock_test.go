package clock

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

var (
	berlinNights = Quiet{Zone: "Europe/Berlin", From: 23 * 60, To: 8 * 60}
	weekend      = []time.Weekday{time.Sunday, time.Saturday}
)

func TestAdd(t *testing.T) {
	smallHours := Quiet{Zone: "Europe/Berlin", From: 2 * 60, To: 2*60 + 30}
	for _, c := range []struct {
		name     string
		quiet    Quiet
		from     string
		d        time.Duration
		deadline string
	}{
		{"the zero value never stops", Quiet{}, "2026-06-01T22:00:00Z", 30 * day, "2026-07-01T22:00:00Z"},
		{"a night is skipped", berlinNights, "2026-06-01T22:00:00+02:00", 2 * time.Hour, "2026-06-02T09:00:00+02:00"},
		{"a start at night waits for morning", berlinNights, "2026-06-02T03:00:00+02:00", 90 * time.Second, "2026-06-02T08:01:30+02:00"},
		{"time may run out as quiet begins", berlinNights, "2026-06-01T22:00:00+02:00", time.Hour, "2026-06-01T23:00:00+02:00"},
		{"no time is no wait", berlinNights, "2026-06-02T03:00:00+02:00", 0, "2026-06-02T03:00:00+02:00"},
		{"the short night of spring", berlinNights, "2026-03-28T22:00:00+01:00", 2 * time.Hour, "2026-03-29T09:00:00+02:00"},
		{"the long night of autumn", berlinNights, "2026-10-24T22:00:00+02:00", 2 * time.Hour, "2026-10-25T09:00:00+01:00"},
		{"quiet in a skipped hour never comes", smallHours, "2026-03-29T01:00:00+01:00", 2 * time.Hour, "2026-03-29T04:00:00+02:00"},
		{"quiet in a repeated hour comes twice", smallHours, "2026-10-25T01:00:00+02:00", 2 * time.Hour, "2026-10-25T03:00:00+01:00"},
		{"a weekend is skipped", Quiet{Zone: "America/New_York", Days: weekend}, "2026-10-30T12:00:00-04:00", day, "2026-11-02T12:00:00-05:00"},
		{"an offset is a zone", Quiet{Zone: "UTC-3:30", To: 60}, "2026-06-01T00:00:00-03:30", time.Hour, "2026-06-01T02:00:00-03:30"},
		{"an unknown zone is UTC", Quiet{Zone: "Mars/Olympus", To: 60}, "2026-06-01T00:00:00Z", time.Hour, "2026-06-01T02:00:00Z"},
		{"seven quiet days are none", Quiet{Days: []time.Weekday{0, 1, 2, 3, 4, 5, 6}}, "2026-06-01T00:00:00Z", day, "2026-06-02T00:00:00Z"},
	} {
		t.Run(c.name, func(t *testing.T) {
			from, want := parse(t, c.from), parse(t, c.deadline)
			if got := c.quiet.Add(from, c.d); !got.Equal(want) {
				t.Errorf("Add gives %v, want %v", got, want)
			}
			if got := c.quiet.Between(from, want); got != c.d {
				t.Errorf("Between gives %v, want %v", got, c.d)
			}
			if got := c.quiet.Between(want, from); got != 0 {
				t.Errorf("backwards, Between gives %v", got)
			}
		})
	}
}

func parse(t *testing.T, text string) time.Time {
	t.Helper()
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

// The zones change by an hour, by half an hour, at midnight, and by a whole day.
func TestAgainstCountingMinutes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, c := range [][2]string{
		{"Europe/Berlin", "2026-03-29"}, {"Europe/Berlin", "2026-10-25"}, {"Europe/Berlin", "2040-12-31"},
		{"America/New_York", "2027-03-14"}, {"Australia/Lord_Howe", "2026-04-05"}, {"America/Santiago", "2026-09-06"},
		{"America/Havana", "2026-11-01"}, {"Pacific/Apia", "2011-12-30"},
	} {
		zone, err := time.LoadLocation(c[0])
		if err != nil {
			t.Fatal(err)
		}
		for range 25 {
			q := Quiet{Zone: c[0], From: random.IntN(48) * 30, To: random.IntN(300)}
			for range random.IntN(3) {
				q.Days = append(q.Days, time.Weekday(random.IntN(7)))
			}
			from := parse(t, c[1]+"T00:00:00Z").Add(-time.Duration(random.IntN(2000)) * time.Minute)
			var running time.Duration
			to, lastRan := from, from
			for range 3000 + random.IntN(2000) {
				local := to.In(zone)
				m := local.Hour()*60 + local.Minute()
				quiet := slices.Contains(q.Days, local.Weekday()) || q.From <= m && m < q.To || q.From > q.To && (m >= q.From || m < q.To)
				if random.IntN(200) == 0 && q.At(to) != quiet {
					t.Fatalf("%v: At(%v) is %t", q, local, !quiet)
				}
				to = to.Add(time.Minute)
				if !quiet {
					running, lastRan = running+time.Minute, to
				}
			}
			if got := q.Between(from, to); got != running {
				t.Fatalf("%v: from %v to %v is %v, want %v", q, from, to, got, running)
			}
			if got := q.Add(from, running); !got.Equal(lastRan) {
				t.Fatalf("%v: %v after %v is %v, want %v", q, running, from, got, lastRan)
			}
		}
	}
}

func TestString(t *testing.T) {
	for want, q := range map[string]Quiet{
		"none":                           {Zone: "Asia/Tokyo"},
		"23:00 to 08:00 (Europe/Berlin)": berlinNights,
		"10:00am to 12:30pm (UTC)":       {From: 600, To: 750},
		"all day Sunday (UTC+5:30)":      {Zone: "UTC+5:30", Days: weekend[:1]},
		"00:00 to 06:30 and all day Saturday and Sunday (America/New York)": {Zone: "America/New_York", To: 390, Days: weekend},
	} {
		if got := lang.English.Plain(q.Phrase()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestStoredShape(t *testing.T) {
	const want = `{"zone":"UTC+2","from":1380,"to":480,"days":[0,6]}`
	if got, err := json.Marshal(Quiet{Zone: "UTC+2", From: 1380, To: 480, Days: weekend}); err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestWords(t *testing.T) {
	for d, want := range map[time.Duration]string{
		36 * time.Hour: "1 day 12 hours", 90 * time.Second: "1 minute 30 seconds", 30 * day: "30 days",
		time.Hour - time.Millisecond: "1 hour", 0: "0 seconds", -time.Hour: "0 seconds",
	} {
		if got := lang.English.Plain(words.Span(d)); got != want {
			t.Errorf("Words(%v) is %q, want %q", d, got, want)
		}
	}
}
