package picture

import (
	"slices"
	"strconv"
)

// key draws each racer's line and their entry beside the plot. A line
// runs on to its entry, or ends in its number, so colour is never the only link.
func (c *canvas) key(lines []Line, p plot) {
	entries := entryHeights(lines, p)
	thickness := 5.0
	if len(lines) > roomyLanes {
		thickness = 3
	}
	// Racers who are level would hide each other, so each keeps a little apart.
	apart := min(thickness, 20/float64(len(lines)))
	y := func(i, space int) float64 { return p.y(space) + apart*(float64(i)-float64(len(lines)-1)/2) }
	runsOn := func(l Line) bool { return !l.Crashed && l.lastRound() == p.rounds }

	c.SetLineJoinBevel()
	for i, l := range slices.Backward(lines) {
		var points []float64
		for j, space := range l.Positions {
			points = append(points, p.x(l.Start+j), y(i, space))
		}
		c.trace(points...)
		if l.Winner {
			c.stroke(thickness+2, paint(l.Number))
		} else {
			c.stroke(thickness, paint(l.Number))
		}
		c.disc(points[0], points[1], thickness, paint(l.Number))
		if runsOn(l) {
			c.trace(plotRight, y(i, l.last()), keyAt-6, entries[i], keyAt+2, entries[i])
			c.stroke(2, paint(l.Number))
			c.disc(plotRight, y(i, l.last()), thickness+2, paint(l.Number))
		}
		c.entry(l, entries[i])
	}
	var ends [][2]float64
	for _, l := range lines {
		if runsOn(l) {
			continue
		}
		x, at := p.x(l.lastRound()), p.y(l.last())
		if l.Crashed {
			c.burst(x, at, 17)
		}
		x, at = min(x+30, plotRight-4), min(at+16, p.bottom)
		for slices.ContainsFunc(ends, func(e [2]float64) bool { return max(e[0]-x, x-e[0]) < 31 && max(e[1]-at, at-e[1]) < 25 }) {
			x -= 32
		}
		ends = append(ends, [2]float64{x, at})
		c.badge(l.Number, paint(l.Number), x, at)
	}
}

// entryHeights puts each entry as near its line's end as their order allows.
func entryHeights(lines []Line, p plot) []float64 {
	heights := make([]float64, len(lines))
	next := float64(plotTop)
	for i, l := range lines {
		heights[i] = max(p.y(l.last()), next)
		next = heights[i] + keyPitch
	}
	next = p.bottom
	for i := range slices.Backward(heights) {
		heights[i] = min(heights[i], next)
		next = heights[i] - keyPitch
	}
	return heights
}

func (c *canvas) entry(l Line, y float64) {
	const nameAt = keyAt + 36
	c.badge(l.Number, paint(l.Number), keyAt+15, y)
	right, ink := float64(width-10), white
	switch {
	case l.Winner:
		c.cup(right-12, y, gold)
		right, ink = right-28, gold
	case l.Crashed:
		c.burst(right-12, y, 13)
		right, ink = right-28, muted
	default:
		right -= c.write(strconv.Itoa(l.last()), small, muted, right, y, fromRight) + 6
	}
	name, s := c.fit(c.artist.name(l.Name, l.Number), style{size: 22}, small.size, right-nameAt)
	c.write(name, s, ink, nameAt, y, fromLeft)
}
