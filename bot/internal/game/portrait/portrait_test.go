package portrait

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

var red, blue = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}

// flag is red above and blue below.
func flag(width, height int) image.Image {
	im := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{red, blue})
	draw.Draw(im, image.Rect(0, height/2, width, height), image.NewUniform(blue), image.Point{}, draw.Src)
	return im
}

func encoded(t testing.TB, im image.Image, encode func(io.Writer, image.Image) error) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := encode(&file, im); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func asJPEG(w io.Writer, im image.Image) error { return jpeg.Encode(w, im, nil) }
func asGIF(w io.Writer, im image.Image) error  { return gif.Encode(w, im, nil) }

// turned marks a JPEG with an EXIF orientation, as a phone does.
func turned(file []byte, orientation byte) []byte {
	exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00"
	return slices.Concat(file[:2], []byte(exif), file[2:])
}

func near(a, b color.Color) bool {
	r1, g1, b1, _ := a.RGBA()
	r2, g2, b2, _ := b.RGBA()
	return max(max(r1, r2)-min(r1, r2), max(g1, g2)-min(g1, g2), max(b1, b2)-min(b1, b2)) < 0x1000
}

func TestEveryFormatBecomesAnUprightSquare(t *testing.T) {
	clearWebP, _ := base64.StdEncoding.DecodeString("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==")
	photo := encoded(t, flag(400, 300), asJPEG)
	for name, c := range map[string]struct {
		file                 []byte
		topLeft, bottomRight color.Color
	}{
		"png":           {encoded(t, flag(100, 900), png.Encode), red, blue},
		"gif":           {encoded(t, flag(20, 20), asGIF), red, blue},
		"jpeg":          {photo, red, blue},
		"upside down":   {turned(photo, 3), blue, red},
		"a quarter":     {turned(photo, 6), blue, red},
		"three-quarter": {turned(photo, 8), red, blue},
		"clear webp":    {clearWebP, backdrop, backdrop},
	} {
		kept, err := Shrink(name, c.file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		im, err := kept.Decode()
		if err != nil || im.Bounds() != image.Rect(0, 0, Side, Side) || !near(im.At(9, 9), c.topLeft) || !near(im.At(Side-9, Side-9), c.bottomRight) {
			t.Errorf("%s: %v, from %v to %v", name, err, im.At(9, 9), im.At(Side-9, Side-9))
		}
		if bytes.Contains(kept, []byte("Exif")) {
			t.Errorf("%s: the camera's tags were kept", name)
		}
	}
}

func TestNoiseFitsAndComesBackUnchanged(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(0, 0, Side, Side))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range noise.Pix {
		noise.Pix[i] = byte(255 * max(random.IntN(2), i%4/3))
	}
	kept, err := Shrink("noise", encoded(t, noise, png.Encode))
	if err != nil || len(kept) > MaxKept {
		t.Fatalf("it takes %d bytes: %v", len(kept), err)
	}
	if back, err := Restore("noise", kept); err != nil || back.ID() != kept.ID() {
		t.Errorf("it came back as %s, not %s: %v", back.ID(), kept.ID(), err)
	}
	if _, err := Restore("large", encoded(t, flag(400, 400), asJPEG)); refusal.As(err) == nil {
		t.Errorf("a picture that Jehu did not make was restored: %v", err)
	}
}

// claiming rewrites the size in a PNG's header.
func claiming(file []byte, width, height uint32) []byte {
	file = slices.Clone(file)
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

func TestWhatIsTooLargeOrNoPictureIsRefusedUndecoded(t *testing.T) {
	small, photo := encoded(t, flag(8, 8), png.Encode), encoded(t, flag(8, 8), asJPEG)
	for name, c := range map[string]struct {
		file []byte
		want words.Key
	}{
		"empty":      {nil, "portrait.no_picture"},
		"text":       {[]byte("<svg></svg>"), "portrait.no_picture"},
		"cut short":  {small[:len(small)-20], "portrait.no_picture"},
		"many scans": {append(photo, bytes.Repeat(scanMarker, mostScans)...), "portrait.no_picture"},
		"huge":       {claiming(small, 30000, 30000), "portrait.too_many_pixels"},
		"just over":  {claiming(small, 2049, 2048), "portrait.too_many_pixels"},
		"a sliver":   {claiming(small, 4_000_000, 1), "portrait.too_many_pixels"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Shrink(name, c.file)
		runtime.ReadMemStats(&after)
		if refused := refusal.As(err); refused == nil || refused.Says.Key != c.want {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
			t.Errorf("%s: refusing it took %d bytes", name, used)
		}
	}
}

func FuzzShrink(f *testing.F) {
	f.Add(encoded(f, flag(8, 8), png.Encode))
	f.Add(encoded(f, flag(8, 8), asGIF))
	f.Add(turned(encoded(f, flag(8, 8), asJPEG), 6))
	f.Fuzz(func(t *testing.T, upload []byte) {
		kept, err := Shrink("file", upload)
		if err == nil {
			_, err = Restore("file", kept)
		} else if refusal.As(err) != nil {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

// BenchmarkShrink takes the largest pictures that are allowed.
func BenchmarkShrink(b *testing.B) {
	for name, file := range map[string][]byte{
		"jpeg": encoded(b, flag(4096, 4096), asJPEG),
		"png":  encoded(b, image.NewNRGBA64(image.Rect(0, 0, 2048, 2048)), png.Encode),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Shrink(name, file); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
