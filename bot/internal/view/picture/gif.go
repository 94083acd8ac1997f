package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
)

// frame is shown for a time, in hundredths of a second.
type frame struct {
	stage stage
	time  int
}

var errTooLarge = errors.New("the replay is too large")

// unchanged marks the pixels that a frame leaves as they were. Nothing is drawn
// in a colour near it.
var unchanged = color.RGBA{255, 0, 255, 255}

// image/gif wants every frame in memory at once. So each is encoded as a file
// of its own, and these parts of the format join them.
const (
	gifHeaderSize = 13
	gifLoop       = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer    = ";"
)

// gif gives up with errTooLarge as soon as the file reaches limit.
func (a artist) gif(frames []frame, height, limit int) ([]byte, error) {
	var out []byte
	var one bytes.Buffer
	shown := make([]byte, 4*width*height)
	for i, f := range frames {
		one.Reset()
		if err := a.frame(&one, f, height, shown); err != nil {
			return nil, err
		}
		if i == 0 {
			out = append(append(out, one.Bytes()[:gifHeaderSize]...), gifLoop...)
		}
		out = append(out, one.Bytes()[gifHeaderSize:one.Len()-len(gifTrailer)]...)
		if len(out)+len(gifTrailer) >= limit {
			return nil, errTooLarge
		}
	}
	return append(out, gifTrailer...), nil
}

// frame encodes what differs from shown, and brings shown up to date. It locks
// the studio for one frame only, so that reveals are drawn in between.
func (a artist) frame(w *bytes.Buffer, f frame, height int, shown []byte) error {
	a.Lock()
	defer a.Unlock()
	c := a.blank(height)
	c.stage(f.stage)
	for i := 0; i < len(shown); i += 4 {
		now, was := (*[4]byte)(c.im.Pix[i:]), (*[4]byte)(shown[i:])
		if *now == *was {
			*now = [4]byte{unchanged.R, unchanged.G, unchanged.B, unchanged.A}
		} else {
			*was = *now
		}
	}
	im := a.reducer.reduce(c.im)
	for i, ink := range im.Palette {
		if ink == unchanged {
			im.Palette[i] = color.RGBA{}
		}
	}
	return gif.EncodeAll(w, &gif.GIF{
		Image: []*image.Paletted{im}, Delay: []int{f.time}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{Width: width, Height: height},
	})
}
