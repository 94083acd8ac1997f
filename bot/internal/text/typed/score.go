package typed

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/fury"
)

// Score is an ability's rating, and the points left in its pool.
type Score struct{ Rating, Pool int }

// Scores holds the abilities that were named, and no others.
type Scores map[fury.Ability]Score

// String writes a score as ReadScore reads it.
func (s Score) String() string {
	if s.Pool == s.Rating {
		return strconv.Itoa(s.Rating)
	}
	return fmt.Sprintf("%d/%d", s.Pool, s.Rating)
}

// Three zeros could be thousands.
var zeroFraction = pattern(`(\d)[.,]00?$`)

// NoFraction takes the ".0" or ",00" off a spreadsheet's whole number.
func NoFraction(text string) string {
	return zeroFraction().ReplaceAllString(strings.TrimSpace(text), "$1")
}

// ReadScore reads "20", or "13/20" for a pool of 13. The ability is for the refusal.
func ReadScore(ability fury.Ability, text string) (Score, error) {
	number := plain(text)
	left, right, spent := strings.Cut(number, "/")
	if !spent {
		right = left
	}
	pool, poolOK := whole(NoFraction(left))
	rating, ratingOK := whole(NoFraction(right))
	switch overdrawn := ability == fury.Health || ability == fury.Stability; {
	case !poolOK || !ratingOK || strings.Contains(number, "+"):
		return Score{}, refusal.Unreadable.Say("build.not_whole", ability, text)
	case rating < 0, pool < 0 && !overdrawn:
		return Score{}, refusal.Limit.Say("build.negative", ability, text)
	case max(rating, pool, -pool) > MaxScore:
		return Score{}, refusal.Limit.Say("build.too_high", ability, text, MaxScore)
	}
	return Score{Rating: rating, Pool: pool}, nil
}
