package picture

import (
	"strconv"

	"github.com/jehu/jehu/bot/internal/text/words"
)

const headerHeight = 104

// header is the top of every picture.
type header struct {
	title    string
	untitled words.Key
	round    words.Phrase
	// outcome follows the round, in gold.
	outcome words.Phrase
	// difficulty is left out if 0.
	difficulty int
}

func (c *canvas) header(h header) {
	const kerbStone = 30
	c.block(0, 0, width, 7, muted) // white would vanish into a light theme
	for x := 0.0; x < width; x += 2 * kerbStone {
		c.block(x, 0, kerbStone, 7, red)
	}
	titleRoom, room := float64(width-2*margin), float64(width-2*margin)
	if h.difficulty != 0 {
		// A speed-limit sign.
		const x, y, r = width - margin - 40, 56, 40
		c.disc(x, y, r, red)
		c.disc(x, y, r-8, white)
		number, s := c.fit(strconv.Itoa(h.difficulty), style{size: 44}, 24, 52)
		c.write(number, s, night, x, y, centred)
		titleRoom -= 2*r + 12
		room = titleRoom - c.write(c.say("picture.difficulty"), small, muted, x-r-8, 80, fromRight) - 12
	}
	title, s := c.fit(c.artist.legible(h.title, c.say(h.untitled)), style{size: 40, italic: true}, 26, titleRoom)
	c.write(title, s, white, margin, 41, fromLeft)
	round, s := c.fit(c.artist.lang.Plain(h.round), medium, small.size, room)
	used := c.write(round, s, muted, margin, 80, fromLeft) + 16
	outcome, s := c.fit(c.artist.lang.Plain(h.outcome), medium, small.size, room-used)
	c.write(outcome, s, gold, margin+used, 80, fromLeft)
}

// victory words the end of a race, given the winners' names.
func victory(winners []string) words.Phrase {
	return words.If(len(winners) > 0, "picture.winners", words.Commas(winners...))
}
