package driver

import (
	"math/rand/v2"

	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/race"
)

// chaseRounds is how many rounds an NPC spreads its pool over in a chase.
const chaseRounds = 5

// Chase chooses a legal order for driver me, who may be the runner or a pursuer.
func Chase(style Style, s chase.State, me int, rng *rand.Rand) race.Order {
	return chaseOrder(style, s, me, &effort{search: fullSearch}, rng)
}

func chaseOrder(style Style, s chase.State, me int, e *effort, rng *rand.Rand) race.Order {
	t := turn{style.temper(), s, me, rng}
	if ending, _ := s.Ending(); ending != "" || !t.legal(race.Order{}) {
		return race.Order{}
	}
	if style.searches() {
		return aceInChase(t, s, e)
	}
	rival, lead, theirs := opposition(s, me)
	// toWin and toLose are how far the Lead is from each end, as this driver sees it.
	toWin, toLose := lead, chase.MaxLead-lead
	if me == s.Runner {
		toWin, toLose = toLose, toWin
	}
	if o, ok := t.push(toLose > 2 && theirs >= 4); ok {
		return o
	}

	// A Sudden Escape must beat every pursuer, so it takes a spend they won't expect.
	escape := t.sure(race.Order{Move: race.Dash})
	escape.Spend = min(escape.Spend+min(theirs, 3), t.pool())
	if t.legal(escape) && t.faces(escape) >= t.nerve {
		return escape
	}

	budget := (t.pool() + chaseRounds - 1) / chaseRounds
	if min(toWin, toLose) <= 2 {
		budget = (t.pool() + 1) / 2
	}
	// A sure roll is worth 2 against a failure; points far past it only buy margin.
	sure := t.sure(race.Order{}).Spend
	o := t.cruise(min(max(budget, sure), sure+3))
	o = t.withRaise(o, t.pool(), t.pool() >= theirs)
	o = t.withRam(o, rival, o.Spend > theirs/chaseRounds)
	return t.withSwerve(o, theirs/2, toLose > 2 && toWin > 1)
}

// opposition returns the opponent who matters most to a driver, the Lead
// between the two, and the largest pool among all the driver's opponents.
func opposition(s chase.State, me int) (rival, lead, pool int) {
	if me != s.Runner {
		return s.Runner, s.Drivers[me].Lead, s.Drivers[s.Runner].Pool
	}
	lead = chase.MaxLead
	for _, i := range s.Pursuers() {
		if s.Drivers[i].Lead <= lead {
			rival, lead = i, s.Drivers[i].Lead
		}
		pool = max(pool, s.Drivers[i].Pool)
	}
	return rival, lead, pool
}
