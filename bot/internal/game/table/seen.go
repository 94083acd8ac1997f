package table

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// Seen is a copy of a table, with only what one person may see. Messages,
// suggestions, pictures and exports are made from nothing else.
type Seen struct {
	Visitor
	// Own holds what this person has themselves sealed or drafted.
	Own     map[sheet.ID]Own
	Builder *noir.Builder
	// RecentRolls are the dice that this person last rolled here, newest first.
	RecentRolls []string
	// Familiar says that this person has acted here, and was not only seated by
	// someone else.
	Familiar bool
	// sheets are those of the Cast without their seats' own stats.
	sheets sheet.Cast
	// rolled are the entries of this person's own rolls to the GM.
	rolled []int64
}

// Own is one person's secrets for one character.
type Own struct {
	Order *scene.Order
	// Fits is what Order comes to as things stand.
	Fits            scene.Order
	Narration       string
	Standing, Brace *int
	// Since is when Order was sealed.
	Since chat.Snowflake
}

// SeenBy returns what a user may see. The zero user is the public.
func (t *Table) SeenBy(user chat.User) Seen {
	seen := Seen{Visitor: Visitor{Open: t.cloneFor(user.ID), User: user}, Own: map[sheet.ID]Own{}}
	seen.conceal()
	if user.ID == "" {
		return seen
	}
	// A table that an older version stored has no Acted, but its host and its
	// orders show as much.
	seen.Familiar = slices.Contains(t.Acted, user.ID) || t.Host == user.ID
	for id, e := range t.secrets.Orders {
		if e.By == user.ID {
			seen.Familiar = true
			seen.Own[id] = Own{Order: clonePointer(e.Order), Fits: e.Fits, Narration: e.Narration, Standing: clonePointer(e.Standing), Since: e.Stamp}
		}
	}
	seen.RecentRolls = t.secrets.RecentRolls.of(user.ID)
	seen.Builder = t.secrets.Builders[user.ID].Clone()
	if seen.Builder != nil && seen.Builder.Secret {
		seen.Builder.Locked.Danger = nil
	}
	for id, b := range t.secrets.Braces {
		if own := seen.Own[id]; b.By == user.ID {
			own.Brace = &b.Most
			seen.Own[id] = own
		}
	}
	for seq, by := range t.secrets.Rollers {
		if by == user.ID {
			seen.rolled = append(seen.rolled, seq)
		}
	}
	return seen
}

// conceal takes out of a fresh copy what its viewer may not read, and puts what
// this table adds to each sheet on the sheet itself, where a view can simply read it.
func (s *Seen) conceal() {
	s.GMs = *s.lastingGMs()
	for i, c := range s.Cast {
		stored := c.Stored()
		stored.Met = c.Hidden && !c.Unmet()
		inPlay := stored
		if s.Scene.Live() && s.SeatStats[c.ID] != nil {
			inPlay = c.Clone()
			inPlay.Met = stored.Met
			s.mask(inPlay)
		}
		s.mask(stored)
		s.sheets, s.Cast[i] = append(s.sheets, stored), inPlay
	}
	s.Locals = s.sheets.Where(func(c *sheet.Character) bool { return s.Locals.Get(c.ID) != nil })
	if s.IsGM() {
		return
	}
	s.Screened = false
	s.Initiative.KeepOnlyIDsOf(s.Cast)
	s.concealNotebook()
	maps.DeleteFunc(s.SeatStats, func(id sheet.ID, _ *sheet.Stats) bool { return s.Cast.Get(id) == nil || s.Cast.Get(id).Hidden })
	for _, ask := range s.Asks {
		ask.conceal(s.Cast)
	}
}

// mask blanks what the viewer may not read of a copy of a sheet.
func (s Seen) mask(c *sheet.Character) {
	if c.NPC && !c.WaitsForPlayer() && !s.IsGM() {
		c.Mask()
		c.Notes = ""
	}
}

// Sheet returns one of the Cast as it is stored, whatever its seat's own stats are.
func (s Seen) Sheet(id sheet.ID) *sheet.Character { return s.sheets.Get(id) }

// Entry decodes a stored entry of the log, as the viewer may read it.
func (s Seen) Entry(stored []byte, undone bool) (journal.Event, error) {
	e, err := journal.Decode(stored)
	if err != nil {
		return nil, err
	}
	if !s.IsGM() && !slices.Contains(s.rolled, e.Header().Seq) {
		s.markUnposted(e)
		journal.Conceal(e)
	}
	e.Header().Undone = e.Header().Undone || undone
	return e, nil
}

// Campaign returns a copy of the table's campaign with only what the viewer may
// see, or refuses if there is none.
func (s Seen) Campaign() (*campaign.Campaign, error) {
	if err := s.CheckCampaign(); err != nil {
		return nil, err
	}
	c := s.campaign.SeenBy(campaign.Reader{User: s.User.ID, At: s.Channel})
	for _, member := range c.Cast {
		member.MetHere = s.hasMet(member.ID)
	}
	c.Cast = c.Cast.Where(func(member *sheet.Character) bool { return s.IsGM() || !member.Unmet() })
	for _, member := range c.Cast {
		s.mask(member)
	}
	return c, nil
}

// ForLogOf returns the viewer as they may read the log of any table of their campaign.
// Their own rolls to the GM are numbers in this table's log, which mean other entries elsewhere.
func (s Seen) ForLogOf(channel chat.ChannelID) Seen {
	if channel != s.Channel {
		s.rolled = nil
	}
	return s
}
