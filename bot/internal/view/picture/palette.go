package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
)

// shade groups the colours of a picture whose red, green and blue agree in their
// top five bits.
type shade struct {
	// colour is the one with the longest run, so that flat areas stay exact.
	colour      color.RGBA
	run, pixels int32
	// nearest is its place in the palette so far, and distance is how far off that is.
	nearest  uint8
	distance int32
}

// stretch is a run of equal pixels, which ends before the pixel to.
type stretch struct {
	to    int32
	shade uint16
}

// reducer brings a picture down to 256 colours, which makes its PNG less than
// half the size and quicker to compress.
type reducer struct {
	shades    []shade
	stretches []stretch
	// index leads from a shade's fifteen bits to its place in shades, from 1.
	index [1 << 15]uint16
}

// reduce overwrites im, whose memory the result shares.
func (r *reducer) reduce(im *image.RGBA) *image.Paletted {
	r.survey(im.Pix)
	out := &image.Paletted{Pix: im.Pix[:len(im.Pix)/4], Stride: im.Stride / 4, Rect: im.Rect, Palette: r.choose()}
	from := int32(0)
	for _, s := range r.stretches {
		flood(out.Pix[from:s.to], r.shades[s.shade].nearest)
		from = s.to
	}
	return out
}

// survey finds a picture's stretches, and counts its shades.
func (r *reducer) survey(pix []byte) {
	r.shades, r.stretches = r.shades[:0], r.stretches[:0]
	clear(r.index[:])
	for from := 0; from < len(pix); {
		colour, run := color.RGBA{pix[from], pix[from+1], pix[from+2], 255}, int32(runLength(pix[from:]))
		at := &r.index[topBits(colour)]
		if *at == 0 {
			r.shades = append(r.shades, shade{distance: 1 << 20})
			*at = uint16(len(r.shades))
		}
		s := &r.shades[*at-1]
		s.pixels += run
		if run > s.run {
			s.colour, s.run = colour, run
		}
		from += 4 * int(run)
		r.stretches = append(r.stretches, stretch{to: int32(from / 4), shade: *at - 1})
	}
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

// runLength counts the pixels at the start that equal the first.
func runLength(pix []byte) int {
	const leap = 64 // bytes; most of a picture is flat, and is passed over this way
	first, n := binary.LittleEndian.Uint32(pix), 4
	for n < len(pix) && binary.LittleEndian.Uint32(pix[n:]) == first {
		n += 4
		if n == leap {
			for n+leap <= len(pix) && bytes.Equal(pix[n:n+leap], pix[:leap]) {
				n += leap
			}
		}
	}
	return n / 4
}

// flood fills a run that is not empty, by doubling.
func flood(run []byte, value byte) {
	run[0] = value
	for n := 1; n < len(run); n *= 2 {
		copy(run[n:], run[:n])
	}
}
