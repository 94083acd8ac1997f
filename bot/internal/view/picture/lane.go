package picture

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/words"
)

// lane is one vehicle on a road, in a race or a chase.
type lane struct {
	Driver
	from, to int
	// place and change are written beside the vehicle, unless they are empty.
	place, change string
	// outcome is a tag such as WINNER. A crash needs none.
	outcome  tag
	won, out bool
	// ahead puts the vehicle past the end of the road.
	ahead bool
	// divided puts a line above the lane, to part one runner's chase from the last.
	divided bool
	// progress is how much of the round has gone by, or 0 once it is over.
	progress float64
}

// moves is each Move as a tag and in alt text.
var moves = map[string]struct{ tag, alt words.Key }{
	"swerve":     {"picture.tag.swerve", "picture.alt.swerve"},
	"ram":        {"picture.tag.ram", "picture.alt.ram"},
	"dash":       {"picture.tag.dash", "picture.alt.dash"},
	suddenEscape: {"picture.tag.sudden_escape", "picture.alt.sudden_escape"},
	"push":       {"picture.tag.push", "picture.alt.push"},
}

// ensureNumber gives a racer without a usable number their place in the list.
func ensureNumber(n *int, index int) {
	if *n < 1 || *n > 99 {
		*n = index + 1
	}
}

func signed(n int) string {
	if n == 0 {
		return ""
	}
	return strings.Replace(fmt.Sprintf("%+d", n), "-", "−", 1)
}

// faded reports whether the driver is no longer in it, and so is drawn greyed.
func (v lane) faded() bool { return v.CrashedEarlier || v.out }

func (v lane) ink() color.RGBA {
	if v.faded() {
		return mix(paint(v.Number), grey, .75)
	}
	return paint(v.Number)
}

// tags are in order of importance, since the last may not fit.
func (v lane) tags() (tags []tag) {
	if v.outcome.word != "" {
		tags = append(tags, v.outcome)
	}
	if v.CrashedEarlier {
		return append(tags, tag{"picture.tag.crashed", mix(asphalt, kerb, .5), muted})
	}
	if v.Crashed {
		tags = append(tags, tag{"picture.tag.crash", red, white})
	}
	if move, known := moves[v.Move]; known {
		tags = append(tags, tag{move.tag, night, v.ink()})
	}
	if v.Raised {
		tags = append(tags, tag{"picture.tag.raise", night, v.ink()})
	}
	return tags
}

// driver writes who is in the lane that starts at y, and their pool.
func (c *canvas) driver(v lane, l layout, y float64) {
	const gauge = 56
	y += 18
	nameAt := c.portraitBeside(v.Portrait, margin+38, y)
	c.badge(v.Number, v.ink(), margin+15, y)
	ink := white
	if v.faded() {
		ink = muted
	}
	pool, outOf, full := c.say("picture.hidden"), c.say("picture.hidden"), 0.0
	if !v.Hidden {
		pool, outOf = strconv.Itoa(v.Pool), fmt.Sprintf("%d/%d", v.Pool, v.Rating)
		full = min(max(float64(v.Pool)/float64(max(v.Rating, 1)), 0), 1)
	}
	if !l.roomy {
		name, s := c.fit(c.artist.name(v.Name, v.Number), style{size: 22}, small.size, l.left-nameAt-4)
		c.write(name, s, ink, nameAt, y, fromLeft)
		c.write(pool, small, ink, width-margin, y-3, fromRight)
		c.gauge(width-margin-32, y+9, 32, 4, full, v.ink())
		return
	}
	c.gauge(l.right-gauge, y-5, gauge, 10, full, v.ink())
	right := l.right - gauge - 8
	right -= c.write(outOf, small, ink, right, y, fromRight) + 6
	right -= c.write(c.say("picture.pool"), small, muted, right, y, fromRight) + 12
	name, s := c.fit(c.artist.name(v.Name, v.Number), medium, small.size, right-nameAt)
	at := nameAt + c.write(name, s, ink, nameAt, y, fromLeft) + 12
	if vehicle := c.artist.legible(c.artist.lang.Plain(words.Vehicle(v.Vehicle)), ""); at+c.measure(vehicle, small) <= right {
		c.write(vehicle, small, mix(grey, muted, .5), at, y+1, fromLeft)
	}
}

func (c *canvas) gauge(x, y, w, h, full float64, ink color.RGBA) {
	c.block(x, y, w, h, kerb)
	c.block(x, y, w*full, h, ink)
}

// lane draws the vehicle and what happened to it on the asphalt at top.
func (c *canvas) lane(v lane, l layout, x func(int) float64, top float64, ground color.RGBA) {
	shape, mid := shapeOf(v.Vehicle), top+l.strip/2
	nose := x(v.to)
	if v.ahead {
		nose = l.right - 2
	}
	// What is drawn takes the asphalt from back to front, and tags go around it.
	back, front := nose-shape.length*l.size, nose
	if v.ahead {
		back = l.end - 4
	} else if v.to > v.from {
		back = c.trail(v, l, back, nose-x(v.from), mid, ground)
	}
	c.pose(v, shape, l, nose, top)
	if v.Crashed && !v.ahead {
		front += 16 * l.size
	}
	if v.place != "" {
		w := c.measure(v.place, medium) + 12
		front = min(front+4, l.right-w)
		c.DrawRoundedRectangle(front, mid-14, w, 28, 7)
		c.fill(night)
		c.write(v.place, medium, white, front+w/2, mid, centred)
		front += w
	}
	if v.to < v.from {
		w := c.measure(v.change, slant) + 20
		at := front + 4
		if at+w > l.right {
			back -= w + 4
			at = back
		} else {
			front = at + w
		}
		c.polygon(mix(v.ink(), ground, .62), at, mid, at+12, mid-14, at+w, mid-14, at+w, mid+14, at+12, mid+14)
		c.write(v.change, slant, white, at+w-5, mid, fromRight)
	}
	c.tags(v, l, back, front, mid)
}

// tags go behind what is drawn from back to front, or else ahead of it.
func (c *canvas) tags(v lane, l layout, back, front, mid float64) {
	for _, t := range v.tags() {
		w := c.tagWidth(t)
		if back-w-4 >= l.left {
			back -= w + 2
			c.tag(t, back-2, mid)
		} else if front+w+6 <= l.right {
			c.tag(t, front+6, mid)
			front += w + 2
		}
	}
}

// trail is the streak behind a vehicle that gained, as long as the gain if that
// leaves room for its figure. It returns where the streak begins.
func (c *canvas) trail(v lane, l layout, tail, gain, mid float64, ground color.RGBA) float64 {
	const bands = 8
	figure := c.measure(v.change, slant) + 10
	start := max(tail-max(gain, figure), l.left)
	step, half := (tail-start)/bands, 12+3*l.size
	for i := range bands {
		c.block(start+float64(i)*step, mid-half+2, step, 2*half-2, mix(ground, v.ink(), .12+.04*float64(i)))
	}
	c.block(start, mid+half-2, tail-start, 3, v.ink())
	c.block((start+tail)/2, mid-half, (tail-start)/2, 3, v.ink())
	if tail-start >= figure-10 {
		c.write(v.change, slant, white, max(tail-5, start+figure-10), mid, fromRight)
	}
	return start
}

// pose draws a vehicle with its nose at x: nose down in a crash, and on its
// roof after one.
func (c *canvas) pose(v lane, s shape, l layout, x, top float64) {
	c.Push()
	defer c.Pop()
	c.Translate(x-vehicleLength*l.size, top+l.strip-4*l.size)
	c.Scale(l.size, l.size)
	switch {
	case v.CrashedEarlier:
		c.ScaleAbout(1, -1, 0, -vehicleHeight/2+2)
		c.vehicle(s, v.ink())
	case v.Crashed:
		c.burst(vehicleLength-3, -22, 26)
		c.RotateAbout(math.Pi/22, 60, 0)
		c.vehicle(s, v.ink())
		c.burst(vehicleLength, -14, 13)
	default:
		c.vehicle(s, v.ink())
	}
}
