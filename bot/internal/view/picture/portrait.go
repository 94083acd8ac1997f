package picture

import (
	"errors"
	"image"

	"golang.org/x/image/draw"

	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Portrait is a character's portrait by itself.
type Portrait struct {
	ID   portrait.ID `json:"id"`
	Name string      `json:"name"`
}

// besideName is the side of a portrait in a lane or a row.
const besideName = 32

func (p *Portrait) prepare() error { return nil }

func (p *Portrait) file(a artist) ([]byte, error) {
	if stored := a.gallery.fetch(p.ID); stored != nil {
		return stored, nil
	}
	return nil, errors.New("the portrait is gone")
}

func (p *Portrait) alt() description { return description{scene: words.Say("portrait.alt", p.Name)} }

// gallery holds the portraits of one picture, each fetched and scaled once for all its frames.
type gallery struct {
	portraits portrait.Source
	scaled    map[tile]*image.RGBA
}

type tile struct {
	id   portrait.ID
	side int
}

func (g gallery) fetch(id portrait.ID) portrait.Picture {
	if id == "" || g.portraits == nil {
		return nil
	}
	return g.portraits(id)
}

// scale is nil if there is no such portrait.
func (g gallery) scale(t tile) *image.RGBA {
	if im, known := g.scaled[t]; known || t.id == "" {
		return im
	}
	var im *image.RGBA
	if whole, err := g.fetch(t.id).Decode(); err == nil {
		im = image.NewRGBA(image.Rect(0, 0, t.side, t.side))
		draw.CatmullRom.Scale(im, im.Rect, whole, whole.Bounds(), draw.Src, nil)
	}
	g.scaled[t] = im
	return im
}

// portrait draws a stored portrait as a square whose left edge has its middle at
// x, y. It reports whether there was one, so that a layout can do without.
func (c *canvas) portrait(id portrait.ID, x, y float64, side int) bool {
	im := c.artist.gallery.scale(tile{id, side})
	if im == nil {
		return false
	}
	draw.Draw(c.im, im.Rect.Add(image.Pt(int(x), int(y)-side/2)), im, image.Point{}, draw.Src)
	return true
}

// portraitBeside draws a portrait where a name would begin, and returns where the name now begins.
func (c *canvas) portraitBeside(id portrait.ID, x, y float64) (nameAt float64) {
	if c.portrait(id, x, y, besideName) {
		return x + besideName + 8
	}
	return x
}

// SetPortraits gives each driver of a race or a chase the portrait that goes with their name.
func (s *Spec) SetPortraits(of func(name string) portrait.ID) {
	set := func(d *Driver) { d.Portrait = of(d.Name) }
	setPursuers := func(pursuers []Pursuer) {
		for i := range pursuers {
			set(&pursuers[i].Driver)
		}
	}
	if s.Race != nil {
		for i := range s.Race.Racers {
			set(&s.Race.Racers[i].Driver)
		}
	}
	if s.Chase != nil {
		if s.Chase.Runner.Name != "" {
			set(&s.Chase.Runner)
		}
		setPursuers(s.Chase.Pursuers)
		for i := range s.Chase.Runners {
			set(&s.Chase.Runners[i].Driver)
			setPursuers(s.Chase.Runners[i].Pursuers)
		}
	}
}
