package picture

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Tower is the villains of a notebook, floor by floor.
type Tower struct {
	Title string `json:"title,omitempty"`
	// Floors are from the bottom. A notebook's limits hold for them.
	Floors []Floor `json:"floors"`
	// Shrouded puts a floor in the fog where the roof would be.
	Shrouded bool `json:"shrouded,omitempty"`
}

// Floor is one floor of a Tower.
type Floor struct {
	Number int       `json:"number"`
	People []Villain `json:"people"`
}

// Villain is someone on a Floor.
type Villain struct {
	Name     string      `json:"name"`
	Portrait portrait.ID `json:"portrait,omitempty"`
	Beaten   bool        `json:"beaten,omitempty"`
	// Secret marks someone whom the whole table has yet to be shown.
	Secret bool `json:"secret,omitempty"`
}

const (
	// A room holds one villain, and a floor has its rooms two abreast.
	roomHeight, roomGap = 88, 8
	ledgeHeight         = 10
	faceSide            = 72
	// crownHeight is for the roof or the shrouded floor.
	crownHeight, streetHeight = 150, 58
	// The bottom floor is the widest, and the top one is narrower by at most setBack on each side.
	baseWidth, setBack = 664, 54
	// wallWidth is what a floor has on each side of its rooms.
	wallWidth = 48
)

var (
	stone = rgb(0x3a4050)
	dusk  = rgb(0x3a2447)
	fog   = rgb(0x9a9cba)
)

func (t *Tower) prepare() error {
	crowded := slices.ContainsFunc(t.Floors, func(f Floor) bool { return len(f.People) < 1 || len(f.People) > notebook.MaxOnFloor || f.Number < 1 })
	if crowded || len(t.Floors) < 1 || len(t.Floors) > notebook.MaxFloor {
		return fmt.Errorf("can't draw this tower of %d floors", len(t.Floors))
	}
	return nil
}

func (f Floor) height() int { return (len(f.People)+1)/2*(roomHeight+roomGap) + roomGap + ledgeHeight }

func (t *Tower) height() int {
	height := headerHeight + crownHeight + streetHeight
	for _, f := range t.Floors {
		height += f.height()
	}
	return height
}

func (t *Tower) file(a artist) ([]byte, error) { return a.png(t) }

// inset is how far a floor's walls stand in from the picture's edges.
func (t *Tower) inset(floor int) float64 {
	step := min(18, float64(setBack)/float64(len(t.Floors)))
	return (width-baseWidth)/2 + step*float64(floor)
}

func (t *Tower) draw(c *canvas) {
	ground := float64(t.height() - streetHeight)
	c.skyline(ground)
	top, beaten, people := ground, 0, 0
	for i, f := range t.Floors {
		top -= float64(f.height())
		c.floor(f, t.inset(i), top)
		for _, v := range f.People {
			people++
			if v.Beaten {
				beaten++
			}
		}
	}
	if t.Shrouded {
		c.shroud(t.inset(len(t.Floors)), top)
	} else {
		c.roof(t.inset(len(t.Floors)), top)
	}
	c.street(ground)
	c.block(0, 0, width, headerHeight, night)
	c.header(header{title: t.Title, untitled: "picture.tower", round: words.Say("picture.tower_known", people), outcome: words.If(beaten > 0, "picture.tower_beaten", beaten)})
}

func (c *canvas) floor(f Floor, left, top float64) {
	span, height := width-2*left, float64(f.height())
	c.block(left, top, span, height, stone)
	c.block(left-6, top, span+12, ledgeHeight-3, grey)
	c.block(left, top+ledgeHeight-3, span, 3, tyre)
	c.badge(f.Number, paint(f.Number), left+wallWidth/2, top+(height+ledgeHeight)/2)
	lit := slices.ContainsFunc(f.People, func(v Villain) bool { return !v.Beaten })
	c.windows(width-left-wallWidth+11, top+ledgeHeight+roomGap+4, top+height, lit)

	y := top + ledgeHeight + roomGap
	for row := range slices.Chunk(f.People, 2) {
		each := (span-2*wallWidth+roomGap)/float64(len(row)) - roomGap
		for i, v := range row {
			c.room(v, paint(f.Number), left+wallWidth+float64(i)*(each+roomGap), y, each)
		}
		y += roomHeight + roomGap
	}
}

// windows go dark on a floor where everyone is beaten.
func (c *canvas) windows(x, top, bottom float64, lit bool) {
	for row := 0; top+float64(row)*24+14 < bottom; row++ {
		for column := range 2 {
			ink := glass
			if lit && (row*2+column*3)%5 < 3 {
				ink = mix(gold, flame, .25)
			}
			c.block(x+float64(column)*16, top+float64(row)*24, 10, 14, ink)
		}
	}
}

// room draws one villain: their face, their name, and a word on where they stand.
func (c *canvas) room(v Villain, accent color.RGBA, x, y, w float64) {
	ground, ink := mix(night, accent, .14), white
	var state *tag
	switch {
	case v.Beaten:
		ground, ink, accent = tyre, muted, grey
		state = &tag{"picture.beaten", red, white}
	case v.Secret:
		ground, accent = night, mix(accent, night, .45)
		state = &tag{"picture.secret", muted, night}
	}
	c.block(x, y, w, roomHeight, ground)
	faceAt, mid := x+8, y+roomHeight/2
	if !c.portrait(v.Portrait, faceAt, mid, faceSide) {
		c.block(faceAt, mid-faceSide/2, faceSide, faceSide, accent)
		c.bust(faceAt+faceSide/2, mid+faceSide/2, night)
	}
	nameAt := faceAt + faceSide + 12
	room := x + w - nameAt - 8
	text := c.artist.legible(v.Name, c.say("picture.unreadable_name"))
	largest, stacked, middle := style{size: 34}, medium, mid
	if state != nil {
		largest, stacked, middle = style{size: 30}, small, mid-16
		c.tag(*state, nameAt, mid+25)
	}
	lines := c.nameLines(text, stacked, room)
	if len(lines) > 1 {
		largest = stacked
	}
	for i, line := range lines {
		at := middle + (float64(i)-float64(len(lines)-1)/2)*(stacked.size+3)
		line, s := c.fit(line, largest, small.size, room)
		written := c.write(line, s, ink, nameAt, at, fromLeft)
		if v.Beaten {
			c.block(nameAt-3, at+1, written+6, 2, red)
		}
	}
	if v.Beaten {
		c.cross(faceAt+faceSide/2, mid, faceSide/2-7)
	}
}

// nameLines puts a name on two lines if one would cut it. Where two are too few it
// leaves out the middle, since a name's end is what most often tells it from another.
func (c *canvas) nameLines(text string, s style, room float64) []string {
	parts := strings.Fields(text)
	fits := func(line string, s style) bool { return c.measure(line, s) <= room }
	if fits(text, s) || len(parts) == 1 || needsScript(text) {
		return []string{text}
	}
	first := len(parts) - 1
	for first > 1 && !fits(strings.Join(parts[:first], " "), s) {
		first--
	}
	second := strings.Join(parts[first:], " ")
	for from := first + 1; from < len(parts) && !fits(second, small); from++ {
		second = "…" + strings.Join(parts[from:], " ")
	}
	return []string{strings.Join(parts[:first], " "), second}
}

// bust is a figure in a high collar, for someone with no portrait. It stands on x, y.
func (c *canvas) bust(x, y float64, ink color.RGBA) {
	c.Push()
	defer c.Pop()
	c.Translate(x, y)
	c.DrawEllipse(0, -42, 13, 16)
	c.fill(ink)
	c.polygon(ink, -32, 0, -28, -13, -15, -19, -21, -35, -6, -25, 6, -25, 21, -35, 15, -19, 28, -13, 32, 0)
}

func (c *canvas) cross(x, y, r float64) {
	for _, pen := range []struct {
		thickness float64
		ink       color.RGBA
	}{{12, tyre}, {7, red}} {
		c.trace(x-r, y-r, x+r, y+r)
		c.trace(x+r, y-r, x-r, y+r)
		c.stroke(pen.thickness, pen.ink)
	}
}

func (t *Tower) alt() description {
	d := description{title: t.Title, scene: words.Sentences(words.Say("picture.alt.tower"), words.If(t.Shrouded, "picture.alt.shrouded"))}
	for _, f := range slices.Backward(t.Floors) {
		for _, v := range f.People {
			states := []words.Phrase{words.If(v.Beaten, "picture.alt.beaten"), words.If(v.Secret, "notebook.secret")}
			d.accounts = append(d.accounts, account{name: v.Name, phrase: "picture.alt.villain", figures: []any{f.Number}, states: states})
		}
	}
	return d
}
