package typed

import (
	_ "embed"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // so that a host needs no zone files
)

// places are large cities, and the names that Windows and browsers give to zones.
//
//go:embed places.txt
var places string

var pickersOffset = pattern(`(?:utc|gmt) ?([-+]) ?(\d{1,2})(?::?(00|30|45))?\b`)

func zonesOfPlace(key string) (zones []string) {
	for line := range strings.Lines(places) {
		if zone, names, _ := strings.Cut(strings.TrimSpace(line), " "); zone != "#" && among(key, names) {
			zones = append(zones, zone)
		}
	}
	return zones
}

// pickedZone reads a zone as a picker shows it, such as "Europe/Vienna (CET)" or
// "(UTC+01:00) Amsterdam, Berlin". A place is better than its offset, which has
// no summer time, but only if the two agree.
func pickedZone(text string) (zone string, ok bool, err error) {
	line := plain(text)
	offset := pickersOffset().FindStringSubmatch(line)
	line = strings.ReplaceAll(pickersOffset().ReplaceAllString(line, ","), " - ", ",")
	for _, part := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("()[],;", r) }) {
		zones := zonesCalled(Fold(part))
		switch {
		case offset != nil:
			zones = slices.DeleteFunc(zones, func(zone string) bool { return !keepsOffset(zone, offset) })
		case len(zones) == 0 && Fold(part) != "" && !strings.Contains(line, "/"):
			return "", false, nil // "Portland, Maine" may be another Portland
		}
		if len(zones) == 1 && (zone == "" || strings.Contains(part, "/")) {
			zone = zones[0]
		}
	}
	if zone == "" && offset != nil {
		zone, err = offsetName(text, offset[1], atoi(offset[2]), atoi(offset[3]))
		return zone, true, err
	}
	return zone, zone != "", nil
}

// keepsOffset reports whether a zone has the offset in winter or in summer.
func keepsOffset(zone string, offset []string) bool {
	want := 60 * (60*atoi(offset[2]) + atoi(offset[3]))
	if offset[1] == "-" {
		want = -want
	}
	place, err := time.LoadLocation(zone)
	return err == nil && slices.ContainsFunc([]time.Month{time.January, time.July}, func(month time.Month) bool {
		_, seconds := time.Date(2026, month, 1, 0, 0, 0, 0, place).Zone()
		return seconds == want
	})
}
