package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/text/words"
)

const (
	plotLeft  = 60
	plotRight = 470
	plotTop   = headerHeight + 20
	// keyAt is the left of the key, and keyPitch the room for each entry.
	keyAt    = 500
	keyPitch = 28
)

func (ch *Chart) prepare() error {
	if ch.Rounds < 0 || ch.Rounds > 2*maxLength {
		return fmt.Errorf("can't chart %d rounds", ch.Rounds)
	}
	for i := range ch.Lines {
		line := &ch.Lines[i]
		ensureNumber(&line.Number, i)
		if line.Start < 0 || line.Start > maxLength || len(line.Positions) > maxLength {
			return fmt.Errorf("can't chart %d rounds from round %d", len(line.Positions), line.Start)
		}
		for j, at := range line.Positions {
			line.Positions[j] = min(max(at, 0), 2*maxLength)
		}
	}
	ch.Lines = slices.DeleteFunc(ch.Lines, func(l Line) bool { return len(l.Positions) == 0 })
	slices.SortStableFunc(ch.Lines, func(a, b Line) int { return cmp.Or(a.class()-b.class(), b.last()-a.last()) })
	ch.Dash = dashLine(ch.Dash, ch.Length)
	return checkSize(len(ch.Lines), ch.Length)
}

func (l Line) last() int      { return l.Positions[len(l.Positions)-1] }
func (l Line) lastRound() int { return l.Start + len(l.Positions) - 1 }

// class sorts winners first, and the crashed last.
func (l Line) class() int {
	switch {
	case l.Winner:
		return 0
	case l.Crashed:
		return 2
	}
	return 1
}

// extent is the last round and the furthest space that the chart must show.
func (ch *Chart) extent() (rounds, furthest int) {
	rounds, furthest = max(ch.Rounds, 1), ch.Length
	for _, l := range ch.Lines {
		rounds, furthest = max(rounds, l.lastRound()), max(furthest, slices.Max(l.Positions))
	}
	return rounds, furthest
}

func (ch *Chart) plotHeight() int { return max(380, keyPitch*len(ch.Lines)) }
func (ch *Chart) height() int     { return plotTop + ch.plotHeight() + 56 }

// plot places rounds and spaces.
type plot struct {
	rounds, furthest int
	bottom           float64
}

func (p plot) x(round int) float64 {
	return plotLeft + (plotRight-plotLeft)*float64(round)/float64(p.rounds)
}

func (p plot) y(space int) float64 {
	return p.bottom - (p.bottom-plotTop)*float64(space)/float64(p.furthest)
}

func (ch *Chart) file(a artist) ([]byte, error) { return a.png(ch) }

func (ch *Chart) draw(c *canvas) {
	p := plot{bottom: float64(plotTop + ch.plotHeight())}
	p.rounds, p.furthest = ch.extent()
	var winners []string
	for _, l := range ch.Lines {
		if l.Winner {
			winners = append(winners, c.artist.name(l.Name, l.Number))
		}
	}
	c.header(header{title: ch.Title, untitled: "picture.race", round: words.Say("picture.rounds", cmp.Or(ch.Rounds, p.rounds)), outcome: victory(winners)})
	c.axes(ch, p)
	c.key(ch.Lines, p)
}

func (c *canvas) axes(ch *Chart, p plot) {
	const pad = 12
	left, w := float64(plotLeft-pad), float64(plotRight-plotLeft+2*pad)
	top, h := float64(plotTop-pad), p.bottom-plotTop+2*pad
	grid := mix(night, asphalt, .6)
	c.block(left, top, w, h, grid)
	for round := 0; round <= p.rounds; round += gridStep(p.rounds) {
		c.block(p.x(round)-1, top, 2, h, mix(grid, white, .07))
		c.write(strconv.Itoa(round), small, muted, p.x(round), p.bottom+32, centred)
	}
	c.write(c.say("picture.round_axis"), small, muted, keyAt, p.bottom+32, fromLeft)
	apart := func(space, of int) bool { return max(p.y(space)-p.y(of), p.y(of)-p.y(space)) >= small.size }
	for space := 0; space <= p.furthest; space += gridStep(p.furthest) {
		c.block(left, p.y(space)-1, w, 2, mix(grid, white, .07))
		if apart(space, ch.Length) && (ch.Dash == 0 || apart(space, ch.Dash)) {
			c.write(strconv.Itoa(space), small, muted, left-6, p.y(space), fromRight)
		}
	}
	c.chequer(left, p.y(ch.Length)-7, w, 14, 7)
	c.write(strconv.Itoa(ch.Length), small, white, left-6, p.y(ch.Length), fromRight)
	if ch.Dash > 0 {
		for x := left; x < left+w-12; x += 20 {
			c.block(x, p.y(ch.Dash)-1, 12, 3, gold)
		}
		c.write(c.say("picture.dash_line"), slant, gold, plotLeft, p.y(ch.Dash)+18, fromLeft)
		if apart(ch.Dash, ch.Length) {
			c.write(strconv.Itoa(ch.Dash), small, gold, left-6, p.y(ch.Dash), fromRight)
		}
	}
}

// gridStep is the least of 1, 2, 5, 10, 20 and so on that counts to n in a few steps.
func gridStep(n int) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if n <= 11*step && (n < 100 || n <= 7*step) {
				return step
			}
		}
	}
}

func (ch *Chart) alt() description {
	rounds, _ := ch.extent()
	rounds = cmp.Or(ch.Rounds, rounds)
	d := description{title: ch.Title, scene: words.Say("picture.alt.chart", rounds, ch.Length)}
	for _, l := range ch.Lines {
		a := account{name: l.Name, phrase: "picture.alt.at", figures: []any{l.last()}}
		if l.Winner {
			a.states = append(a.states, words.Say("picture.alt.winner"))
		} else if l.Crashed {
			a.states = append(a.states, words.Say("picture.alt.crashed_in", l.lastRound()))
		}
		d.accounts = append(d.accounts, a)
	}
	return d
}
