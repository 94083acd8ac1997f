package campaign

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/portrait"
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
	// Character is 0 in a record that was written by hand or by an earlier release.
	Character sheet.ID    `json:"character,omitempty"`
	Name      string      `json:"name"`
	Owner     chat.UserID `json:"owner,omitempty"`
	// Extra marks an NPC that was made for one scene. The next with its name is the same racer.
	Extra bool `json:"extra,omitempty"`
	// Within is the private thread that its races were in, if they were in one.
	// Imported says that such races came from a file.
	Within   chat.ChannelID `json:"within,omitempty"`
	Imported bool           `json:"imported,omitempty"`
}

// is reports whether two records are one racer's, and so one row of the standings.
func (r Racer) is(other Racer) bool {
	if r.knownByName() && other.knownByName() {
		return typed.Fold(r.Name) == typed.Fold(other.Name)
	}
	return r.Character == other.Character
}

func (r Racer) knownByName() bool { return r.Extra || r.Character == 0 }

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
		at := slices.IndexFunc(s.Records, func(r Record) bool { return r.is(f.Racer) && r.Within == f.Within && !r.Imported })
		if at < 0 && (sign < 0 || len(s.Records) == MaxRecords) {
			left = append(left, f.Name)
			continue
		}
		if at < 0 {
			at, s.Records = len(s.Records), append(s.Records, Record{})
		}
		r := &s.Records[at]
		if sign > 0 {
			r.Racer = f.Racer
		}
		r.Races += sign
		if f.Crashed {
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

// Credit makes the results of the character with an id those of a character as it
// is now, which may be the same one under another name or with another player.
// Players go on reading the old name of one that has since been hidden.
func (c *Campaign) Credit(id sheet.ID, to *sheet.Character) {
	for i, season := range c.Seasons {
		records := slices.Clone(season.Records)
		for j := range records {
			r := &records[j]
			if r.Character != id {
				continue
			}
			r.Character, r.Owner, r.Extra = to.ID, to.Owner, to.Extra
			if !to.Hidden || to.Met {
				r.Name = to.Name
			}
		}
		c.Seasons[i].Records = records
	}
}

// CreditByName gives some characters the results that an earlier release kept under their names alone.
func (c *Campaign) CreditByName(cast sheet.Cast) {
	for _, season := range c.Seasons {
		for i := range season.Records {
			r := &season.Records[i]
			if racer := cast.Named(r.Name); racer != nil && r.Character == 0 {
				r.Character, r.Owner = racer.ID, racer.Owner
			}
		}
	}
}

// Races counts the races of a character's that are in the standings, in every season.
func (c *Campaign) Races(id sheet.ID) (races int) {
	for _, season := range c.Seasons {
		for _, r := range season.Records {
			if r.Character == id {
				races += r.Races
			}
		}
	}
	return races
}

func (c *Campaign) hasRecord(wanted func(Record) bool) bool {
	return slices.ContainsFunc(c.Seasons, func(s Season) bool { return slices.ContainsFunc(s.Records, wanted) })
}

func (c *Campaign) dropRecords(unwanted func(Record) bool) {
	for i, season := range c.Seasons {
		c.Seasons[i].Records = dropped(season.Records, unwanted)
	}
}

// Standing is one line of the standings. Those who are level on points and wins share a Place.
type Standing struct {
	Name                                string
	Portrait                            portrait.ID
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
			line.Name, line.Portrait = member.Name, member.Portrait
		}
		line.Races, line.Crashes = line.Races+r.Races, line.Crashes+r.Crashes
		for place, times := range r.Places[:min(len(r.Places), len(s.Points))] {
			line.Points += times * s.Points[place]
		}
		if len(r.Places) > 0 {
			line.Wins += r.Places[0]
		}
	}
	rank := func(a, b Standing) int { return cmp.Or(b.Points-a.Points, b.Wins-a.Wins) }
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Or(rank(a, b), cmp.Compare(a.Name, b.Name)) })
	for i := range standings {
		standings[i].Place = i + 1
		if i > 0 && rank(standings[i-1], standings[i]) == 0 {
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
	name, err = sheet.Name("what.season_name", name)
	switch {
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

// KeepsScore reports whether points mean anything yet: someone has raced, or the GM has chosen them.
func (s *Saved) KeepsScore() bool {
	return slices.ContainsFunc(s.Seasons, func(season Season) bool {
		return len(season.Records) > 0 || !slices.Equal(season.Points, standardPoints)
	})
}

// SetPoints changes what each place is worth, for all of the open season.
func (s *Saved) SetPoints(points []int) error {
	err := refusal.Range("what.places", len(points), 1, scene.MaxSeats)
	for i, n := range points {
		err = cmp.Or(err, refusal.Range("what.points", n, 0, maxPoints))
		if i > 0 && n > points[i-1] {
			err = cmp.Or(err, refusal.Illegal.Say("points.rising", i+1, i))
		}
	}
	s.Seasons[s.Season()].Points = points
	return err
}

// SetPools changes what becomes of pools between scenes.
func (s *Saved) SetPools(pools Pools) error {
	s.Pools = pools
	if pools != Carry && pools != Fresh {
		return refusal.Unknown.Say("campaign.unknown_pools", string(pools))
	}
	return nil
}
