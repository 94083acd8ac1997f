package dice_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/rules/dice"
)

// The vectors here were worked out with Python's hashlib and hmac.
const (
	anchor = "1c365a0fd8f8af6f6a044edda5203836"
	first  = "58effe835cacfc3589810ee69e187166"
)

func secret() dice.Link { return dice.Link{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} }

func TestChainRunsFromAnchorToSecret(t *testing.T) {
	for n, want := range map[int]string{0: anchor, 1: first, dice.ChainLength: secret().String()} {
		if got := dice.Chain(secret(), n).String(); got != want {
			t.Errorf("link %d = %s, want %s", n, got, want)
		}
	}
	for _, n := range []int{1, 2, 500, dice.ChainLength} {
		if dice.Chain(secret(), n).Hash() != dice.Chain(secret(), n-1) {
			t.Errorf("link %d does not hash to the one before it", n)
		}
	}
}

func TestRollerVectors(t *testing.T) {
	for name, c := range map[string]struct{ sides, want []int }{
		"past the first block": {slices.Repeat([]int{6}, 40), []int{
			6, 4, 1, 2, 1, 6, 1, 4, 2, 2, 3, 3, 1, 5, 1, 6, 6, 1, 1, 2, 3, 2, 4, 6, 5, 2, 4, 3, 1, 5, 1, 2, 4, 1, 1, 1, 3, 5, 3, 3,
		}},
		"with nine bytes passed over": {slices.Repeat([]int{100}, 30), []int{
			2, 7, 14, 51, 42, 56, 32, 9, 9, 39, 39, 62, 30, 99, 31, 74, 82, 18, 17, 85, 85, 13, 82, 94, 45, 75, 79, 87, 5, 99,
		}},
		"mixed dice": {[]int{20, 2, 6, 100, 12, 8, 86, 3}, []int{2, 2, 1, 7, 6, 7, 56, 2}},
	} {
		roll := dice.Chain(secret(), 1).Roller()
		var got []int
		for _, sides := range c.sides {
			got = append(got, roll(sides))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestMisusePanics(t *testing.T) {
	for name, misuse := range map[string]func(){
		"a link before the anchor": func() { dice.Chain(secret(), -1) },
		"a link past the secret":   func() { dice.Chain(secret(), dice.ChainLength+1) },
		"a die without sides":      func() { secret().Roller()(0) },
		"a die too big for a byte": func() { secret().Roller()(257) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			misuse()
		})
	}
}

func TestParseLink(t *testing.T) {
	for _, text := range []string{first, strings.ToUpper(first)} {
		if link, err := dice.ParseLink(text); err != nil || link.String() != first {
			t.Errorf("ParseLink(%q) = %v, %v", text, link, err)
		}
	}
	for _, text := range []string{"", first[2:], first[1:], first + "00", "zz" + first[2:]} {
		if _, err := dice.ParseLink(text); !errors.Is(err, dice.ErrBadLink) {
			t.Errorf("ParseLink(%q) gave %v", text, err)
		}
	}
}

func ExampleChain() {
	anchor, link := dice.Chain(secret(), 0), dice.Chain(secret(), 1)
	fmt.Println(link.Hash() == anchor, link.Roller().Roll(3, 6))
	// Output: true [6 4 1]
}
