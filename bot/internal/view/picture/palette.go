package picture

import (
	"encoding/binary"
	"image"
	"image/color"
)

// shade is the colours of a picture that agree in their top five bits.
type shade struct {
	// colour is the one with the longest run, so that flat areas stay exact.
	colour      color.RGBA
	run, pixels int32
	// nearest is its place in the palette so far, and distance is how far off that is.
	nearest  uint8
	distance int32
}

// reducer brings a picture down to 256 colours, which makes its PNG less than
// half the size and quicker to compress.
type reducer struct {
	shades []shade
	// index leads from a shade's fifteen bits to its place in shades, from 1.
	index [1 << 15]uint16
}

// reduce overwrites im, whose memory the result shares.
func (r *reducer) reduce(im *image.RGBA) *image.Paletted {
	r.shades = r.shades[:0]
	clear(r.index[:])
	runs(im.Pix, func(colour color.RGBA, from, to int) {
		at := &r.index[topBits(colour)]
		if *at == 0 {
			r.shades = append(r.shades, shade{distance: 1 << 20})
			*at = uint16(len(r.shades))
		}
		s, run := &r.shades[*at-1], int32(to-from)
		if s.pixels += run; run > s.run {
			s.colour, s.run = colour, run
		}
	})
	out := &image.Paletted{Pix: im.Pix[:len(im.Pix)/4], Stride: im.Stride / 4, Rect: im.Rect, Palette: r.choose()}
	runs(im.Pix, func(colour color.RGBA, from, to int) {
		nearest, run := r.shades[r.index[topBits(colour)]-1].nearest, out.Pix[from:to]
		for i := range run {
			run[i] = nearest
		}
	})
	return out
}

// choose keeps adding the shade that the palette serves worst.
func (r *reducer) choose() (palette color.Palette) {
	for worst := 0; worst >= 0 && len(palette) < 256; {
		added, most := r.shades[worst].colour, int64(0)
		worst = -1
		for i := range r.shades {
			s := &r.shades[i]
			dr, dg, db := int32(s.colour.R)-int32(added.R), int32(s.colour.G)-int32(added.G), int32(s.colour.B)-int32(added.B)
			if d := dr*dr + dg*dg + db*db; d < s.distance {
				s.distance, s.nearest = d, uint8(len(palette))
			}
			if wrong := int64(s.distance) * int64(s.pixels); wrong > most {
				worst, most = i, wrong
			}
		}
		palette = append(palette, added)
	}
	return palette
}

func topBits(c color.RGBA) int { return int(c.R>>3)<<10 | int(c.G>>3)<<5 | int(c.B>>3) }

// runs visits each stretch of equal pixels, after reading it.
func runs(pix []byte, visit func(colour color.RGBA, from, to int)) {
	for from, to := 0, 0; from < len(pix); from = to {
		pixel := binary.LittleEndian.Uint32(pix[from:])
		for to < len(pix) && binary.LittleEndian.Uint32(pix[to:]) == pixel {
			to += 4
		}
		visit(color.RGBA{byte(pixel), byte(pixel >> 8), byte(pixel >> 16), 255}, from/4, to/4)
	}
}
