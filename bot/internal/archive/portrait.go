package archive

import (
	"encoding/base64"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// longestPortrait is the most characters of one, as a file has it.
var longestPortrait = base64.StdEncoding.EncodedLen(portrait.MaxKept)

// album is the part of a file that holds its portraits, each once.
type album struct {
	Portraits []filedPortrait `json:"portraits,omitempty"`
}

type filedPortrait struct {
	ID   portrait.ID `json:"id"`
	JPEG string      `json:"jpeg"` // in base64
}

func (a album) index(id portrait.ID) int {
	return slices.IndexFunc(a.Portraits, func(p filedPortrait) bool { return p.ID == id })
}

// albumOf gathers the portraits of a cast that is being written out. The cast must be
// a copy, since a character whose picture is missing loses its id.
func albumOf(cast sheet.Cast, stored portrait.Source) (a album) {
	for _, c := range cast {
		if c.Portrait == "" || a.index(c.Portrait) >= 0 {
			continue
		}
		if picture := stored(c.Portrait); picture != nil {
			a.Portraits = append(a.Portraits, filedPortrait{ID: c.Portrait, JPEG: base64.StdEncoding.EncodeToString(picture)})
		} else {
			c.Portrait = ""
		}
	}
	return a
}

// open checks the portrait of each of a file's characters, and returns the pictures. An
// id is worked out again from its picture, so a file can name no portrait but its own.
func (a album) open(cast sheet.Cast) (pictures []portrait.Picture, _ error) {
	for _, c := range cast {
		if c.Portrait == "" {
			continue
		}
		at := a.index(c.Portrait)
		if at < 0 {
			return nil, refusal.Unreadable.Say("portrait.not_in_file", c.Name)
		}
		data, _ := base64.StdEncoding.DecodeString(a.Portraits[at].JPEG) // What is cut short is no picture either.
		picture, err := portrait.Restore(c.Name, data)
		if err != nil {
			return nil, err
		}
		c.Portrait, pictures = picture.ID(), append(pictures, picture)
	}
	return pictures, nil
}
