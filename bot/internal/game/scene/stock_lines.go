package scene

import (
	"math/rand/v2"
	"regexp"

	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/race"
)

// car matches the vehicles that the lines about streets and handbrakes suit.
var car = regexp.MustCompile(`(?i)\b(car|supercar|van|truck|pickup|sedan|coupe|suv|taxi|cab|cruiser|interceptor|limo|jeep)\b`)

// stockNarration returns a stock line for an order's Raise, and one for its Swerve.
// It is empty for an order with neither. A pursuer gets lines of its own, and so
// does a vehicle that may not be a car, which could as well fly or float.
func stockNarration(o race.Order, vehicle string, pursuing bool, rng *rand.Rand) words.Phrase {
	if pursuing || !car.MatchString(vehicle) {
		raises := []words.Key{"rival.any.line", "rival.any.pace", "rival.any.gap"}
		swerves := []words.Key{"rival.any.feint", "rival.any.turn"}
		if pursuing {
			swerves = []words.Key{"rival.pursuit.corner", "rival.pursuit.guess"}
		}
		return words.Sentences(words.If(o.Raise, anyOf(raises, rng)), words.If(o.Move == race.Swerve, anyOf(swerves, rng)))
	}
	var lines []words.Key
	if o.Raise {
		lines = append(lines, anyOf([]words.Key{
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
		lines = append(lines, anyOf([]words.Key{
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

// stockHazard returns a stock hazard for an adrenaline call, as a noun phrase with
// no capital or full stop.
func stockHazard(rng *rand.Rand) words.Phrase { return words.Say(anyOf(StockHazards(), rng)) }

// StockHazards lists the hazards that NPCs call, which are offered to players too.
func StockHazards() []words.Key {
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

func anyOf(keys []words.Key, rng *rand.Rand) words.Key { return keys[rng.IntN(len(keys))] }
