package campaign

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// The limits of the standings.
const (
	MaxSeasons = 50
	MaxRecords = 200 // in a season
	maxPoints  = 999
)

var standardPoints = []int{10, 6, 4, 3, 2, 1}

// Season is running totals, so that reading them never means reading the races.
// Its lists are replaced, and never changed.
type Season struct {
	Name string `json:"name"`
	// Points are by place, from the first.
	Points  []int    `json:"points"`
	Records []Record `json:"records,omitempty"`
}

// Racer is whose a record is.
type Racer struct {
	// Character is 0 for someone outside the cast, who is known by Name alone.
	Character sheet.ID `json:"character,omitempty"`
	Name      string   `json:"name"`
	// Within is the private thread that its races were in, if they were in one.
	Within chat.ChannelID `json:"within,omitempty"`
}

func (r Racer) is(other Racer) bool {
	return r.Character == other.Character && (r.Character != 0 || typed.Fold(r.Name) == typed.Fold(other.Name))
}

// Record is one racer's results. Places counts their finishes in each place, from the first.
type Record struct {
	Racer
	Races   int   `json:"races"`
	Crashes int   `json:"crashes,omitempty"`
	Places  []int `json:"places,omitempty"`
}

// Finish is one racer's result. Place is 0 for one who crashed or left.
type Finish struct {
	Racer
	Place   int  `json:"place,omitempty"`
	Crashed bool `json:"crashed,omitempty"`
}

// Score is one race's results, and the index of the season that they count in.
type Score struct {
	Season   int      `json:"season"`
	Finishes []Finish `json:"finishes"`
}

// Count adds a race to the standings or, with a sign of −1, takes it out. It
// returns the racers for whom there was no room.
func (c *Campaign) Count(score Score, sign int) (left []string) {
	s := &c.Seasons[score.Season]
	s.Records = slices.Clone(s.Records)
	for _, f := range score.Finishes {
		at := slices.IndexFunc(s.Records, func(r Record) bool { return r.is(f.Racer) && r.Within == f.Within })
		if at < 0 && (sign < 0 || len(s.Records) == MaxRecords) {
			left = append(left, f.Name)
			continue
		}
		if at < 0 {
			at, s.Records = len(s.Records), append(s.Records, Record{})
		}
		r := &s.Records[at]
		if r.Racer, r.Races = f.Racer, r.Races+sign; f.Crashed {
			r.Crashes += sign
		}
		if f.Place > 0 {
			r.Places = slices.Concat(r.Places, make([]int, max(0, f.Place-len(r.Places))))
			r.Places[f.Place-1] += sign
		}
	}
	s.Records = slices.DeleteFunc(s.Records, func(r Record) bool { return r.Races == 0 })
	return left
}

// Standing is one line of the standings. Those who are level on points and wins share a Place.
type Standing struct {
	Name                                string
	Place, Points, Races, Wins, Crashes int
}

// Standings ranks a season's racers.
func (c *Campaign) Standings(season int) (standings []Standing) {
	s := c.Seasons[season]
	var racers []Racer
	for _, r := range s.Records {
		at := slices.IndexFunc(racers, r.is)
		if at < 0 {
			at, racers, standings = len(racers), append(racers, r.Racer), append(standings, Standing{Name: r.Name})
		}
		line := &standings[at]
		if member := c.Cast.Get(r.Character); member != nil {
			line.Name = member.Name
		}
		line.Races, line.Crashes = line.Races+r.Races, line.Crashes+r.Crashes
		for place, times := range r.Places[:min(len(r.Places), len(s.Points))] {
			if line.Points += times * s.Points[place]; place == 0 {
				line.Wins += times
			}
		}
	}
	rank := func(a, b Standing) int { return cmp.Or(b.Points-a.Points, b.Wins-a.Wins) }
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Or(rank(a, b), cmp.Compare(a.Name, b.Name)) })
	for i := range standings {
		if standings[i].Place = i + 1; i > 0 && rank(standings[i-1], standings[i]) == 0 {
			standings[i].Place = standings[i-1].Place
		}
	}
	return standings
}

// Season is the index of the open season.
func (s *Saved) Season() int { return len(s.Seasons) - 1 }

// SeasonNames lists the seasons, oldest first.
func (s *Saved) SeasonNames() (names []string) {
	for _, season := range s.Seasons {
		names = append(names, season.Name)
	}
	return names
}

// FindSeason returns the index of the season that someone typed, by name or
// number. For no text that is the open one.
func (s *Saved) FindSeason(text string) (int, error) {
	if text == "" {
		return s.Season(), nil
	}
	if n, err := typed.Number(text); err == nil && n >= 1 && n <= len(s.Seasons) && sheet.Index(s.SeasonNames(), text) < 0 {
		return n - 1, nil
	}
	return typed.Match("noun.season", text, s.SeasonNames())
}

// OpenSeason closes the standings, and opens new ones with the same points.
func (s *Saved) OpenSeason(name string) (err error) {
	switch name, err = sheet.Name("what.season_name", name); {
	case err != nil:
		return err
	case sheet.Index(s.SeasonNames(), name) >= 0:
		return refusal.Illegal.Say("season.taken", name)
	case len(s.Seasons) == MaxSeasons:
		return refusal.Limit.Say("season.full", MaxSeasons)
	}
	points := standardPoints
	if len(s.Seasons) > 0 {
		points = s.Seasons[s.Season()].Points
	}
	s.Seasons = append(s.Seasons, Season{Name: name, Points: points})
	return nil
}

// SetPoints changes what each place is worth, for all of the open season.
func (s *Saved) SetPoints(points []int) error {
	err := refusal.Range("what.places", len(points), 1, scene.MaxSeats)
	for i, n := range points {
		if err = cmp.Or(err, refusal.Range("what.points", n, 0, maxPoints)); i > 0 && n > points[i-1] {
			err = cmp.Or(err, refusal.Illegal.Say("points.rising", i+1, i))
		}
	}
	s.Seasons[s.Season()].Points = points
	return err
}

// SetPools changes what becomes of pools between scenes.
func (s *Saved) SetPools(pools Pools) error {
	if s.Pools = pools; pools != Carry && pools != Fresh {
		return refusal.Unknown.Say("campaign.unknown_pools", string(pools))
	}
	return nil
}
