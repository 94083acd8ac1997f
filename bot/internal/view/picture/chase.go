package picture

import (
	"fmt"
	"slices"
	"strconv"
)

// A chase is drawn as a road whose end is the runner's tail, so a pursuer's
// space is what their Lead lacks of the longest.
const (
	longestLead      = 10
	suddenEscapeLead = 7
)

func (ch *Chase) prepare() error {
	number(&ch.Runner.Number, 0)
	for i := range ch.Pursuers {
		p := &ch.Pursuers[i]
		number(&p.Number, i+1)
		p.From, p.To = min(max(p.From, 0), longestLead), min(max(p.To, 0), longestLead)
	}
	return checkSize(len(ch.Pursuers)+1, longestLead)
}

func (ch *Chase) height() int { return roadHeight(len(ch.Pursuers) + 1) }

// caught is true of a crashed runner too, whatever became of the pursuers.
func (ch *Chase) caught() bool {
	return ch.Runner.Crashed || slices.ContainsFunc(ch.Pursuers, func(p Pursuer) bool { return p.Caught })
}

func (ch *Chase) draw(c *canvas) {
	runner := lane{Driver: ch.Runner, from: longestLead, to: longestLead, ahead: true, outcome: tag{tagRunner, kerb, white}}
	outcome := ""
	if ch.Escaped {
		outcome, runner.outcome, runner.won = sayEscapes, tag{tagEscaped, gold, night}, true
	} else if ch.caught() {
		outcome, runner.outcome = sayIsCaught, tag{tagCaught, red, white}
	}
	street := road{
		lanes: []lane{runner}, length: longestLead,
		mark: longestLead - suddenEscapeLead, markName: sayEscapeLine, endName: sayCatchLine, ruler: sayLead,
		label: func(space int) int { return longestLead - space },
		end:   func(c *canvas, x, y, h float64) { c.block(x-2, y, 5, h, white) },
	}
	for _, p := range ch.Pursuers {
		v := lane{Driver: p.Driver, from: longestLead - p.From, to: longestLead - p.To, place: strconv.Itoa(p.To), change: signed(p.To - p.From)}
		if p.Caught {
			v.won, v.outcome = true, tag{tagCatches, gold, night}
		} else if p.DroppedOut {
			v.out, v.outcome = true, tag{tagDroppedOut, kerb, white}
		}
		street.lanes = append(street.lanes, v)
	}
	c.header(header{title: ch.Title, untitled: sayChase, round: fmt.Sprintf(sayRound, ch.Round), outcome: outcome, difficulty: ch.Difficulty})
	c.road(street)
}

func (ch *Chase) alt() description {
	runner := ch.Runner.account(0, altRunner)
	if ch.Escaped {
		runner.states = append(runner.states, altEscaped)
	} else if ch.caught() {
		runner.states = append(runner.states, altCaught)
	}
	all := []account{runner}
	for _, p := range ch.Pursuers {
		a := p.account(p.To-p.From, altAtLead, p.To)
		if p.Caught {
			a.states = append(a.states, altCatches)
		} else if p.DroppedOut {
			a.states = append(a.states, altDroppedOut)
		}
		all = append(all, a)
	}
	return description{ch.Title, fmt.Sprintf(altChase, ch.Round, ch.Difficulty), all}
}
