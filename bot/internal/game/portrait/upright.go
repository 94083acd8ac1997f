package portrait

import (
	"bytes"
	"image"

	"github.com/bep/imagemeta"
)

// orientation reads how a camera says that its JPEG is to be turned, from 1 to 8 as EXIF numbers it.
func orientation(format string, data []byte) (turn uint16) {
	if format != "jpeg" {
		return 0
	}
	// A picture whose tags can't be read is taken as it lies.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: imagemeta.JPEG, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			turn, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return turn
}

// upright turns and mirrors a square picture as its orientation asks.
func upright(lying *image.RGBA, orientation uint16) *image.RGBA {
	out, last := image.NewRGBA(lying.Rect), lying.Rect.Dx()-1
	for y := range last + 1 {
		for x := range last + 1 {
			from := image.Pt(x, y)
			switch orientation {
			case 2:
				from = image.Pt(last-x, y)
			case 3:
				from = image.Pt(last-x, last-y)
			case 4:
				from = image.Pt(x, last-y)
			case 5:
				from = image.Pt(y, x)
			case 6:
				from = image.Pt(y, last-x)
			case 7:
				from = image.Pt(last-y, last-x)
			case 8:
				from = image.Pt(last-y, x)
			}
			out.SetRGBA(x, y, lying.RGBAAt(from.X, from.Y))
		}
	}
	return out
}
