package scene

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/rules/race"
)

func TestNarrationCoversRaisesAndSwervesOnly(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 0))
	for o, sentences := range map[race.Order]int{
		{Spend: 3}: 0, {Move: race.Ram}: 0, {Raise: true}: 1, {Move: race.Swerve}: 1, {Raise: true, Move: race.Swerve}: 2,
	} {
		if text := lang.English.Plain(stockNarration(o, "car", false, rng)); strings.Count(text, ".") != sentences {
			t.Errorf("Narration(%+v) = %q, want %d sentences", o, text, sentences)
		}
	}
}

func TestHazardsAreNounPhrases(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 0))
	for range 200 {
		if h := lang.English.Plain(stockHazard(rng)); !strings.HasPrefix(h, "a ") || strings.HasSuffix(h, ".") {
			t.Fatalf("Hazard = %q", h)
		}
	}
}
