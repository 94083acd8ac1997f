package journal

import (
	"testing"

	"github.com/jehu/jehu/rules/dice"
)

func TestWaypointsGiveEveryLinkOnce(t *testing.T) {
	// The first release's chains are part used, and have no waypoint.
	for _, used := range []int{0, 45} {
		chain := Chain{Secret: dice.Link{7}, Used: used}
		for n := used + 1; n <= dice.ChainLength; n++ {
			if got, want := chain.use(), dice.Chain(chain.Secret, n); got != want {
				t.Fatalf("link %d is %s, want %s", n, got, want)
			}
		}
	}
}
