package picture

import (
	"image/color"
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	shapable "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	mirror "golang.org/x/text/unicode/bidi"
)

// em is the size that text is set at, before it is scaled to a style's.
const em = 1000

// glyph is placed from the start of its line, at the size of an em.
type glyph struct {
	font  *sfnt.Font
	index sfnt.GlyphIndex
	x, y  float64
}

// setting is a line of glyphs from left to right.
type setting struct {
	glyphs []glyph
	width  float64
}

// run is a stretch of text in one script and one direction.
type run struct {
	text   []rune
	script *script
	level  bidi.Level
}

// typesetter sets text that needs a script. It lasts for one picture.
type typesetter struct {
	latin  *sfnt.Font
	shaper shaping.HarfbuzzShaper
	faces  map[*script]*shapable.Face
	buffer sfnt.Buffer
}

// runs splits text, and orders the parts as they are seen from left to right.
func runs(text []rune) (all []run) {
	var paragraph bidi.Paragraph
	directed, deepest := paragraph.Segment(text, bidi.Neutral), bidi.Level(0)
	for i := range directed.NumRuns() {
		part := directed.Run(i)
		deepest = max(deepest, part.Level)
		for from, to := part.Start, part.Start; from < part.End; from = to {
			in := scriptOf(text[from])
			for to < part.End && scriptOf(text[to]) == in {
				to++
			}
			all = append(all, run{text[from:to], in, part.Level})
		}
	}
	// Rule L2 of the Unicode bidirectional algorithm.
	for level := deepest; level > 0; level-- {
		for from := 0; from < len(all); from++ {
			to := from
			for to < len(all) && all[to].level >= level {
				to++
			}
			slices.Reverse(all[from:to])
			from = to
		}
	}
	return all
}

func (r run) rightToLeft() bool { return r.level%2 == 1 }

// set takes text that is legible.
func (t *typesetter) set(text string) (line setting) {
	for _, r := range runs([]rune(text)) {
		switch r.script {
		case nil:
			t.spell(&line, r, t.latin)
		case cjk:
			t.spell(&line, r, cjk.outlines())
		default:
			t.shape(&line, r)
		}
	}
	return line
}

// spell adds one glyph for each character.
func (t *typesetter) spell(line *setting, r run, f *sfnt.Font) {
	text := string(r.text)
	if r.rightToLeft() {
		text = mirror.ReverseString(text)
	}
	for _, character := range text {
		index, _ := f.GlyphIndex(&t.buffer, character) // on failure, the glyph is a box with no width
		advance, _ := f.GlyphAdvance(&t.buffer, index, fixed.I(em), font.HintingNone)
		line.glyphs = append(line.glyphs, glyph{f, index, line.width, 0})
		line.width += pixels(advance)
	}
}

func (t *typesetter) shape(line *setting, r run) {
	if t.faces[r.script] == nil {
		t.faces[r.script] = shapable.NewFace(r.script.shapes())
	}
	in := shaping.Input{Text: r.text, RunEnd: len(r.text), Direction: di.DirectionLTR, Face: t.faces[r.script], Size: fixed.I(em), Script: r.script.Script}
	if r.rightToLeft() {
		in.Direction = di.DirectionRTL
	}
	for _, g := range t.shaper.Shape(in).Glyphs {
		line.glyphs = append(line.glyphs, glyph{r.script.outlines(), sfnt.GlyphIndex(g.GlyphID), line.width + pixels(g.XOffset), -pixels(g.YOffset)})
		line.width += pixels(g.Advance)
	}
}

func pixels(n fixed.Int26_6) float64 { return float64(n) / 64 }

func (c *canvas) typeset(text string) setting {
	if c.typesetter == nil {
		c.typesetter = &typesetter{latin: c.artist.upright, faces: map[*script]*shapable.Face{}}
	}
	return c.typesetter.set(text)
}

// print draws a line from x, on the baseline y. It is upright in any style,
// since these scripts have no italic.
func (c *canvas) print(line setting, size float64, ink color.RGBA, x, y float64) {
	for _, g := range line.glyphs {
		outline, _ := g.font.LoadGlyph(&c.typesetter.buffer, g.index, fixed.I(em), nil) // on failure, it is blank
		for _, segment := range outline {
			var px, py [3]float64
			for i, p := range segment.Args {
				px[i], py[i] = x+(g.x+pixels(p.X))*size/em, y+(g.y+pixels(p.Y))*size/em
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				c.MoveTo(px[0], py[0])
			case sfnt.SegmentOpLineTo:
				c.LineTo(px[0], py[0])
			case sfnt.SegmentOpQuadTo:
				c.QuadraticTo(px[0], py[0], px[1], py[1])
			case sfnt.SegmentOpCubeTo:
				c.CubicTo(px[0], py[0], px[1], py[1], px[2], py[2])
			}
		}
	}
	c.fill(ink)
}
