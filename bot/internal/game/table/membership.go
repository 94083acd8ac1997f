package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// InCampaign reports whether the table belongs to one.
func (o *Open) InCampaign() bool { return o.Within != campaign.ID{} }

// Enter attaches a loaded table to the campaign that it belongs to, or that its
// channel does. That may be nil. It reports whether the table has joined the
// campaign or given up a character to it, since no undo can reach back past that.
func (t *Table) Enter(c *campaign.Campaign, firstUse bool) (joined bool) {
	if c == nil || c.ID != t.Within {
		t.Within = campaign.ID{} // Any that it was in has ended.
	}
	switch under := t.isUnder(c); {
	case t.InCampaign():
		t.campaign = c
		joined = t.recognise(false, nil)
	case under && (firstUse || t.joinsUnasked()):
		t.join(c, false, nil)
		joined = true
	case under:
		t.nearby = c
	}
	t.dropAbsent()
	t.yieldNames()
	t.findCast()
	return joined
}

// isUnder reports whether the table is one of a campaign's channels, or a thread of one.
func (o *Open) isUnder(c *campaign.Campaign) bool {
	return slices.Contains(c.Channels(), o.Channel) || slices.Contains(c.Channels(), o.Parent)
}

// joinsUnasked reports whether a table that is older than its channel's campaign
// has nothing to lose by joining. Any other joins only by its own GM's act.
func (t *Table) joinsUnasked() bool { return !t.Private && t.claimable() && !t.hasGMSecrets() }

// followsGM reports whether a table joins when the visitor starts, imports or
// links a campaign above it: they run it, and none of its GMs would lose it.
func (v Visitor) followsGM(gms []chat.UserID) bool {
	return v.IsGM() && !slices.ContainsFunc(v.ActingGMs(), func(gm chat.UserID) bool { return !slices.Contains(gms, gm) })
}

// join makes the table one of a campaign's, whose GMs become its only ones. The
// other arguments are those of recognise.
func (t *Table) join(c *campaign.Campaign, byGM bool, byName sheet.Cast) {
	t.Within, t.campaign, t.nearby = c.ID, c, nil
	t.GMs, t.FormerGM = nil, ""
	if !byGM {
		t.dropClaims()
	}
	t.recognise(byGM, byName)
	t.Greeted = campaign.ID{}
	if len(t.lastingLocals()) == 0 {
		t.Greeted = c.ID // There is nobody to bring in, and so nothing to say.
	}
	t.findCast()
}

// recognise finds those of the table's own characters who are in the campaign's
// cast too, as they are once a campaign has been ended and imported again, and
// leaves each stored once, as it does entries and counters. It reports whether it changed anything.
//
// A character is known by its id, or by name and player among byName. Anyone can
// put an id in a file, so unless a GM of the campaign vouches for the table, it is
// believed only of a known character with the same player.
func (t *Table) recognise(byGM bool, byName sheet.Cast) bool {
	ids, changed := map[sheet.ID]sheet.ID{}, false
	for _, local := range slices.Clone(t.Locals) {
		member := t.members().Get(local.ID)
		if namesake := byName.Namesake(local); member == nil && namesake != nil && !local.Extra {
			member = t.members().Get(namesake.ID)
		}
		switch {
		case member != nil && (byGM || (member.Owner == local.Owner && !member.Hidden)):
			if member.ID != local.ID {
				ids[local.ID] = member.ID
			}
			t.giveUp(local, member, byGM)
			changed = true
		case member != nil || !local.ID.Lasting():
			ids[local.ID] = t.lastingID(local.ID)
			changed = true
		}
	}
	t.renumber(ids)
	return t.recogniseNoted(byGM) || changed
}

// lastingID replaces an id that has a meaning at this table only. It is the same every time.
func (t *Table) lastingID(old sheet.ID) sheet.ID {
	return sheet.IDFrom("table", t.Channel, t.Born, old)
}

// giveUp drops the table's sheet of a character whom the cast has too. A sheet
// that is in a running scene stands: as the cast's if it may, or else as the seat's.
func (t *Table) giveUp(local, member *sheet.Character, mayReplace bool) {
	t.Locals, t.Played = t.Locals.Without(local.ID), withEach(t.Played, member.ID)
	switch {
	case !t.inScene(local):
		t.rename(local, member.Name)
	case mayReplace && t.protectedElsewhere(member) == "":
		kept := local.Stored()
		kept.ID = member.ID
		t.campaign.Replace(kept)
		t.campaign.Credit(kept.ID, kept)
	case t.SeatStats[local.ID] == nil:
		t.SetSeatStats(local.ID, local.Stats())
	}
}

// yieldNames renames any of the table's own characters whose name has been given,
// at another table, to one of the cast who plays here too.
func (t *Table) yieldNames() {
	regulars := t.members().Where(func(c *sheet.Character) bool { return t.isRegular(c) && (!c.Hidden || c.Met) })
	for _, local := range t.Locals {
		if regulars.Named(local.Name) != nil {
			t.rename(local, t.everyone().FreeName(local.Name))
		}
	}
}

// lastingLocals returns the table's own characters, less those made for one scene.
func (o *Open) lastingLocals() sheet.Cast {
	return o.Locals.Where(func(c *sheet.Character) bool { return !c.Extra })
}

// CheckCampaign refuses at a table that belongs to none.
func (o *Open) CheckCampaign() error {
	switch {
	case o.InCampaign():
		return nil
	case o.nearby != nil:
		return refusal.StaysOut.Saying(words.Sentences(words.Say("campaign.none_here"), o.joinOffer()))
	}
	return refusal.Illegal.Say("campaign.none")
}

func (o *Open) joinOffer() words.Phrase { return words.Say("campaign.stays_out", o.nearby.Name) }

// Nearby returns the home and the name of the campaign that the table stays out of, if any.
func (o *Open) Nearby() (home chat.ChannelID, name string) {
	if o.nearby == nil {
		return "", ""
	}
	return o.nearby.Home, o.nearby.Name
}

// CheckNoCampaign refuses at a table that belongs to one.
func (o *Open) CheckNoCampaign() error {
	if o.InCampaign() {
		return refusal.Illegal.Say("campaign.already", o.campaign.Name)
	}
	return nil
}

// CheckCampaignGM refuses anyone but a GM of the table's campaign.
func (v Visitor) CheckCampaignGM() error {
	return cmp.Or(v.CheckCampaign(), v.CheckGM("deed.run_campaign"))
}
