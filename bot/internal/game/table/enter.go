package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// A table keeps copies of those of its campaign's cast who have played there.
// Enter brings them up to date, and Settle hands back what an action did to them.

// InCampaign reports whether the table belongs to one.
func (o *Open) InCampaign() bool { return o.Within != campaign.ID{} }

// Joins reports whether a table falls to the campaign above it unasked. One that
// somebody else runs does not, since its secrets are theirs.
func (o *Open) Joins(c *campaign.Campaign) bool {
	if len(o.GMs) == 0 && !o.holdsSecrets() && o.unclaimed() {
		return true
	}
	return len(o.Masters()) > 0 && !slices.ContainsFunc(o.Masters(), func(gm chat.UserID) bool { return !slices.Contains(c.GMs, gm) })
}

// Everyone is the whole cast, for Enter.
func Everyone(*sheet.Character) bool { return true }

// Enter makes the table one of a campaign's, with its GMs and its sheets as they
// are now. Of those who have yet to play here, it brings the wanted ones, if any.
func (o *Open) Enter(c *campaign.Campaign, wanted func(*sheet.Character) bool) {
	o.Within, o.campaign, o.GMs = c.ID, c, slices.Clone(c.GMs)
	for _, old := range slices.Clone(o.Cast) {
		member := c.Cast.Get(old.Shared)
		switch {
		case old.Shared == 0:
		case member != nil:
			o.update(old, member)
		case o.Scene.Underway() && o.Scene.Seat(old.ID) != nil:
			old.Shared, old.OwnPools = 0, false // deleted elsewhere, and left to see its scene out
		default:
			o.remove(old)
		}
	}
	if wanted == nil {
		return
	}
	onstage := o.Cast
	own := onstage.Where(func(c *sheet.Character) bool { return c.Shared == 0 })
	for _, member := range c.Cast {
		// One of the table's own hides a namesake, until that is settled.
		if !wanted(member) || slices.ContainsFunc(onstage, func(c *sheet.Character) bool { return c.Shared == member.ID }) || (len(own) > 0 && own.Named(member.Name) != nil) {
			continue
		}
		newcomer := member.Clone()
		for newcomer.Shared, newcomer.Offstage = member.ID, true; onstage.Get(newcomer.ID) != nil; {
			newcomer.ID += idSpacing
		}
		o.Cast = append(o.Cast, newcomer)
	}
}

// idSpacing is more ids than a campaign gives out. A table can still have those
// of an earlier campaign.
const idSpacing = 1 << 20

// update brings a table's copy up to date with the cast's sheet.
func (o *Open) update(c, member *sheet.Character) {
	if c.Name != member.Name {
		if other := o.Cast.Named(member.Name); other != nil && other.Shared == 0 {
			o.rename(other, o.Cast.FreeName(other.Name))
		}
		o.rename(c, member.Name)
	}
	if seat := o.Scene.Seat(c.ID); seat != nil && !member.NPC {
		seat.Style = ""
	}
	old := *c
	*c = *member.Clone()
	c.Met = c.Met || (o.Private && c.Hidden && old.Met)
	if c.ID, c.Shared, c.OwnPools, c.Offstage = old.ID, member.ID, old.OwnPools, old.Offstage; c.OwnPools {
		c.Abilities = old.Abilities
		c.Rate(member.Build())
	}
}

// rename changes a character's name wherever the table keeps it.
func (g *Game) rename(c *sheet.Character, name string) {
	g.Initiative.Rename(c.Name, name)
	g.Scene.Rename(c.Name, name)
	c.Name = name
}

// remove takes a character out of wherever the table keeps it.
func (g *Game) remove(c *sheet.Character) {
	if g.Scene != nil {
		g.Scene.Remove(c.ID)
	}
	g.Initiative.Withdraw(c.Name)
	g.Cast = g.Cast.Where(func(other *sheet.Character) bool { return other != c })
}

// Part leaves the table by itself, with the characters that have played there.
func (o *Open) Part() {
	o.Within, o.campaign, o.Cast = campaign.ID{}, nil, o.Cast.Onstage()
	for _, c := range o.Cast {
		c.Shared, c.OwnPools = 0, false
	}
}

// elsewhere returns the other table whose running scene has a character's own pools.
func (o *Open) elsewhere(c *sheet.Character) chat.ChannelID {
	if c.Shared == 0 || c.OwnPools || o.campaign.Pools != campaign.Carry {
		return ""
	}
	return o.campaign.Elsewhere(c.Shared, o.Channel)
}

// SeatedError is the refusal of something for a character who is in a running
// scene at another table.
type SeatedError struct {
	error
	Table chat.ChannelID
}

func (e SeatedError) Unwrap() error { return e.error }

// errSeated names the table, unless that is a private thread and the visitor no GM.
func (v Visitor) errSeated(key words.Key, c *sheet.Character, there chat.ChannelID) error {
	where := words.Say("line.plain", there)
	if v.campaign.Table(there).Private && !v.IsGM() {
		where = words.Say("campaign.private_thread")
	}
	return SeatedError{refusal.Illegal.Say(key, words.Say("campaign.seated", c.Name, where)), there}
}

// checkFree refuses a player's character who can't sit down here.
func (v Visitor) checkFree(c *sheet.Character) error {
	if there := v.elsewhere(c); there != "" && !c.NPC {
		return v.errSeated("campaign.one_scene", c, there)
	}
	return nil
}

// checkIdle refuses a character who sits at any other table.
func (v Visitor) checkIdle(c *sheet.Character) error {
	if c.Shared == 0 || v.campaign.Elsewhere(c.Shared, v.Channel) == "" {
		return nil
	}
	return v.errSeated("campaign.do_it_there", c, v.campaign.Elsewhere(c.Shared, v.Channel))
}
