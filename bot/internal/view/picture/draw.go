package picture

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/sfnt"

	"github.com/jehu/jehu/bot/internal/chat"
)

// These bound the memory and time that a damaged Spec can cost. Games stay
// well within them.
const (
	maxLanes  = 60
	maxLength = 1000
)

// subject is what each kind of Spec knows about itself.
type subject interface {
	// prepare numbers the racers, and checks what drawing relies on.
	prepare() error
	height() int
	draw(c *canvas)
	alt() description
}

// studio holds what is costly to make. Nothing in it outlives a picture but
// capacity, and the lock keeps one picture's pixels in memory at a time.
type studio struct {
	sync.Mutex
	upright, italic *sfnt.Font
	pixels          []byte
	reducer         reducer
	encoder         *png.EncoderBuffer
}

var openStudio = sync.OnceValues(func() (*studio, error) {
	upright, uprightErr := sfnt.Parse(gobold.TTF)
	italic, italicErr := sfnt.Parse(gobolditalic.TTF)
	return &studio{upright: upright, italic: italic}, errors.Join(uprightErr, italicErr)
})

func (s *studio) Get() *png.EncoderBuffer  { return s.encoder }
func (s *studio) Put(b *png.EncoderBuffer) { s.encoder = b }

// Draw makes the PNG and alt text for an encoded Spec. It is safe for
// concurrent use, and the same Spec always gives the same bytes.
func Draw(spec []byte) (chat.File, error) {
	name, what, err := decode(spec)
	if err != nil {
		return chat.File{}, fmt.Errorf("read picture: %w", err)
	}
	s, err := openStudio()
	if err != nil {
		return chat.File{}, fmt.Errorf("load fonts: %w", err)
	}
	data, err := s.render(what)
	if err != nil {
		return chat.File{}, fmt.Errorf("encode picture: %w", err)
	}
	return chat.File{Name: name, Alt: what.alt().text(), Data: data}, nil
}

func decode(data []byte) (name string, what subject, err error) {
	var spec Spec
	if err := json.Unmarshal(data, &spec); err != nil {
		return "", nil, err
	}
	switch spec {
	case Spec{}:
		return "", nil, errors.New("nothing to draw")
	case Spec{Race: spec.Race}:
		name, what = "race.png", spec.Race
	case Spec{Chase: spec.Chase}:
		name, what = "chase.png", spec.Chase
	case Spec{Chart: spec.Chart}:
		name, what = "chart.png", spec.Chart
	case Spec{Standings: spec.Standings}:
		name, what = "standings.png", spec.Standings
	default:
		return "", nil, errors.New("more than one thing to draw")
	}
	return name, what, what.prepare()
}

func checkSize(lanes, length int) error {
	if lanes < 1 || lanes > maxLanes || length < 1 || length > maxLength {
		return fmt.Errorf("can't draw %d racers on a Track of %d", lanes, length)
	}
	return nil
}

func (s *studio) render(what subject) ([]byte, error) {
	s.Lock()
	defer s.Unlock()
	bounds := image.Rect(0, 0, width, what.height())
	size := 4 * bounds.Dx() * bounds.Dy()
	if len(s.pixels) < size {
		s.pixels = make([]byte, size)
	}
	im := &image.RGBA{Pix: s.pixels[:size], Stride: 4 * width, Rect: bounds}
	c := &canvas{Context: gg.NewContextForRGBA(im), im: im, studio: s, faces: map[style]face{}}
	c.block(0, 0, width, float64(bounds.Dy()), night)
	what.draw(c)

	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: s}
	err := encoder.Encode(&out, s.reducer.reduce(im))
	return out.Bytes(), err
}
