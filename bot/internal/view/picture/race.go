package picture

import (
	"errors"
	"strconv"

	"github.com/jehu/jehu/bot/internal/text/words"
)

func (r *Race) prepare() error {
	for i := range r.Racers {
		ensureNumber(&r.Racers[i].Number, i)
	}
	r.Dash = dashLine(r.Dash, r.Length)
	return errors.Join(checkSize(len(r.Racers), r.Length), prepareFeatures(r.Features, r.Length))
}

// dashLine is 0 for a line that wouldn't be on the Track.
func dashLine(dash, length int) int {
	if dash < 0 || dash >= length {
		return 0
	}
	return dash
}

func (r *Race) height() int { return roadHeight(len(r.Racers)) + legendHeight(len(r.Features)) }

func (r *Race) file(a artist) ([]byte, error) { return a.png(r) }

func (r *Race) draw(c *canvas) { c.stage(r.stage(c.artist)) }

func (r *Race) stage(a artist) stage {
	track := road{
		length: r.Length, mark: r.Dash, markName: "picture.dash_line", endName: "picture.finish_line", features: r.Features,
		label: func(space int) int { return space },
		end:   func(c *canvas, x, y, h float64) { c.chequer(x, y, 3*h/6, h, h/6) },
	}
	var winners []string
	for _, racer := range r.Racers {
		v := lane{Driver: racer.Driver, from: racer.From, to: racer.To, place: strconv.Itoa(racer.To), change: signed(racer.To - racer.From)}
		if racer.Winner {
			v.won, v.outcome = true, tag{"picture.tag.winner", gold, night}
			if racer.Move == "dash" && racer.To < r.Length {
				// A Dash wins without crossing the spaces between.
				v.to, v.place, v.change = r.Length+1, "", ""
			}
			winners = append(winners, a.name(racer.Name, racer.Number))
		}
		track.lanes = append(track.lanes, v)
	}
	return stage{header{title: r.Title, untitled: "picture.race", round: words.Say("picture.round", r.Round), outcome: victory(winners), difficulty: r.Difficulty}, track}
}

func (r *Race) alt() description {
	d := description{title: r.Title, scene: words.Say("picture.alt.race", r.Round, r.Length, r.Difficulty)}
	for _, racer := range r.Racers {
		a := racer.account(racer.To-racer.From, "picture.alt.at", racer.To)
		if racer.Winner {
			a.states = append(a.states, words.Say("picture.alt.winner"))
		}
		d.accounts = append(d.accounts, a)
	}
	for _, f := range r.Features {
		d.accounts = append(d.accounts, account{name: f.Name, phrase: "picture.alt.feature", figures: []any{f.Space, f.change()}})
	}
	return d
}
