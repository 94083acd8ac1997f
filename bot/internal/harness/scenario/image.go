package scenario

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
)

// darkroom makes a script's pictures, and looks at the bot's.
type darkroom struct{ *stage }

var imageEncoders = map[string]func(io.Writer, image.Image) error{
	".png": png.Encode,
	".jpg": func(w io.Writer, im image.Image) error { return jpeg.Encode(w, im, nil) },
	".gif": func(w io.Writer, im image.Image) error { return gif.Encode(w, im, nil) },
}

// image writes a picture of one colour into the script's folder.
func (s darkroom) image(l line) error {
	var width, height int
	ink := color.RGBA{A: 255}
	_, err := fmt.Sscanf(l.args[1]+" "+l.args[2], "%dx%d %2x%2x%2x", &width, &height, &ink.R, &ink.G, &ink.B)
	encode := imageEncoders[filepath.Ext(l.args[0])]
	if err != nil || encode == nil || width < 1 || height < 1 || !filepath.IsLocal(l.args[0]) {
		return fmt.Errorf("want a .png, .jpg or .gif, a size and a colour, as in: image rex.png 300x200 ff0000")
	}
	var file bytes.Buffer
	if err := encode(&file, image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{ink})); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.dir, l.args[0]), file.Bytes(), 0o600)
}

// painted checks whether a picture that was shown since the last action began
// has a patch of a colour, as it does if it holds a portrait that image made.
func (s darkroom) painted(l line) error {
	const leastPixels, tolerance = 100, 12
	var want [3]uint8
	if _, err := fmt.Sscanf(l.args[0], "%2x%2x%2x", &want[0], &want[1], &want[2]); err != nil {
		return fmt.Errorf("%q is not a colour such as ff0000", l.args[0])
	}
	near := func(have uint32, want uint8) bool {
		return max(int(have>>8)-int(want), int(want)-int(have>>8)) <= tolerance
	}
	pixels := 0
	for _, entry := range s.recent() {
		for _, file := range entry.Message.Files {
			im, _, err := image.Decode(bytes.NewReader(file.Data))
			if err != nil {
				continue // It is no picture.
			}
			for y := range im.Bounds().Dy() {
				for x := range im.Bounds().Dx() {
					if r, g, b, _ := im.At(x, y).RGBA(); near(r, want[0]) && near(g, want[1]) && near(b, want[2]) {
						pixels++
					}
				}
			}
		}
	}
	if found := pixels >= leastPixels; found == l.not {
		return fmt.Errorf("the new pictures have %d pixels of %s", pixels, l.args[0])
	}
	return nil
}
