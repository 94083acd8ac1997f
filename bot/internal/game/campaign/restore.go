package campaign

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// maxRaces bounds the counts of a file's standings.
const maxRaces = 1_000_000

// Played reports whether the campaign has a history that an import would destroy.
func (c *Campaign) Played() bool {
	return len(c.Scenes) > 0 || len(c.Seasons) > 1 || len(c.Seasons[0].Records) > 0
}

// Import fills a campaign that has not been Played from a file, through the same
// checks as typed changes. The file's characters must each have been through
// sheet.Vet. The GMs are left to the caller.
func (c *Campaign) Import(s Saved) (err error) {
	c.Name, err = sheet.Name("what.campaign_name", s.Name)
	if err := cmp.Or(refusal.AtKey("campaign", err), refusal.AtKey("pools", c.SetPools(cmp.Or(s.Pools, Carry)))); err != nil {
		return err
	}
	ids := map[sheet.ID]sheet.ID{0: 0}
	for i, member := range s.Cast {
		was := member.ID
		member.ID, member.Shared, member.OwnPools, member.Extra = 0, 0, false, false
		if err := c.Add(member); err != nil {
			return refusal.At(words.Say("import.character", i+1), err)
		}
		if was != 0 {
			ids[was] = member.ID
		}
	}
	for _, track := range s.Tracks {
		if c.Tracks, err = c.Tracks.With(track); err != nil {
			return refusal.AtKey("tracks", err)
		}
	}
	if len(s.Seasons) > 0 {
		c.Seasons = nil
	}
	for _, season := range s.Seasons {
		if err := c.restoreSeason(season, ids); err != nil {
			return refusal.AtKey("seasons", err)
		}
	}
	return nil
}

func (c *Campaign) restoreSeason(s Season, ids map[sheet.ID]sheet.ID) (err error) {
	if err := c.OpenSeason(s.Name); err != nil {
		return err
	}
	for i := range s.Records {
		r := &s.Records[i]
		if _, known := ids[r.Character]; !known {
			ids[r.Character] = sheet.ID(FirstID + c.newID()) // someone since deleted
		}
		r.Character, r.Within = ids[r.Character], chat.ChannelID(sheet.Shorten(string(r.Within), sheet.MaxName))
		r.Name, err = sheet.Name("what.name", r.Name)
		for _, n := range append([]int{r.Races, r.Crashes}, r.Places...) {
			err = cmp.Or(err, refusal.Range("what.races", n, 0, maxRaces))
		}
		if err := cmp.Or(err, refusal.Range("what.places", len(r.Places), 0, scene.MaxSeats)); err != nil {
			return err
		}
	}
	c.Seasons[c.Season()].Records = s.Records
	return cmp.Or(c.SetPoints(s.Points), refusal.Range("what.records", len(s.Records), 0, MaxRecords))
}
