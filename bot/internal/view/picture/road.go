package picture

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/text/words"
)

const (
	// roomyLanes is the most lanes that each get a line for the name. More
	// would make a picture so tall that Discord shows it narrow.
	roomyLanes  = 8
	rulerHeight = 30
	// Spaces narrower than this have no line of their own.
	narrowestSpace = 9
)

// road is the lanes of a race or chase, which run from 0 to length.
type road struct {
	lanes  []lane
	length int
	// mark is the space with the gold line, or 0.
	mark              int
	markName, endName words.Key
	features          []Feature
	// ruler says what the spaces count, if that needs saying.
	ruler words.Key
	// end draws the end of one lane.
	end func(c *canvas, x, y, h float64)
	// label is the number that a space goes by.
	label func(space int) int
	// slots is the number of lanes to leave room for in a replay, or 0. With it
	// every space is as wide, so that the road stays still from frame to frame.
	slots int
}

// stage is all that the picture of a reveal shows.
type stage struct {
	header header
	road   road
}

func (c *canvas) stage(s stage) {
	c.header(s.header)
	c.road(s.road)
}

func (r road) room() int { return max(r.slots, len(r.lanes)) }

// layout is where a road's parts go, in pixels.
type layout struct {
	roomy bool
	// pitch is from one lane to the next, and strip is the height of its asphalt.
	pitch, strip float64
	left, right  float64
	size         float64 // of a vehicle, against its full size
	start, end   float64 // where a nose is at 0 and at the end
}

func layoutFor(lanes int) layout {
	if lanes <= roomyLanes {
		return layout{roomy: true, pitch: 88, strip: 52, left: margin, right: width - margin, size: 1, start: 112, end: 604}
	}
	return layout{pitch: 38, strip: 35, left: 212, right: width - 58, size: .68, start: 276, end: 584}
}

func roadHeight(lanes int) int {
	return headerHeight + 2*rulerHeight + lanes*int(layoutFor(lanes).pitch) + 8
}

// scale turns a space into the x of a nose there. On a long Track it widens
// the stretch where the running are, or a round's movement would not show.
func (r road) scale(l layout) func(space int) float64 {
	const widestSpace, widestShare, pastEnd = 26, .66, 10
	span, length := l.end-l.start, float64(r.length)
	first, last := length, 0.0
	for _, lane := range r.lanes {
		if !lane.CrashedEarlier {
			first, last = min(first, float64(min(lane.from, lane.to))), max(last, float64(max(lane.from, lane.to)))
		}
	}
	first, last = max(first-1, 0), min(last+1, length)
	wide, narrow := span/length, span/length
	if step := min(widestSpace, widestShare*span/(last-first)); step > 1.5*wide && r.slots == 0 {
		wide, narrow = step, (span-step*(last-first))/(length-(last-first))
	}
	return func(space int) float64 {
		at := max(float64(space), 0)
		if at > length {
			return min(l.end+(at-length)*pastEnd+2*pastEnd, l.right-48)
		}
		return l.start + at*narrow + max(min(at, last)-first, 0)*(wide-narrow)
	}
}

func (c *canvas) road(r road) {
	l := layoutFor(r.room())
	x := r.scale(l)
	var lines []int
	for space := range r.length {
		if space%10 == 0 || min(x(space+1)-x(space), x(space)-x(space-1)) >= narrowestSpace {
			lines = append(lines, space)
		}
	}
	c.ruler(r, x, lines)
	y := float64(headerHeight + rulerHeight)
	for _, lane := range r.lanes {
		top := y + l.pitch - l.strip - 2
		ground := asphalt
		if lane.won {
			ground = mix(asphalt, gold, .2)
		}
		c.block(l.left, top, l.right-l.left, l.strip, ground)
		for _, space := range lines {
			c.block(x(space)-1, top, 2, l.strip, mix(ground, white, .1))
		}
		for _, f := range r.features {
			c.feature(f, x(f.Space), top, l.strip, ground)
		}
		if r.mark > 0 {
			c.dashes(x(r.mark), top, l.strip)
		}
		r.end(c, l.end, top, l.strip)
		if lane.divided {
			c.block(margin, y, width-2*margin, 2, muted)
		}
		c.driver(lane, l, y)
		if lane.progress > 0 {
			c.moving(lane, l, x, top, ground)
		} else {
			c.lane(lane, l, x, top, ground)
		}
		y += l.pitch
	}
	y += rulerHeight/2 + 3
	markName, endName := c.say(r.markName), c.say(r.endName)
	endLeft := min(l.end-4, width-margin-c.measure(endName, slant))
	c.write(endName, slant, white, endLeft, y, fromLeft)
	if r.mark > 0 {
		c.write(markName, slant, gold, min(x(r.mark), endLeft-14-c.measure(markName, slant)/2), y, centred)
	}
	c.legend(r.features, float64(roadHeight(r.room())))
}

// dashes is the gold line across one lane.
func (c *canvas) dashes(x, top, h float64) {
	for i := range 3 {
		c.block(x-2, top+h*(float64(i)+.18)/3, 4, h*.64/3, gold)
	}
}

// ruler numbers as many spaces as have room, the roundest first.
func (c *canvas) ruler(r road, x func(int) float64, lines []int) {
	var taken [][2]float64
	number := func(space int, ink color.RGBA) {
		text := strconv.Itoa(r.label(space))
		half := c.measure(text, small)/2 + 5
		if !slices.ContainsFunc(taken, func(t [2]float64) bool { return math.Abs(t[0]-x(space)) < t[1]+half }) {
			taken = append(taken, [2]float64{x(space), half})
			c.write(text, small, ink, x(space), headerHeight+rulerHeight/2, centred)
		}
	}
	c.write(c.say(r.ruler), small, muted, x(0)-24, headerHeight+rulerHeight/2, fromRight)
	number(r.length, white)
	if r.mark > 0 {
		number(r.mark, gold)
	}
	for _, f := range r.features {
		number(f.Space, f.ink())
	}
	for _, every := range []int{50, 10, 5, 1} {
		for _, space := range lines {
			if space%every == 0 && (every > 1 || x(space+1)-x(space) >= 32) {
				number(space, muted)
			}
		}
	}
	if !layoutFor(r.room()).roomy {
		c.write(c.say("picture.pool"), small, muted, width-margin, headerHeight+rulerHeight/2, fromRight)
	}
}
