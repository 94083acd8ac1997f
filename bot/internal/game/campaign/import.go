package campaign

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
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
// sheet.Vet. Its GMs are passed over, since a file makes nobody a GM.
//
// Known are the characters that the file may hold too: the campaign's own, and
// those of the tables that are about to join it. One that is recognised keeps its id.
func (c *Campaign) Import(s Saved, known sheet.Cast, importer chat.UserID) (err error) {
	c.Name, err = sheet.Name("what.campaign_name", s.Name)
	if err := cmp.Or(refusal.AtKey("campaign", err), refusal.AtKey("pools", c.SetPools(cmp.Or(s.Pools, Carry)))); err != nil {
		return err
	}
	c.Importers = []chat.UserID{importer}
	ids := map[sheet.ID]sheet.ID{0: 0}
	unnumbered := s.Cast.Where(func(member *sheet.Character) bool { return member.ID == 0 })
	for i, member := range s.Cast {
		inFile := member.ID
		if err := c.importMember(member, known); err != nil {
			return refusal.At(words.Say("import.character", i+1), err)
		}
		if inFile != 0 {
			ids[inFile] = member.ID
		}
	}
	if err := c.importNotebook(s, ids); err != nil {
		return err
	}
	for _, track := range s.Tracks {
		c.Tracks, err = c.Tracks.With(track)
		if err != nil {
			return refusal.AtKey("tracks", err)
		}
	}
	if len(s.Seasons) > 0 {
		c.Seasons = nil
	}
	for _, season := range s.Seasons {
		if err := c.importSeason(season, ids, unnumbered); err != nil {
			return refusal.AtKey("seasons", err)
		}
	}
	for _, member := range c.Cast {
		c.Credit(member.ID, member)
	}
	return nil
}

// importMember adds one of a file's characters. If the cast has it already, the
// file's sheet replaces the cast's, unless that one is in a running scene.
func (c *Campaign) importMember(member *sheet.Character, known sheet.Cast) error {
	member.Extra = false
	if !member.ID.Lasting() {
		member.ID = sheet.IDFrom("file", c.Home, c.Born, member.Name)
		if same := known.Namesake(member); same != nil && same.ID.Lasting() {
			member.ID = same.ID
		}
	}
	switch {
	case c.Cast.Get(member.ID) == nil:
		return c.Add(member)
	case c.Elsewhere(member.ID, "", Running, Out) == "":
		c.Replace(member)
	}
	return nil
}

// importNotebook adds a file's entries and counters to those that the campaign has.
func (c *Campaign) importNotebook(s Saved, ids map[sheet.ID]sheet.ID) error {
	book, err := notebook.Read(s.Book, s.Clues)
	if err != nil {
		return err
	}
	book.Renumber(ids)
	c.Book = c.Book.With(book)
	return refusal.AtKey("notebook", c.Book.CheckStored())
}

// importSeason adds one of a file's seasons. Ids maps the file's ids to the cast's. A
// record without one belongs to its namesake among those who came without one too.
func (c *Campaign) importSeason(s Season, ids map[sheet.ID]sheet.ID, unnumbered sheet.Cast) (err error) {
	if err := c.OpenSeason(s.Name); err != nil {
		return err
	}
	for i := range s.Records {
		r := &s.Records[i]
		if _, inCast := ids[r.Character]; !inCast {
			ids[r.Character] = r.Character
			if !r.Character.Lasting() {
				ids[r.Character] = sheet.IDFrom("file", c.Home, c.Born, r.Character)
			}
		}
		r.Character = ids[r.Character]
		if namesake := unnumbered.Named(r.Name); r.Character == 0 && namesake != nil {
			r.Character = namesake.ID
		}
		r.Owner = chat.UserID(sheet.Shorten(string(r.Owner), sheet.MaxName))
		r.Within = chat.ChannelID(sheet.Shorten(string(r.Within), sheet.MaxName))
		r.Imported = r.Within != ""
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
