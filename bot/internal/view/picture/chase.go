package picture

import (
	"errors"
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/text/words"
)

// A chase is drawn as a road whose end is the runner's tail, so a pursuer's
// space is the longest possible Lead less their own.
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
		ensureNumber(&r.Number, index)
		index++
		if r.Move == "dash" {
			r.Move = suddenEscape
		}
		r.Caught = !r.Escaped && (r.Caught || r.Crashed || r.CrashedEarlier || slices.ContainsFunc(r.Pursuers, func(p Pursuer) bool { return p.Caught }))
		for j := range r.Pursuers {
			p := &r.Pursuers[j]
			ensureNumber(&p.Number, index)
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

func (ch *Chase) file(a artist) ([]byte, error) { return a.png(ch) }

func (ch *Chase) draw(c *canvas) { c.stage(ch.stage(c.artist)) }

func (ch *Chase) stage(artist) stage {
	street := road{
		length: longestLead,
		mark:   longestLead - suddenEscapeLead, markName: "picture.escape_line", endName: "picture.catch_line", ruler: "picture.lead",
		label: func(space int) int { return longestLead - space },
		end:   func(c *canvas, x, y, h float64) { c.block(x-2, y, 5, h, white) },
	}
	for i, r := range ch.Runners {
		v := r.lane()
		v.divided = i > 0
		street.lanes = append(street.lanes, v)
		for _, p := range r.Pursuers {
			street.lanes = append(street.lanes, p.lane())
		}
	}
	return stage{header{title: ch.Title, untitled: "picture.chase", round: words.Say("picture.round", ch.Round), outcome: ch.outcome(), difficulty: ch.Difficulty}, street}
}

func (r Runner) lane() lane {
	v := lane{Driver: r.Driver, from: longestLead, to: longestLead, ahead: true, outcome: tag{"picture.tag.runner", kerb, white}}
	if r.Escaped {
		v.won, v.outcome = true, tag{"picture.tag.escaped", gold, night}
	} else if r.Caught {
		v.outcome = tag{"picture.tag.caught", red, white}
	}
	return v
}

func (p Pursuer) lane() lane {
	v := lane{Driver: p.Driver, from: longestLead - p.From, to: longestLead - p.To, place: strconv.Itoa(p.To), change: signed(p.To - p.From)}
	if p.Caught {
		v.won, v.outcome = true, tag{"picture.tag.catches", gold, night}
	} else if p.DroppedOut {
		v.out, v.outcome = true, tag{"picture.tag.dropped_out", kerb, white}
	}
	return v
}

func (ch *Chase) outcome() words.Phrase {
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
		return words.Phrase{}
	case len(ch.Runners) > 1:
		return words.Say("picture.fates", escaped, caught)
	case escaped > 0:
		return words.Say("picture.escapes")
	}
	return words.Say("picture.is_caught")
}

func (ch *Chase) alt() description {
	d := description{title: ch.Title, scene: words.Say("picture.alt.chase", ch.Round, ch.Difficulty)}
	var flees, follows words.Key = "picture.alt.runner", "picture.alt.at_lead"
	if len(ch.Runners) > 1 {
		flees, follows = "picture.alt.one_of_runners", "picture.alt.at_lead_on"
	}
	for _, r := range ch.Runners {
		a := r.account(0, flees)
		if r.Escaped {
			a.states = append(a.states, words.Say("picture.alt.escaped"))
		} else if r.Caught {
			a.states = append(a.states, words.Say("picture.alt.caught"))
		}
		d.accounts = append(d.accounts, a)
		for _, p := range r.Pursuers {
			a := p.account(p.To-p.From, follows, p.To)
			if p.Caught {
				a.states = append(a.states, words.Say("picture.alt.catches"))
			} else if p.DroppedOut {
				a.states = append(a.states, words.Say("picture.alt.dropped_out"))
			}
			d.accounts = append(d.accounts, a)
		}
	}
	return d
}
