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

func TestAnchoringAChainLeavesAWaypointForItsFirstRoll(t *testing.T) {
	var chain Chain
	log := Log{Seq: new(int64), Chain: func() *Chain { return &chain }}
	log.Anchor()
	if got, want := log.Events[0].Header().Link, dice.Chain(chain.Secret, 0).String(); got != want {
		t.Errorf("the anchor is %s, want %s", got, want)
	}
	want := dice.Chain(chain.Secret, 1)
	chain.Secret = dice.Link{}
	if got := chain.use(); got != want {
		t.Errorf("without the secret, the first link is %s, want %s", got, want)
	}
}
