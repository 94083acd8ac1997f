package archive

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestACampaignsWholeNumbersMayHaveAPointOrQuotes(t *testing.T) {
	const file = `{"format": %[1]s, "campaign": "Night League", "characters": [],
		"seasons": [{"name": "Season 1", "points": [%[1]s]}],
		"stories": [{"scene": "Docks", "beats": [{"kind": "says", "round": %[1]s}],
			"result": {"type": "result", "kind": "race", "rounds": %[1]s, "standings": [{"name": "Rex", "place": %[1]s}]}}]}`
	want, err := ReadCampaign(fmt.Appendf(nil, file, "1"))
	if err != nil {
		t.Fatal(err)
	}
	for _, one := range []string{"1.0", `"1"`} {
		got, err := ReadCampaign(fmt.Appendf(nil, file, one))
		if err != nil {
			t.Fatalf("%s: %v", one, err)
		}
		if diff := cmp.Diff(want, got, wholeSheets); diff != "" {
			t.Errorf("%s (-want +got):\n%s", one, diff)
		}
	}
}
