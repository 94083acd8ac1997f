package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
)

// A picture is shown at about half its width on a phone, so no text is under
// 20 pixels. It brings its own background, and so suits any theme.
const (
	width  = 720
	margin = 16
)

var (
	night   = rgb(0x14171f)
	asphalt = rgb(0x2d323e)
	kerb    = rgb(0x484f60)
	grey    = rgb(0x7b8394)
	muted   = rgb(0xaab2c2)
	white   = rgb(0xf6f7fa)
	tyre    = rgb(0x090a0e)
	glass   = rgb(0x1b2738)
	gold    = rgb(0xffd23f)
	red     = rgb(0xdb2b39)
	green   = rgb(0x4cdb8b)
	flame   = rgb(0xff7b1c)

	// paints are light enough to carry dark figures. Neighbours differ most.
	paints = [...]uint32{
		0xff5d5d, 0x45b5ff, 0xffc93c, 0x4cdb8b, 0xc792ff, 0xff9642, 0x52e5e0, 0xff86c8, 0xc2e649, 0xeef0f5,
		0x8c9bff, 0xd9a273, 0x2fbfa4, 0xffb3a1, 0xe86bf0, 0xa8d8ff, 0x7fbf4d, 0xfff09a, 0xd9829a, 0xb5f2c6,
	}
)

func rgb(hex uint32) color.RGBA { return color.RGBA{byte(hex >> 16), byte(hex >> 8), byte(hex), 255} }

// paint is the colour of the racer with that number, from 1.
func paint(number int) color.RGBA { return rgb(paints[(number-1)%len(paints)]) }

// mix goes from a at 0 to b at 1.
func mix(a, b color.RGBA, t float64) color.RGBA {
	between := func(x, y byte) byte { return byte(float64(x) + (float64(y)-float64(x))*t) }
	return color.RGBA{between(a.R, b.R), between(a.G, b.G), between(a.B, b.B), 255}
}

// canvas is one picture being drawn.
type canvas struct {
	*gg.Context
	im     *image.RGBA
	artist artist
	faces  map[style]font.Face
	// typesetter is nil until some text needs it.
	typesetter *typesetter
}

// block fills whole pixels, which is sharper and much quicker than a path.
func (c *canvas) block(x, y, w, h float64, ink color.RGBA) {
	at := func(v float64) int { return int(math.Round(v)) }
	draw.Draw(c.im, image.Rect(at(x), at(y), at(x+w), at(y+h)), image.NewUniform(ink), image.Point{}, draw.Src)
}

func (c *canvas) fill(ink color.RGBA) {
	c.SetColor(ink)
	c.Fill()
}

func (c *canvas) stroke(thickness float64, ink color.RGBA) {
	c.SetColor(ink)
	c.SetLineWidth(thickness)
	c.Stroke()
}

// trace adds a path through points given as x, y, x, y and so on.
func (c *canvas) trace(points ...float64) {
	c.NewSubPath()
	for i := 0; i < len(points); i += 2 {
		c.LineTo(points[i], points[i+1])
	}
}

func (c *canvas) polygon(ink color.RGBA, points ...float64) {
	c.trace(points...)
	c.ClosePath()
	c.fill(ink)
}

func (c *canvas) disc(x, y, r float64, ink color.RGBA) {
	c.DrawCircle(x, y, r)
	c.fill(ink)
}

// chequer fills a rectangle with squares of the given side, or very nearly.
func (c *canvas) chequer(x, y, w, h, side float64) {
	columns, rows := math.Round(w/side), math.Round(h/side)
	c.block(x, y, w, h, white)
	for row := range int(rows) {
		for column := row % 2; column < int(columns); column += 2 {
			c.block(x+float64(column)*w/columns, y+float64(row)*h/rows, w/columns, h/rows, tyre)
		}
	}
}

// burst is the mark of a crash.
func (c *canvas) burst(x, y, r float64) {
	spikes := [...]float64{1, .5, .8, .45, 1.05, .55, .75, .45, 1, .5, .85, .45, .95, .55, .7, .45}
	for layer, ink := range [...]color.RGBA{red, flame, gold} {
		var points []float64
		for i, spike := range spikes {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(spikes)))
			reach := r * spike * (1 - .26*float64(layer))
			points = append(points, x+cos*reach, y+sin*reach)
		}
		c.polygon(ink, points...)
	}
}

// cup is the mark of a winner, 24 pixels square about x, y.
func (c *canvas) cup(x, y float64, ink color.RGBA) {
	c.Push()
	defer c.Pop()
	c.Translate(x, y)
	c.polygon(ink, -7, -11, 7, -11, 7, -3, 5, 1, 1.5, 3, 1.5, 7, 6, 8, 6, 11, -6, 11, -6, 8, -1.5, 7, -1.5, 3, -5, 1, -7, -3)
	c.trace(-5, 0, -10, -3, -11, -8, 11, -8, 10, -3, 5, 0)
	c.stroke(2, ink)
}
