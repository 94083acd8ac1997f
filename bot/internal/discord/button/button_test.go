package button

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

func TestEveryIDComesBackAsItWent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := func(name string) int { return rapid.IntRange(0, math.MaxInt32).Draw(t, name) }
		id := ID{
			Verb: Verb(rapid.StringMatching(`[a-z]{1,16}`).Draw(t, "verb")), Table: chat.ChannelID(rapid.StringMatching(`[0-9]{0,20}`).Draw(t, "table")),
			Epoch: chat.Snowflake(rapid.Uint64().Draw(t, "epoch")), Who: sheet.ID(n("who")), Target: sheet.ID(n("target")), Item: n("item"), N: n("n"),
			Flag: rapid.Bool().Draw(t, "flag"), Word: rapid.StringMatching(`[a-z]{0,12}`).Draw(t, "word"),
		}
		if got, err := Parse(id.String()); err != nil || got != id {
			t.Fatalf("%s parses as %+v, %v", id, got, err)
		}
	})
}

func TestTheLongestIDFits(t *testing.T) {
	const most = math.MaxInt32
	id := ID{
		Verb: Verb(strings.Repeat("v", 16)), Table: "18446744073709551615", Epoch: math.MaxUint64,
		Who: most, Target: most, Item: most, N: most, Flag: true, Word: strings.Repeat("w", 12),
	}
	if n := len(id.String()); n > chat.MaxCustomID {
		t.Errorf("%s has %d characters", id, n)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"1:cancel", "1:seal:858333414820591819:c1s0059sa9si:1:2::3:1:ram", "", "2:join", "1:join:", "1:join:1:0", "1:join:1:zzzzzzzzzzzzz", "1:join\n", "1:a:::::::::",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, err := Parse(text)
		if err != nil {
			if refused := refusal.As(err); refused == nil || refused.Code != refusal.Stale {
				t.Fatalf("%q: %v is not the refusal of an unknown button", text, err)
			}
		} else if id.String() != text || len(text) > chat.MaxCustomID {
			t.Fatalf("%q is taken for %s", text, id)
		}
	})
}
