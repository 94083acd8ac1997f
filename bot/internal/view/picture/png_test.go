package picture

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/png"
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestAPNGDecodesToThePixelsThatMadeIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct{ width, height, colours int }{{1, 1, 1}, {7, 3, 2}, {width, 600, 256}} {
		want := image.NewPaletted(image.Rect(0, 0, c.width, c.height), palette.Plan9[:c.colours])
		for i := 0; i < len(want.Pix); i += 1 + rng.IntN(9) {
			want.Pix[i] = byte(rng.IntN(c.colours))
		}
		file, err := encodePNG(want, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := png.Decode(bytes.NewReader(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v comes back changed: %v", c, err)
		}
	}
}
