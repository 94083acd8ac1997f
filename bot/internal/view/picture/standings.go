package picture

import (
	"fmt"
	"strconv"

	"github.com/jehu/jehu/bot/internal/chat"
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

// footnote says what is missing from the table, if anything is.
func (s *Standings) footnote(none, firstOf string) string {
	switch {
	case len(s.Racers) == 0:
		return none
	case len(s.Racers) > drawnStandings:
		return fmt.Sprintf(firstOf, drawnStandings, len(s.Racers))
	}
	return ""
}

func (s *Standings) height() int {
	rows := len(s.drawn())
	if s.footnote(sayNoResults, sayFirstOf) != "" {
		rows++
	}
	return firstRow + rows*rowPitch + 12
}

func (s *Standings) file(in *studio) ([]byte, error) { return in.png(s) }

func (s *Standings) draw(c *canvas) {
	c.header(header{title: s.Title, untitled: sayStandings, round: c.studio.legible(s.Season, "")})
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
	column := func(heading string, st style, figure func(Standing) int) {
		w := c.write(heading, small, muted, right, headerHeight+rulerHeight/2, fromRight)
		for row, r := range racers {
			ink := white
			if figure(r) == 0 {
				ink = muted
			}
			w = max(w, c.write(strconv.Itoa(figure(r)), st, ink, right, mid(row), fromRight))
		}
		right -= w + 16
	}
	column(sayCrashes, small, func(r Standing) int { return r.Crashes })
	column(sayWins, small, func(r Standing) int { return r.Wins })
	column(sayRaces, small, func(r Standing) int { return r.Races })
	column(sayPoints, medium, func(r Standing) int { return r.Points })
	for row, r := range racers {
		const nameAt = margin + 46
		ink := muted
		if medal, won := medals[r.Place]; won {
			ink = rgb(medal)
		}
		c.badge(r.Place, ink, margin+22, mid(row))
		name, st := c.fit(c.studio.name(r.Name, row+1), medium, small.size, right-nameAt)
		c.write(name, st, white, nameAt, mid(row), fromLeft)
	}
	c.write(s.footnote(sayNoResults, sayFirstOf), small, muted, width/2, mid(len(racers)), centred)
}

func (s *Standings) alt() description {
	d := description{title: s.Title, scene: altStandings}
	if season := chat.Clean(s.Season); season != "" {
		d.scene = fmt.Sprintf(altSeason, season)
	}
	if note := s.footnote(altNoResults, altFirstOf); note != "" {
		d.scene += " " + note
	}
	for _, r := range s.drawn() {
		d.accounts = append(d.accounts, account{
			name: r.Name, phrase: altStanding, figures: []any{r.Place, r.Points},
			details: []string{fmt.Sprintf(altRecord, r.Races, r.Wins, r.Crashes)},
		})
	}
	return d
}
