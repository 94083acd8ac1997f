package picture

import (
	"image/color"
	"math"
)

// moving draws a vehicle part of the way through a round of a replay.
func (c *canvas) moving(v lane, l layout, x func(int) float64, top float64, ground color.RGBA) {
	t := v.progress
	shape, mid := shapeOf(v.Vehicle), top+l.strip/2
	eased, speed := t*t*(3-2*t), math.Sin(math.Pi*t)
	from, to := x(v.from), x(v.to)
	if v.ahead {
		from, to = l.right-2, l.right-2
	}
	nose := from + (to-from)*eased
	switch v.Move {
	case "ram":
		nose = min(nose+16*l.size*speed, l.right-2)
	case "swerve":
		top += 4 * l.size * math.Sin(2*math.Pi*t)
	}
	back, front := nose-shape.length*l.size, nose
	if v.ahead {
		back = l.end - 4
	} else if to > from {
		// Speed lines.
		reach := max(min((14+(to-from)/3)*speed, back-l.left-4), 0)
		for i, share := range [...]float64{.6, 1, .75} {
			c.block(back-4-reach*share, mid+float64(8*i-6)*l.size, reach*share, 2, mix(ground, v.ink(), .6))
		}
		back -= reach + 4
	}
	c.pose(v, shape, l, nose, top)
	if v.Move == "ram" && t >= .5 {
		c.burst(nose+2, mid+6*l.size, 13*l.size)
		front += 12 * l.size
	}
	c.tags(v, l, back, front, mid)
}
