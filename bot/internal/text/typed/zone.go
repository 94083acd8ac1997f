package typed

import (
	_ "embed"
	"fmt"
	"path"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// zoneNames are the places in time/tzdata, which can load a zone but not list them.
//
//go:embed zones.txt
var zoneNames string

var utcOffset = pattern(`^(?:utc|gmt)? ?([-+]) ?(\d{1,2})(?::?(00|30|45))?$`)

// etcOffset is a zone such as Etc/GMT+3, whose sign is the opposite of its offset's.
var etcOffset = pattern(`etc ?/ ?gmt ?([-+]) ?(\d{1,2})\b`)

// olderZoneNames are the rest of the names in time/tzdata. Only the whole of one is a match.
const olderZoneNames = `Asia/Istanbul Brazil/Acre Brazil/DeNoronha Brazil/East Brazil/West Chile/Continental Chile/EasterIsland
	Mexico/BajaNorte Mexico/BajaSur Mexico/General CST6CDT EST5EDT MST7MDT PST8PDT HST MET
	Cuba Egypt Eire GB GB-Eire Hongkong Iceland Iran Israel Jamaica Kwajalein Libya NZ NZ-CHAT Navajo PRC Poland Portugal
	ROC ROK Singapore Turkey W-SU`

// zoneWords are what people say in place of a zone's name. Those with several
// zones are asked about. Summer and winter abbreviations both give the place,
// since people use either all year.
var zoneWords = []struct{ words, zones string }{
	{"utc uct z zulu universal gmt0 etcutc etcuct etczulu etcuniversal etcgmt etcgmt0 etcgreenwich", "UTC"},
	{"gmt", "Europe/London UTC"},
	{"uk", "Europe/London"},
	{"bst", "Europe/London Asia/Dhaka"},
	{"wet", "Europe/Lisbon"},
	{"cet cest", "Europe/Berlin"},
	{"eet eest", "Europe/Athens"},
	{"msk", "Europe/Moscow"},
	{"ist", "Asia/Kolkata Europe/Dublin Asia/Jerusalem"},
	{"india delhi newdelhi mumbai", "Asia/Kolkata"},
	{"china beijing", "Asia/Shanghai"},
	{"jst japan", "Asia/Tokyo"},
	{"kst", "Asia/Seoul"},
	{"aest aedt", "Australia/Sydney Australia/Brisbane"},
	{"awst", "Australia/Perth"},
	{"nzst nzdt newzealand", "Pacific/Auckland"},
	{"samoa", "Pacific/Apia Pacific/Pago_Pago"},
	{"ast", "America/Halifax America/Puerto_Rico Asia/Riyadh"},
	{"et est edt eastern easterntime nyc", "America/New_York"},
	{"cst", "America/Chicago America/Mexico_City Asia/Shanghai"},
	{"ct cdt central centraltime", "America/Chicago"},
	{"mst", "America/Denver America/Phoenix"},
	{"mt mdt mountain mountaintime", "America/Denver"},
	{"pt pst pdt pacific pacifictime la seattle sanfrancisco", "America/Los_Angeles"},
}

// Zone reads a time zone, a large city, or an offset. It returns an
// IANA name, "UTC", or an offset such as "UTC+2" or "UTC-3:30".
func Zone(text string) (string, error) {
	if m := etcOffset().FindStringSubmatch(plain(text)); m != nil {
		return offsetName(text, map[string]string{"+": "-", "-": "+"}[m[1]], atoi(m[2]), 0)
	}
	if m := utcOffset().FindStringSubmatch(bare(text)); m != nil {
		return offsetName(text, m[1], atoi(m[2]), atoi(m[3]))
	}
	switch zones := zonesCalled(Fold(text)); len(zones) {
	case 0:
		if zone, ok, err := pickedZone(text); ok {
			return zone, err
		}
		return "", refusal.Unknown.Say("zone.unknown", text)
	case 1:
		return zones[0], nil
	default:
		return "", refusal.Ambiguous.Say("zone.ambiguous", text, zones)
	}
}

func offsetName(text, sign string, hours, minutes int) (string, error) {
	switch total := hours*60 + minutes; {
	case total > 14*60, sign == "-" && total > 12*60:
		return "", refusal.Limit.Say("zone.offset", text)
	case total == 0:
		return "UTC", nil
	case minutes == 0:
		return fmt.Sprintf("UTC%s%d", sign, hours), nil
	}
	return fmt.Sprintf("UTC%s%d:%d", sign, hours, minutes), nil
}

func zonesCalled(key string) []string {
	if english, ok := vocabulary()["city"][key]; ok {
		key = Fold(english)
	}
	for _, entry := range zoneWords {
		if among(key, entry.words) {
			return strings.Fields(entry.zones)
		}
	}
	var cities, begun []string
	for zone := range strings.FieldsSeq(zoneNames) {
		switch name, city := Fold(zone), Fold(path.Base(zone)); {
		case name == key:
			return []string{zone}
		case city == key:
			cities = append(cities, zone)
		case key != "" && (strings.HasPrefix(name, key) || strings.HasPrefix(city, key)):
			begun = append(begun, zone)
		}
	}
	if cities != nil {
		return cities[:1] // a city listed twice is one zone with an older name
	}
	for zone := range strings.FieldsSeq(olderZoneNames) {
		if Fold(zone) == key {
			return []string{zone}
		}
	}
	if zones := zonesOfPlace(key); zones != nil {
		return zones
	}
	if len(begun) == 1 {
		return nil // A lone beginning is no evidence: "Cord" may be a town far from Cordoba.
	}
	return begun
}
