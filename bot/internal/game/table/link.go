package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Link adds the table to a campaign, and with a channel its threads. A thread of
// one of the campaign's channels needs only its own GM. Any other table needs a GM of both.
func (a Campaign) Link(c *campaign.Campaign) error {
	if err := cmp.Or(a.CheckNoCampaign(), a.checkRuler("deed.link")); err != nil {
		return err
	}
	if c == nil || c.Guild != a.Guild {
		return refusal.Stale.Say("campaign.not_yours")
	}
	runsBoth, linking := slices.Contains(c.GMs, a.User.ID), words.Key("campaign.joins")
	switch {
	case a.isUnder(c):
	case !runsBoth:
		return refusal.Stale.Say("campaign.not_yours")
	case c.HomeGone():
		return refusal.Illegal.Say("campaign.home_gone", c.Name)
	case len(c.Links) == campaign.MaxLinks:
		return refusal.Limit.Say("campaign.links_full", campaign.MaxLinks)
	default:
		c.Links, linking = withEach(c.Links, a.Channel), "campaign.links"
	}
	deposed := a.persons(slices.DeleteFunc(slices.Clone(a.GMs), func(gm chat.UserID) bool { return slices.Contains(c.GMs, gm) }))
	a.table.join(c, runsBoth, nil)
	a.Irreversible = true
	shares := words.Say("campaign.shares")
	if a.Private {
		shares = words.Say("campaign.keeps_private")
	}
	a.Log.Announce(journal.TypeTable, words.Sentences(words.Say(linking, a.actor(), c.Name), shares, words.If(len(deposed) > 0, "campaign.deposed", deposed)))
	return nil
}

// Follow brings a thread into the campaign that one of its GMs has just started,
// imported or linked above it, if it followsGM. Where the command is sent from the
// thread itself, it is enough that the sender may rule it. ByName is as for recognise.
func (a Campaign) Follow(c *campaign.Campaign, gm chat.User, sentHere bool, byName sheet.Cast) {
	sender := Visitor{Open: a.Open, User: gm}
	switch {
	case a.Within == c.ID:
		a.Irreversible = a.table.recognise(true, byName)
		a.findCast()
	case a.nearby == c && (sender.followsGM(c.GMs) || (sentHere && sender.checkRuler("deed.link") == nil)):
		a.table.join(c, true, byName)
		a.Irreversible = true
	}
}

// Leave takes the table out of its campaign. It keeps the GMs, its prize, and a sheet of
// each character who has played here, or whom its own notebook concerns. An heir keeps the
// whole cast, the tracks and the notebook.
func (a Campaign) Leave(heir bool) error {
	c := a.campaign
	if !heir {
		a.Book = a.bookWithPrize()
	}
	for _, member := range c.Cast {
		if !heir && !a.isRegular(member) && !a.Book.Concerns(member.ID) {
			continue
		}
		kept := member.Stored()
		kept.Name = a.Locals.FreeName(kept.Name)
		if err := a.Locals.Add(kept); err != nil {
			return refusal.Limit.Say("campaign.no_room_to_keep", a.placeFor(a.User.ID), sheet.MaxCharacters)
		}
		a.Book.PutCounters(c.Book.CountersOf(member.ID)...)
	}
	if heir {
		a.Tracks, a.Book = a.SavedTracks(), c.Book.With(a.Book)
		if len(a.Tracks) > scene.MaxTracks {
			return refusal.Limit.Say("campaign.too_many_tracks", scene.MaxTracks)
		}
	}
	if err := a.Book.CheckStored(); err != nil {
		return err
	}
	c.Unlink(a.Channel)
	a.GMs, a.FormerGM, a.Host = c.GMs, c.FormerGM, ""
	a.Within, a.campaign, a.Played = campaign.ID{}, nil, nil
	a.Irreversible = true
	a.findCast()
	return nil
}

// greet tells a table, once, what the campaign of its channel means for it: that
// it stays out, or that it has characters which the cast lacks.
func (a Campaign) greet() {
	c := cmp.Or(a.campaign, a.nearby)
	if c == nil || a.Greeted == c.ID || a.User.ID == "" || len(a.Log.Events) == 0 {
		return
	}
	a.Greeted = c.ID
	switch {
	case a.campaign == nil:
		a.Log.Announce(journal.TypeClock, a.joinOffer()).Join = true
	case slices.ContainsFunc(a.lastingLocals(), func(c *sheet.Character) bool { return !c.Unmet() }):
		a.Log.Note(journal.TypeClock, "bring.offer", c.Name).Bring = true
	}
}
