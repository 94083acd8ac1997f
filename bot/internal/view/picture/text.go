package picture

import (
	"image"
	"image/color"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/jehu/jehu/bot/internal/text/words"
)

type style struct {
	size   float64
	italic bool
}

var (
	small  = style{size: 20}
	medium = style{size: 24}
	slant  = style{size: 22, italic: true}
)

// Where text lies from the x that it is written at.
const (
	fromLeft  = 0
	centred   = .5
	fromRight = 1
)

func (c *canvas) face(s style) font.Face {
	if c.faces[s] == nil {
		f := c.artist.upright
		if s.italic {
			f = c.artist.italic
		}
		c.faces[s], _ = opentype.NewFace(f, &opentype.FaceOptions{Size: s.size, DPI: 72}) // it has no failure
	}
	return c.faces[s]
}

func (c *canvas) measure(text string, s style) float64 {
	if needsScript(text) {
		return c.typeset(text).width * s.size / em
	}
	return pixels(font.MeasureString(c.face(s), text))
}

// write draws text with its capitals centred on y, and returns its width.
func (c *canvas) write(text string, s style, ink color.RGBA, x, y, anchor float64) float64 {
	w := c.measure(text, s)
	left, baseline := int(x-w*anchor+.5), int(y+.36*s.size+.5)
	if needsScript(text) {
		c.print(c.typeset(text), s.size, ink, float64(left), float64(baseline))
		return w
	}
	d := font.Drawer{Dst: c.im, Src: image.NewUniform(ink), Face: c.face(s), Dot: fixed.P(left, baseline)}
	d.DrawString(text)
	return w
}

// fit makes text no wider than room: smaller first, and then shorter.
func (c *canvas) fit(text string, s style, smallest, room float64) (string, style) {
	for s.size > smallest && c.measure(text, s) > room {
		s.size -= 2
	}
	return shorten(text, func(text string) bool { return c.measure(text, s) <= room }), s
}

func (a artist) name(name string, number int) string {
	return a.legible(name, a.lang.Label("picture.racer", number))
}

func (c *canvas) say(key words.Key, args ...any) string { return c.artist.lang.Label(key, args...) }

// badge is a racer's number on their colour, centred on x, y.
func (c *canvas) badge(number int, ink color.RGBA, x, y float64) {
	c.DrawRoundedRectangle(x-15, y-12, 30, 24, 6)
	c.fill(ink)
	c.write(strconv.Itoa(number), small, night, x, y, centred)
}

// tag is a word on a slanted plate.
type tag struct {
	word       words.Key
	plate, ink color.RGBA
}

func (c *canvas) tagWidth(t tag) float64 { return c.measure(c.say(t.word), tagStyle) + 22 }

var tagStyle = style{size: 20, italic: true}

func (c *canvas) tag(t tag, x, y float64) {
	w := c.tagWidth(t)
	c.polygon(t.plate, x+5, y-13, x+w, y-13, x+w-5, y+13, x, y+13)
	c.write(c.say(t.word), tagStyle, t.ink, x+w/2-1, y, centred)
}
