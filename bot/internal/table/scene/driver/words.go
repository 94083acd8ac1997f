package driver

import (
	"math/rand/v2"
	"strings"

	"github.com/jehu/jehu/rules/race"
)

// Narration returns a stock line for an order's Raise, and one for its Swerve.
// It is empty for an order with neither.
func Narration(o race.Order, rng *rand.Rand) string {
	var lines []string
	if o.Raise {
		lines = append(lines, pick([]string{
			"Takes the on-ramp the wrong way.",
			"Runs the red light into four lanes of cross traffic.",
			"Leads everyone down a flight of steps.",
			"Dives into a tunnel where the lights are out.",
			"Goes for the level crossing as the barriers drop.",
			"Leaves the road for a dry riverbed.",
			"Heads straight through the roadworks.",
			"Picks the cliff road, the one with no guardrail.",
		}, rng))
	}
	if o.Move == race.Swerve {
		lines = append(lines, pick([]string{
			"Yanks the handbrake and vanishes down an alley.",
			"Cuts across a petrol station forecourt.",
			"Threads the gap between two buses.",
			"Feints left, then takes the exit on the right.",
			"Drifts the hairpin a hand's width from the wall.",
			"Jumps the central divider.",
		}, rng))
	}
	return strings.Join(lines, " ")
}

// Hazard returns a stock hazard for an adrenaline call, as a noun phrase with
// no capital or full stop.
func Hazard(rng *rand.Rand) string { return pick(Hazards(), rng) }

// Hazards lists the stock hazards.
func Hazards() []string {
	return []string{
		"a slick of spilt diesel",
		"a jackknifing trailer",
		"a loose wheel bouncing down the road",
		"a pothole the size of a bathtub",
		"a load of scaffolding poles sliding off a flatbed",
		"a wall of blinding dust",
		"a burnt-out wreck just past the bend",
		"a fallen power line",
		"a herd of goats in no hurry",
		"a blown front tyre",
		"a rockfall across both lanes",
		"a washed-out stretch of road",
	}
}
