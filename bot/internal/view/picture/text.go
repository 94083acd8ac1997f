package picture

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/jehu/jehu/bot/internal/chat"
)

type face = font.Face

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

func (c *canvas) face(s style) face {
	if c.faces[s] == nil {
		f := c.studio.upright
		if s.italic {
			f = c.studio.italic
		}
		c.faces[s], _ = opentype.NewFace(f, &opentype.FaceOptions{Size: s.size, DPI: 72}) // it has no failure
	}
	return c.faces[s]
}

func (c *canvas) measure(text string, s style) float64 {
	return float64(font.MeasureString(c.face(s), text)) / 64
}

// write draws text with its capitals centred on y, and returns its width.
func (c *canvas) write(text string, s style, ink color.RGBA, x, y, anchor float64) float64 {
	w := c.measure(text, s)
	d := font.Drawer{Dst: c.im, Src: image.NewUniform(ink), Face: c.face(s), Dot: fixed.P(int(x-w*anchor+.5), int(y+.36*s.size+.5))}
	d.DrawString(text)
	return w
}

// fit makes text no wider than room: smaller first, and then shorter. It cuts
// near the end but not at it, since "Biker 1" and "Biker 2" differ only there.
func (c *canvas) fit(text string, s style, smallest, room float64) (string, style) {
	for s.size > smallest && c.measure(text, s) > room {
		s.size -= 2
	}
	runes := []rune(text)
	end := len(strings.TrimRightFunc(text, unicode.IsDigit))
	tail := text[max(end, len(text)-3):]
	for keep := len(runes) - len(tail) - 1; keep > 0 && c.measure(text, s) > room; keep-- {
		text = strings.TrimSpace(string(runes[:keep])) + "…" + tail
	}
	return text, s
}

// legible returns text as the font can show it: without the emoji and accents
// that it lacks. If a letter is missing, or nothing is left, it returns instead.
func (c *canvas) legible(text, instead string) string {
	has := func(r rune) bool {
		glyph, err := c.studio.upright.GlyphIndex(nil, r)
		return err == nil && glyph != 0
	}
	var shown []rune
	for _, r := range norm.NFC.String(chat.Cut(chat.Clean(text), 100)) {
		if has(r) {
			shown = append(shown, r)
			continue
		}
		for _, part := range norm.NFKD.String(string(r)) {
			if has(part) {
				shown = append(shown, part)
			} else if unicode.IsLetter(part) {
				return instead
			}
		}
	}
	if text = chat.Clean(string(shown)); text == "" {
		return instead
	}
	return text
}

func (c *canvas) name(name string, number int) string {
	return c.legible(name, fmt.Sprintf(sayRacer, number))
}

// badge is a racer's number on their colour, centred on x, y.
func (c *canvas) badge(number int, ink color.RGBA, x, y float64) {
	c.DrawRoundedRectangle(x-15, y-12, 30, 24, 6)
	c.fill(ink)
	c.write(strconv.Itoa(number), small, night, x, y, centred)
}

// tag is a word on a slanted plate.
type tag struct {
	word       string
	plate, ink color.RGBA
}

func (c *canvas) tagWidth(t tag) float64 { return c.measure(t.word, tagStyle) + 22 }

var tagStyle = style{size: 20, italic: true}

func (c *canvas) tag(t tag, x, y float64) {
	w := c.tagWidth(t)
	c.polygon(t.plate, x+5, y-13, x+w, y-13, x+w-5, y+13, x, y+13)
	c.write(t.word, tagStyle, t.ink, x+w/2-1, y, centred)
}
