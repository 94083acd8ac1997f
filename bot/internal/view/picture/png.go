package picture

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"slices"

	"github.com/klauspost/compress/flate"
)

// image/png has a compressor of its own, which is slower and holds over a
// megabyte. These parts of the format go around a lighter one.
const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	pngPaletted  = "\x08\x03\x00\x00\x00" // a byte for each pixel, and no interlacing
	pngNoFilter  = 0
	zlibHeader   = "\x78\x01"
)

func (a artist) png(what still) ([]byte, error) {
	a.Lock()
	defer a.Unlock()
	c := a.blank(what.height())
	what.draw(c)
	im := a.reducer.reduce(c.im)
	return encodePNG(im, a.pixels[len(im.Pix):])
}

// encodePNG takes an image with no transparency. It may overwrite scratch.
func encodePNG(im *image.Paletted, scratch []byte) ([]byte, error) {
	rows := scratch[:0]
	for row := range slices.Chunk(im.Pix, im.Stride) {
		rows = append(append(rows, pngNoFilter), row...)
	}
	packed := bytes.NewBufferString(zlibHeader)
	packed.Grow(len(rows) / 8)
	if err := flate.StatelessDeflate(packed, rows, true, nil); err != nil {
		return nil, err
	}
	var palette []byte
	for _, ink := range im.Palette {
		r, g, b, _ := ink.RGBA()
		palette = append(palette, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(im.Stride)), uint32(im.Rect.Dy()))
	out := appendChunk([]byte(pngSignature), "IHDR", append(size, pngPaletted...))
	out = appendChunk(out, "PLTE", palette)
	out = appendChunk(out, "IDAT", binary.BigEndian.AppendUint32(packed.Bytes(), adler32.Checksum(rows)))
	return appendChunk(out, "IEND", nil), nil
}

func appendChunk(out []byte, kind string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	summed := len(out)
	out = append(append(out, kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[summed:]))
}
