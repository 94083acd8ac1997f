package picture

import (
	"errors"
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

// suddenEscape is the Move that a runner's "dash" is shown as.
const suddenEscape = "sudden escape"

// prepare leaves every chase with Runners.
func (ch *Chase) prepare() error {
	if len(ch.Runners) == 0 {
		ch.Runners = []Runner{{Driver: ch.Runner, Escaped: ch.Escaped, Pursuers: ch.Pursuers}}
	} else if ch.Runner != (Driver{}) || ch.Escaped || len(ch.Pursuers) > 0 {
		return errors.New("both one runner and a list of them")
	}
	index := 0
	for i := range ch.Runners {
		r := &ch.Runners[i]
		number(&r.Number, index)
		index++
		if r.Move == "dash" {
			r.Move = suddenEscape
		}
		r.Caught = !r.Escaped && (r.Caught || r.Crashed || r.CrashedEarlier || slices.ContainsFunc(r.Pursuers, func(p Pursuer) bool { return p.Caught }))
		for j := range r.Pursuers {
			p := &r.Pursuers[j]
			number(&p.Number, index)
			index++
			p.From, p.To = min(max(p.From, 0), longestLead), min(max(p.To, 0), longestLead)
		}
	}
	return checkSize(ch.lanes(), longestLead)
}

func (ch *Chase) lanes() (lanes int) {
	for _, r := range ch.Runners {
		lanes += 1 + len(r.Pursuers)
	}
	return lanes
}

func (ch *Chase) height() int { return roadHeight(ch.lanes()) }

func (ch *Chase) file(s *studio) ([]byte, error) { return s.png(ch) }

func (ch *Chase) draw(c *canvas) { c.stage(ch.stage(c.studio)) }

func (ch *Chase) stage(*studio) stage {
	street := road{
		length: longestLead,
		mark:   longestLead - suddenEscapeLead, markName: sayEscapeLine, endName: sayCatchLine, ruler: sayLead,
		label: func(space int) int { return longestLead - space },
		end:   func(c *canvas, x, y, h float64) { c.block(x-2, y, 5, h, white) },
	}
	for i, r := range ch.Runners {
		v := r.lane()
		v.ruled = i > 0
		street.lanes = append(street.lanes, v)
		for _, p := range r.Pursuers {
			street.lanes = append(street.lanes, p.lane())
		}
	}
	return stage{header{title: ch.Title, untitled: sayChase, round: fmt.Sprintf(sayRound, ch.Round), outcome: ch.outcome(), difficulty: ch.Difficulty}, street}
}

func (r Runner) lane() lane {
	v := lane{Driver: r.Driver, from: longestLead, to: longestLead, ahead: true, outcome: tag{tagRunner, kerb, white}}
	if r.Escaped {
		v.won, v.outcome = true, tag{tagEscaped, gold, night}
	} else if r.Caught {
		v.outcome = tag{tagCaught, red, white}
	}
	return v
}

func (p Pursuer) lane() lane {
	v := lane{Driver: p.Driver, from: longestLead - p.From, to: longestLead - p.To, place: strconv.Itoa(p.To), change: signed(p.To - p.From)}
	if p.Caught {
		v.won, v.outcome = true, tag{tagCatches, gold, night}
	} else if p.DroppedOut {
		v.out, v.outcome = true, tag{tagDroppedOut, kerb, white}
	}
	return v
}

func (ch *Chase) outcome() string {
	escaped, caught := 0, 0
	for _, r := range ch.Runners {
		if r.Escaped {
			escaped++
		} else if r.Caught {
			caught++
		}
	}
	switch {
	case escaped+caught == 0:
		return ""
	case len(ch.Runners) > 1:
		return fmt.Sprintf(sayFates, escaped, caught)
	case escaped > 0:
		return sayEscapes
	}
	return sayIsCaught
}

func (ch *Chase) alt() description {
	d := description{title: ch.Title, scene: fmt.Sprintf(altChase, ch.Round, ch.Difficulty)}
	flees, follows := altRunner, altAtLead
	if len(ch.Runners) > 1 {
		flees, follows = altOneOfRunners, altAtLeadOn
	}
	for _, r := range ch.Runners {
		a := r.account(0, flees)
		if r.Escaped {
			a.states = append(a.states, altEscaped)
		} else if r.Caught {
			a.states = append(a.states, altCaught)
		}
		d.accounts = append(d.accounts, a)
		for _, p := range r.Pursuers {
			a := p.account(p.To-p.From, follows, p.To)
			if p.Caught {
				a.states = append(a.states, altCatches)
			} else if p.DroppedOut {
				a.states = append(a.states, altDroppedOut)
			}
			d.accounts = append(d.accounts, a)
		}
	}
	return d
}
