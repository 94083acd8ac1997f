package typed

import (
	"regexp"
	"strings"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/rules/fury"
)

// Score is an ability's rating, and the points left in its pool.
type Score struct{ Rating, Pool int }

// Scores holds the abilities that were named, and no others.
type Scores map[fury.Ability]Score

// noFraction is how a spreadsheet may end a whole number. Three zeros could be thousands.
var noFraction = regexp.MustCompile(`(\d)[.,]00?$`)

// ReadScore reads "20", or "13/20" for a pool of 13. The ability is for the refusal.
func ReadScore(ability fury.Ability, text string) (Score, error) {
	number := plain(text)
	left, right, spent := strings.Cut(number, "/")
	if !spent {
		right = left
	}
	pool, poolOK := whole(noFraction.ReplaceAllString(strings.TrimSpace(left), "$1"))
	rating, ratingOK := whole(noFraction.ReplaceAllString(strings.TrimSpace(right), "$1"))
	switch overdrawn := ability == fury.Health || ability == fury.Stability; {
	case !poolOK || !ratingOK || strings.Contains(number, "+"):
		return Score{}, refusal.Unreadable.Say("build.not_whole", ability, text)
	case rating < 0, pool < 0 && !overdrawn:
		return Score{}, refusal.Limit.Say("build.negative", ability, text)
	case max(rating, pool, -pool) > maxRating:
		return Score{}, refusal.Limit.Say("build.too_high", ability, text, maxRating)
	}
	return Score{Rating: rating, Pool: pool}, nil
}
