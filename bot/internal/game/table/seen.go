package table

import (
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
	// Familiar says that this person has acted here, and was not only seated by
	// someone else.
	Familiar bool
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
	seen := Seen{Visitor: Visitor{Open: t.clone(), User: user}, Own: map[sheet.ID]Own{}}
	if seen.Cast = seen.conceal(seen.Cast); !seen.IsGM() {
		seen.Screened = false
		for _, ask := range seen.Asks {
			ask.conceal()
		}
	}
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
	if seen.Builder = t.secrets.Builders[user.ID].Clone(); seen.Builder != nil && seen.Builder.Secret {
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

// conceal blanks what the viewer may not read of some copies of sheets, and leaves
// out those that they have yet to meet.
func (s Seen) conceal(cast sheet.Cast) sheet.Cast {
	if s.IsGM() {
		return cast
	}
	cast = slices.DeleteFunc(cast, s.unknown)
	for _, c := range cast {
		if c.Mask(); c.NPC {
			c.Notes = ""
		}
	}
	return cast
}

// Entry decodes a stored entry of the log, as the viewer may read it.
func (s Seen) Entry(stored []byte, undone bool) (journal.Event, error) {
	e, err := journal.Decode(stored)
	if err != nil {
		return nil, err
	}
	if !s.IsGM() && !slices.Contains(s.rolled, e.Header().Seq) {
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
	c := s.campaign.SeenFrom(s.Channel, s.IsGM())
	c.Cast = cloneEach(c.Cast, (*sheet.Character).Clone)
	for _, own := range s.Cast {
		if member := c.Cast.Get(own.Shared); member != nil && member.Hidden && own.Met {
			member.Met = true // in this private thread
		}
	}
	c.Cast = s.conceal(c.Cast)
	return c, nil
}
