// Package portrait turns a picture that someone uploads into the small copy that
// Jehu keeps. A sheet holds only the copy's ID, and the bytes are stored apart.
package portrait

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"image/color"
	_ "image/gif" // These three and JPEG are the formats that are taken.
	"image/jpeg"
	_ "image/png"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

const (
	// MaxUpload is the most bytes of a picture that is taken.
	MaxUpload = 10 << 20
	// Side is the width and the height of a kept copy, in pixels.
	Side = 192
	// MaxKept is the most bytes of a kept copy.
	MaxKept = 24 << 10

	// mostScans is several times what a camera or an editor writes in a JPEG. Each
	// scan is a pass over the whole picture, and can be written in a few bytes.
	mostScans = 64
)

// backdrop shows through a transparent picture. It suits a dark theme and a light one.
var backdrop = color.RGBA{R: 0x48, G: 0x4f, B: 0x60, A: 0xff}

// ID names a kept copy by its content. It is empty where there is no portrait.
type ID string

// Picture is a kept copy: a square JPEG that holds nothing of the upload but its look.
type Picture []byte

// Source fetches a stored portrait. It gives nil for one that is gone, or can't be read.
type Source func(ID) Picture

// ID returns the picture's id.
func (p Picture) ID() ID {
	sum := sha256.Sum256(p)
	return ID(hex.EncodeToString(sum[:16]))
}

// Decode returns the picture's pixels.
func (p Picture) Decode() (image.Image, error) { return jpeg.Decode(bytes.NewReader(p)) }

// Shrink makes the copy to keep of a PNG, JPEG, WebP or GIF: the square at its middle,
// and the first frame of an animation. Its error is a refusal that gives the file's name.
func Shrink(name string, upload []byte) (Picture, error) {
	unreadable := refusal.Unreadable.Say("portrait.no_picture", name)
	size, format, err := image.DecodeConfig(bytes.NewReader(upload))
	if err != nil || size.Width < 1 || size.Height < 1 {
		return nil, unreadable
	}
	if format == "jpeg" && bytes.Count(upload, scanMarker) > mostScans {
		return nil, unreadable
	}
	side := longestSide(size, format, upload)
	// A decoder works in whole blocks, so a sliver of a picture costs more than its pixels.
	const block = 16
	if int64(max(size.Width, block))*int64(max(size.Height, block)) > int64(side*side) {
		return nil, refusal.Limit.Say("portrait.too_many_pixels", name, size.Width, size.Height, side)
	}
	whole, _, err := image.Decode(bytes.NewReader(upload))
	if err != nil || whole.Bounds().Empty() {
		return nil, unreadable
	}
	return encode(upright(square(whole), orientation(format, upload)))
}

// Restore takes a copy from an export. One that is just as Shrink makes them is
// kept as it is, since each encoding loses a little.
func Restore(name string, data []byte) (Picture, error) {
	size, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err == nil && size.Width == Side && size.Height == Side && len(data) <= MaxKept && bytes.Count(data, scanMarker) == 1 {
		if _, err := Picture(data).Decode(); err == nil {
			return data, nil
		}
	}
	return nil, refusal.Unreadable.Say("portrait.not_kept", name)
}

// These markers can't occur in a JPEG's compressed data.
var (
	scanMarker        = []byte{0xff, 0xda}
	progressiveMarker = []byte{0xff, 0xc2}
)

// longestSide is that of the largest square picture of this kind that can be
// decoded in 64 MiB.
func longestSide(size image.Config, format string, data []byte) int {
	photograph := size.ColorModel == color.YCbCrModel || size.ColorModel == color.GrayModel
	switch progressive := format == "jpeg" && bytes.Contains(data, progressiveMarker); {
	case format == "jpeg" && photograph && !progressive:
		return 4096 // 3 bytes a pixel
	case progressive && !photograph:
		return 1600 // 24, with all its coefficients in memory
	default:
		return 2048 // up to 16, for an interlaced PNG of 16 bits
	}
}

// square scales the middle of a picture to Side. It goes in two steps, because
// the scaler that looks best needs memory in line with its source.
func square(whole image.Image) *image.RGBA {
	const roughSide = 4 * Side
	bounds := whole.Bounds()
	side := min(bounds.Dx(), bounds.Dy())
	middle := image.Rect(0, 0, side, side).Add(bounds.Min).Add(image.Pt((bounds.Dx()-side)/2, (bounds.Dy()-side)/2))

	rough := image.NewRGBA(image.Rect(0, 0, min(side, roughSide), min(side, roughSide)))
	draw.Draw(rough, rough.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	draw.ApproxBiLinear.Scale(rough, rough.Rect, whole, middle, draw.Over, nil)
	small := image.NewRGBA(image.Rect(0, 0, Side, Side))
	draw.CatmullRom.Scale(small, small.Rect, rough, rough.Rect, draw.Src, nil)
	return small
}

// encode lowers the quality until the picture fits in MaxKept, as noise needs.
func encode(im image.Image) (Picture, error) {
	for quality := 88; ; quality /= 2 {
		var file bytes.Buffer
		err := jpeg.Encode(&file, im, &jpeg.Options{Quality: quality})
		if err != nil || file.Len() <= MaxKept || quality <= 1 {
			return file.Bytes(), err
		}
	}
}
