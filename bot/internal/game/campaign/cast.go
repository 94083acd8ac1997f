package campaign

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Add puts a character in the cast, if there is room and its name is free.
func (c *Campaign) Add(member *sheet.Character) error {
	if len(c.Cast) >= MaxCast {
		return refusal.Limit.Say("campaign.cast_full", MaxCast)
	}
	if other := c.Cast.Named(member.Name); other != nil {
		return refusal.Illegal.Say("campaign.name_taken", other.Name)
	}
	c.Cast = append(c.Cast, member)
	return nil
}

// Replace puts a sheet in the place of the one with its id. If another of the
// cast has the new sheet's name, it keeps the old one's.
func (c *Campaign) Replace(member *sheet.Character) {
	old := c.Cast.Get(member.ID)
	if c.Cast.CheckFree(member.Name, old) != nil {
		member.Name = old.Name
	}
	c.Cast[slices.Index(c.Cast, old)] = member
}

// Remove takes someone out of the cast. Their results stand.
func (c *Campaign) Remove(id sheet.ID) {
	c.Cast = c.Cast.Without(id)
	delete(c.SeatedAt, id)
}

// Seat is a character's place in a scene that has yet to end.
type Seat struct {
	Table chat.ChannelID `json:"table"`
	State SeatState      `json:"state"`
}

// SeatState is how far a character has got in a scene.
type SeatState string

// The states of a seat.
const (
	InLobby SeatState = "lobby"
	Running SeatState = "running"
	// Out is for someone who has crashed or the like, while the scene goes on.
	Out SeatState = "out"
)

// SetSeats records which of the cast sit at a table, in place of those who did.
func (c *Campaign) SetSeats(table chat.ChannelID, seated map[sheet.ID]SeatState) {
	if c.SeatedAt == nil {
		c.SeatedAt = map[sheet.ID][]Seat{}
	}
	for _, member := range c.Cast {
		seat, seats := Seat{table, seated[member.ID]}, c.SeatedAt[member.ID]
		if slices.Contains(seats, seat) {
			continue
		}
		seats = dropped(seats, func(s Seat) bool { return s.Table == table })
		if seat.State != "" {
			seats = append(seats, seat)
		}
		c.SeatedAt[member.ID] = seats
		if len(seats) == 0 {
			delete(c.SeatedAt, member.ID)
		}
	}
}

// Elsewhere returns the first table but this one at which a character has a seat
// in one of some states. It is empty if there is none. The campaign may be nil.
func (c *Campaign) Elsewhere(id sheet.ID, here chat.ChannelID, states ...SeatState) chat.ChannelID {
	if c == nil {
		return ""
	}
	for _, seat := range c.SeatedAt[id] {
		if seat.Table != here && slices.Contains(states, seat.State) {
			return seat.Table
		}
	}
	return ""
}

// TakeBack undoes a revision as far as it can without touching what has been
// done to the character since, and reports whether anything has.
func (c *Campaign) TakeBack(r sheet.Revision) (changedSince bool, _ error) {
	if r.After == nil {
		return false, c.Add(r.Before)
	}
	member := c.Cast.Get(r.ID())
	if member == nil {
		return true, nil
	}
	member = member.Stored()
	changedSince = !sheet.Alike(member, r.After)
	switch {
	case r.Before != nil:
		member.TakeBack(r)
		c.Replace(member)
	case !changedSince:
		c.Remove(member.ID)
	}
	return changedSince, nil
}

// TablesOf lists the tables that depend on a user: those with a character of
// theirs and, for a GM, every one that is busy.
func (c *Campaign) TablesOf(user chat.UserID) (tables []chat.ChannelID) {
	for _, member := range c.Cast.Of(user) {
		tables = append(tables, c.TablesWith(member.ID)...)
	}
	for _, t := range c.Tables {
		if t.Busy && slices.Contains(c.GMs, user) {
			tables = append(tables, t.Channel)
		}
	}
	return tables
}
