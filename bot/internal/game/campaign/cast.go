package campaign

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Add puts a sheet in the cast, and gives it an id unless it is coming back.
func (c *Campaign) Add(member *sheet.Character) error {
	if len(c.Cast) >= MaxCast {
		return refusal.Limit.Say("campaign.cast_full", MaxCast)
	}
	if other := c.Cast.Named(member.Name); other != nil {
		return refusal.Illegal.Say("campaign.name_taken", other.Name)
	}
	if member.ID == 0 {
		member.ID = sheet.ID(FirstID + c.newID())
	}
	c.Cast = append(c.Cast, member)
	return nil
}

// Replace puts a sheet in the place of the one with its id.
func (c *Campaign) Replace(member *sheet.Character) {
	c.Cast[slices.Index(c.Cast, c.Cast.Get(member.ID))] = member
}

// Remove takes someone out of the cast. Their results stand.
func (c *Campaign) Remove(id sheet.ID) {
	c.Cast = slices.DeleteFunc(c.Cast, func(member *sheet.Character) bool { return member.ID == id })
	delete(c.Seats, id)
}

// Forget removes a user's place as GM, their characters and those characters' results.
func (c *Campaign) Forget(user chat.UserID) {
	c.GMs = slices.DeleteFunc(slices.Clone(c.GMs), func(gm chat.UserID) bool { return gm == user })
	for _, member := range c.Cast.Of(user) {
		c.Remove(member.ID)
		for i, s := range c.Seasons {
			c.Seasons[i].Records = slices.DeleteFunc(slices.Clone(s.Records), func(r Record) bool { return r.Character == member.ID })
		}
	}
}

// Seat records whether one of the cast sits in a table's running scene.
func (c *Campaign) Seat(id sheet.ID, channel chat.ChannelID, sits bool) {
	seats := slices.DeleteFunc(slices.Clone(c.Seats[id]), func(other chat.ChannelID) bool { return other == channel })
	if sits {
		seats = append(seats, channel)
	}
	if c.Seats == nil {
		c.Seats = map[sheet.ID][]chat.ChannelID{}
	}
	if c.Seats[id] = seats; len(seats) == 0 {
		delete(c.Seats, id)
	}
}

// Elsewhere returns the first table but this one at which someone sits, or is empty.
func (c *Campaign) Elsewhere(id sheet.ID, here chat.ChannelID) chat.ChannelID {
	if at := slices.IndexFunc(c.Seats[id], func(other chat.ChannelID) bool { return other != here }); at >= 0 {
		return c.Seats[id][at]
	}
	return ""
}

// Revision is what one action did to one of the cast. Before is nil for a
// newcomer, and After for someone deleted.
type Revision struct {
	Before *sheet.Character `json:"before,omitempty"`
	After  *sheet.Character `json:"after,omitempty"`
}

// Revisions lists how the cast differs from an earlier one, which may be nil.
func (c *Campaign) Revisions(earlier *Campaign) (all []Revision) {
	if earlier == nil || earlier == c {
		return nil
	}
	for _, before := range earlier.Cast {
		if after := c.Cast.Get(before.ID); after == nil || (after != before && !sheet.Alike(before, after)) {
			all = append(all, Revision{before, after})
		}
	}
	for _, after := range c.Cast {
		if earlier.Cast.Get(after.ID) == nil {
			all = append(all, Revision{After: after})
		}
	}
	return all
}

// TakeBack undoes a revision that was made at a table, as far as it can without
// touching what has happened at others. It returns the name of a character to
// whom something has.
func (c *Campaign) TakeBack(r Revision, here chat.ChannelID) (movedOn string, _ error) {
	if r.After == nil {
		return "", c.Add(r.Before)
	}
	now := c.Cast.Get(r.After.ID)
	if now == nil {
		return r.After.Name, nil
	}
	if !sheet.Alike(now, r.After) || (r.Before == nil && c.Elsewhere(now.ID, here) != "") {
		movedOn = now.Name
	}
	if r.Before != nil {
		member := now.Clone()
		if member.TakeBack(r.Before, r.After); c.Cast.CheckFree(member.Name, now) != nil {
			member.Name = now.Name
		}
		c.Replace(member)
	} else if movedOn == "" {
		c.Remove(now.ID)
	}
	return movedOn, nil
}
