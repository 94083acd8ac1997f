package picture

import (
	"fmt"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/words"
)

const (
	// drawnStandings is the most rows. More would make a picture so tall that
	// Discord shows it narrow.
	drawnStandings = 20
	rowPitch       = 38
	firstRow       = headerHeight + rulerHeight + 4
)

// medals are the colours of the first three places.
var medals = map[int]uint32{1: 0xffd23f, 2: 0xeef0f5, 3: 0xd9a273}

func (s *Standings) prepare() error {
	if len(s.Racers) > MaxStandings {
		return fmt.Errorf("can't draw the standings of %d racers", len(s.Racers))
	}
	return nil
}

func (s *Standings) drawn() []Standing { return s.Racers[:min(len(s.Racers), drawnStandings)] }

// cut reports whether some racers are left out.
func (s *Standings) cut() bool { return len(s.Racers) > drawnStandings }

// footnote says what is missing from the table, if anything is.
func (s *Standings) footnote() words.Phrase {
	return words.Sentences(words.If(len(s.Racers) == 0, "picture.no_results"), words.If(s.cut(), "picture.first_of", drawnStandings, len(s.Racers)))
}

func (s *Standings) height() int {
	rows := len(s.drawn())
	if !s.footnote().IsZero() {
		rows++
	}
	return firstRow + rows*rowPitch + 12
}

func (s *Standings) file(a artist) ([]byte, error) { return a.png(s) }

func (s *Standings) draw(c *canvas) {
	c.header(header{title: s.Title, untitled: "picture.standings", round: words.Text(c.artist.legible(s.Season, ""))})
	racers := s.drawn()
	mid := func(row int) float64 { return float64(firstRow+row*rowPitch) + rowPitch/2 - 1 }
	for row, r := range racers {
		ground := asphalt
		if r.Place == 1 {
			ground = mix(asphalt, gold, .2)
		}
		c.block(margin, mid(row)-rowPitch/2+1, width-2*margin, rowPitch-3, ground)
	}
	// Each column is as wide as it needs to be, and the names have what is left.
	right := float64(width - margin - 10)
	column := func(heading words.Key, st style, figure func(Standing) int) {
		w := c.write(c.say(heading), small, muted, right, headerHeight+rulerHeight/2, fromRight)
		for row, r := range racers {
			ink := white
			if figure(r) == 0 {
				ink = muted
			}
			w = max(w, c.write(strconv.Itoa(figure(r)), st, ink, right, mid(row), fromRight))
		}
		right -= w + 16
	}
	column("picture.crashes", small, func(r Standing) int { return r.Crashes })
	column("picture.wins", small, func(r Standing) int { return r.Wins })
	column("picture.races", small, func(r Standing) int { return r.Races })
	column("picture.points", medium, func(r Standing) int { return r.Points })
	for row, r := range racers {
		nameAt := c.portraitBeside(r.Portrait, margin+46, mid(row))
		ink := muted
		if medal, won := medals[r.Place]; won {
			ink = rgb(medal)
		}
		c.badge(r.Place, ink, margin+22, mid(row))
		name, st := c.fit(c.artist.name(r.Name, row+1), medium, small.size, right-nameAt)
		c.write(name, st, white, nameAt, mid(row), fromLeft)
	}
	c.write(c.artist.lang.Plain(s.footnote()), small, muted, width/2, mid(len(racers)), centred)
}

func (s *Standings) alt() description {
	d := description{title: s.Title, scene: words.Say("picture.alt.standings")}
	if season := chat.Clean(s.Season); season != "" {
		d.scene = words.Say("picture.alt.season", season)
	}
	d.scene = words.Sentences(d.scene, words.If(len(s.Racers) == 0, "picture.alt.no_results"), words.If(s.cut(), "picture.alt.first_of", drawnStandings, len(s.Racers)))
	for _, r := range s.drawn() {
		d.accounts = append(d.accounts, account{
			name: r.Name, phrase: "picture.alt.standing", figures: []any{r.Place, r.Points},
			details: words.Say("picture.alt.record", r.Races, r.Wins, r.Crashes),
		})
	}
	return d
}
