package picture

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/sfnt"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/text/lang"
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
	file(a artist) ([]byte, error)
	alt() description
}

// still is a subject that is one image.
type still interface {
	height() int
	draw(c *canvas)
}

// studio holds the fonts and buffers that all pictures share. A picture leaves no
// state in it, and the lock keeps one picture's pixels in memory at a time.
type studio struct {
	sync.Mutex
	upright, italic *sfnt.Font
	pixels          []byte
	reducer         reducer
}

// artist is the studio at work on one picture, in that picture's language.
type artist struct {
	*studio
	lang    *lang.Language
	gallery gallery
}

var openStudio = sync.OnceValues(func() (*studio, error) {
	upright, uprightErr := sfnt.Parse(gobold.TTF)
	italic, italicErr := sfnt.Parse(gobolditalic.TTF)
	return &studio{upright: upright, italic: italic}, errors.Join(uprightErr, italicErr)
})

// Draw makes the file and alt text for an encoded Spec. It is safe for
// concurrent use, and the same Spec always gives the same bytes. With nil portraits,
// it draws none.
func Draw(encoded []byte, portraits portrait.Source) (chat.File, error) {
	var spec Spec
	if err := json.Unmarshal(encoded, &spec); err != nil {
		return chat.File{}, fmt.Errorf("read picture: %w", err)
	}
	name, what, err := spec.subject()
	if err != nil {
		return chat.File{}, fmt.Errorf("read picture: %w", err)
	}
	s, err := openStudio()
	if err != nil {
		return chat.File{}, fmt.Errorf("load fonts: %w", err)
	}
	l := lang.For(spec.Language)
	data, err := what.file(artist{studio: s, lang: l, gallery: gallery{portraits: portraits, scaled: map[tile]*image.RGBA{}}})
	if err != nil {
		return chat.File{}, fmt.Errorf("encode picture: %w", err)
	}
	return chat.File{Name: name, Alt: what.alt().text(l), Data: data}, nil
}

// subject returns what the Spec describes, ready to draw, and its file's name.
func (spec Spec) subject() (name string, what subject, err error) {
	spec.Language = ""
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
	case Spec{Replay: spec.Replay}:
		name, what = "replay.gif", &replay{specs: spec.Replay.Reveals}
	case Spec{Tower: spec.Tower}:
		name, what = "tower.png", spec.Tower
	case Spec{Portrait: spec.Portrait}:
		name, what = "portrait.jpg", spec.Portrait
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

// blank returns a canvas that is the caller's for as long as they hold the lock.
func (a artist) blank(height int) *canvas {
	size := 4 * width * height
	if len(a.pixels) < size {
		a.pixels = make([]byte, size)
	}
	im := &image.RGBA{Pix: a.pixels[:size], Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	c := &canvas{Context: gg.NewContextForRGBA(im), im: im, artist: a, faces: map[style]font.Face{}}
	c.block(0, 0, width, float64(height), night)
	return c
}
