package driver

import (
	"math/rand/v2"

	"github.com/jehu/jehu/bot/internal/words"
	"github.com/jehu/jehu/rules/race"
)

// Narration returns a stock line for an order's Raise, and one for its Swerve.
// It is empty for an order with neither.
func Narration(o race.Order, rng *rand.Rand) words.Phrase {
	var lines []words.Key
	if o.Raise {
		lines = append(lines, pick([]words.Key{
			"rival.raise.ramp",
			"rival.raise.red_light",
			"rival.raise.steps",
			"rival.raise.tunnel",
			"rival.raise.crossing",
			"rival.raise.riverbed",
			"rival.raise.roadworks",
			"rival.raise.cliff",
		}, rng))
	}
	if o.Move == race.Swerve {
		lines = append(lines, pick([]words.Key{
			"rival.swerve.handbrake",
			"rival.swerve.forecourt",
			"rival.swerve.buses",
			"rival.swerve.feint",
			"rival.swerve.hairpin",
			"rival.swerve.divider",
		}, rng))
	}
	var said []words.Phrase
	for _, line := range lines {
		said = append(said, words.Say(line))
	}
	return words.Sentences(said...)
}

// Hazard returns a stock hazard for an adrenaline call, as a noun phrase with
// no capital or full stop.
func Hazard(rng *rand.Rand) words.Phrase { return words.Say(pick(Hazards(), rng)) }

// Hazards lists the stock hazards.
func Hazards() []words.Key {
	return []words.Key{
		"hazard.diesel",
		"hazard.trailer",
		"hazard.wheel",
		"hazard.pothole",
		"hazard.poles",
		"hazard.dust",
		"hazard.wreck",
		"hazard.power_line",
		"hazard.goats",
		"hazard.tyre",
		"hazard.rockfall",
		"hazard.washout",
	}
}
