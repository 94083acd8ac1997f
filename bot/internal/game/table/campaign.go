package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// CampaignChange changes those of a campaign's settings that it gives, as typed.
type CampaignChange struct {
	Name, Points string
	Pools        campaign.Pools
}

// CheckCampaign refuses at a table that belongs to none.
func (o *Open) CheckCampaign() error {
	if !o.InCampaign() {
		return refusal.Illegal.Say("campaign.none")
	}
	return nil
}

// CheckCampaignGM refuses anyone but a GM of the table's campaign.
func (v Visitor) CheckCampaignGM() error {
	return cmp.Or(v.CheckCampaign(), v.CheckGM("deed.run_campaign"))
}

// CheckNoCampaign refuses at a table that belongs to one.
func (o *Open) CheckNoCampaign() error {
	if o.InCampaign() {
		return refusal.Illegal.Say("campaign.already", o.campaign.Name)
	}
	return nil
}

// Found makes the table the home of a new campaign. Keepers are the GMs that its
// threads start with, who count where it has none of its own.
func (a Campaign) Found(guild chat.GuildID, keepers []chat.UserID) error {
	a.GM().unveil()
	if a.GM().promoteSecretKeeper(); a.unclaimed() {
		a.GMs = keepers
	}
	if a.unclaimed() {
		a.GMs = []chat.UserID{a.User.ID}
	}
	if err := cmp.Or(a.CheckNoCampaign(), a.CheckGM("deed.start_campaign")); err != nil {
		return err
	}
	name := cmp.Or(sheet.Shorten(a.Name, sheet.MaxName), a.spell(words.Say("campaign.stock_name")))
	c := campaign.New(campaign.ID{Home: a.Channel, Born: a.stamp}, guild, name, a.spell(words.Say("season.stock_name", 1)))
	c.GMs, c.Tracks, a.Tracks, a.Guild = a.Masters(), a.Tracks, nil, guild
	c.Clues, a.Clues = a.Clues, nil
	a.Enter(c, nil)
	a.Irreversible = true
	return nil
}

// Start follows Found. The home's characters become the cast.
func (a Campaign) Start(change CampaignChange) error {
	if err := a.amend(change); err != nil {
		return err
	}
	for _, c := range a.Cast {
		if err := a.share(c); err != nil {
			return err
		}
	}
	return nil
}

// Announce tells a table of the campaign that has just begun.
func (a Campaign) Announce() {
	a.Log.Note(journal.TypeTable, "campaign.begins", a.actor(), a.campaign.Name, a.campaign.Home, DescribeCampaign(&a.campaign.Saved))
}

// DescribeCampaign words a campaign's settings.
func DescribeCampaign(c *campaign.Saved) words.Phrase {
	return words.Sentences(words.If(c.Pools == campaign.Carry, "campaign.carry"),
		words.If(c.Pools == campaign.Fresh, "campaign.fresh"),
		words.Say("campaign.points", words.Commas(c.Seasons[c.Season()].Points...)))
}

// Configure changes the campaign's settings. A running scene keeps the pools that it has.
func (a Campaign) Configure(change CampaignChange) error {
	if err := a.CheckCampaignGM(); err != nil {
		return err
	}
	err := a.amend(change)
	a.Log.Note(journal.TypeTable, "campaign.configured", a.actor(), a.campaign.Name, DescribeCampaign(&a.campaign.Saved))
	return err
}

func (a Campaign) amend(change CampaignChange) (err error) {
	c := a.draft()
	if change.Name != "" {
		if c.Name, err = sheet.Name("what.campaign_name", a.Unmention(change.Name)); err != nil {
			return err
		}
	}
	if change.Points != "" {
		points, err := typed.Numbers(change.Points)
		if err := cmp.Or(refusal.AtKey("points", err), c.SetPoints(points)); err != nil {
			return err
		}
	}
	return c.SetPools(cmp.Or(change.Pools, c.Pools))
}

// OpenSeason closes the standings, and opens new ones.
func (a Campaign) OpenSeason(name string) error {
	if err := a.CheckCampaignGM(); err != nil {
		return err
	}
	c := a.draft()
	var champions []string
	for _, s := range c.SeenFrom(a.Channel, false).Standings(c.Season()) {
		if s.Place == 1 {
			champions = append(champions, s.Name)
		}
	}
	closed := c.Seasons[c.Season()].Name
	if err := c.OpenSeason(cmp.Or(a.Unmention(name), a.spell(words.Say("season.stock_name", len(c.Seasons)+1)))); err != nil {
		return err
	}
	a.Log.Announce(journal.TypeTable, words.Sentences(words.Say("season.closes", closed),
		words.If(len(champions) > 0, "season.champions", champions), words.Say("season.opens", c.Seasons[c.Season()].Name)))
	return nil
}

// Link adds the table and its threads to a campaign, for a GM of both.
func (a Campaign) Link(c *campaign.Campaign) error {
	switch err := cmp.Or(a.CheckNoCampaign(), a.CheckGMIfAny("deed.link")); {
	case err != nil:
		return err
	case c == nil || c.Guild != a.Guild || !slices.Contains(c.GMs, a.User.ID):
		return refusal.Stale.Say("campaign.not_yours")
	case c.Table(c.Home).Gone:
		return refusal.Illegal.Say("campaign.home_gone", c.Name)
	case len(c.Links) == campaign.MaxLinks:
		return refusal.Limit.Say("campaign.links_full", campaign.MaxLinks)
	}
	deposed := slices.DeleteFunc(slices.Clone(a.GMs), func(gm chat.UserID) bool { return slices.Contains(c.GMs, gm) })
	a.GM().unveil()
	a.entered, a.Irreversible = c, true
	a.Enter(c, Everyone)
	a.draft().Links = append(a.draft().Links, a.Channel)
	shares := words.Say("campaign.shares")
	if a.Private {
		shares = words.Say("campaign.shares_private")
	}
	a.Log.Announce(journal.TypeTable, words.Sentences(words.Say("campaign.links", a.actor(), c.Name), shares,
		words.If(len(deposed) > 0, "campaign.deposed", a.persons(deposed))))
	return nil
}

// Leave takes the table out of its campaign, with the characters that played
// there. The home keeps the whole cast, and the tracks.
func (a Campaign) Leave() {
	c := a.draft()
	c.Drop(a.Channel)
	c.Links = slices.DeleteFunc(c.Links, func(link chat.ChannelID) bool { return link == a.Channel })
	if a.Channel == c.Home {
		for _, member := range a.Cast {
			member.Offstage = member.Offstage && len(a.Cast.Onstage()) == sheet.MaxCharacters
		}
		tracks, clues := a.SavedTracks(), a.KnownClues()
		a.Clues = clues[:min(len(clues), noir.MaxClues)]
		a.Tracks = tracks[:min(len(tracks), scene.MaxTracks)]
	}
	a.Part()
	a.parted, a.Irreversible = c, true
}

// Import fills a campaign that has no history from a file. The home's own
// characters join the cast, unless it has their namesakes.
func (a Campaign) Import(s campaign.Saved, scenes []campaign.Mark) ([]campaign.Mark, error) {
	if err := a.CheckCampaignGM(); err != nil {
		return nil, err
	}
	c := a.draft()
	if c.Played() {
		return nil, refusal.Illegal.Say("campaign.import_over", c.Name)
	}
	if err := cmp.Or(vetOwners(s.Cast), vetGMs(s.GMs), c.Import(s)); err != nil {
		return nil, err
	}
	// A file is no reason to let others read the secrets that are already here.
	for _, gm := range s.GMs {
		if !slices.Contains(c.GMs, gm) && len(c.GMs) < maxGMs && !a.holdsSecrets() {
			c.GMs = append(slices.Clone(c.GMs), gm)
		}
	}
	if err := noir.AddClues(&c.Clues, s.Clues...); err != nil {
		return nil, refusal.AtKey("clues", err)
	}
	for _, m := range scenes {
		c.Mark(m)
	}
	for _, own := range a.Cast {
		if a.Channel == c.Home && c.Cast.Named(own.Name) == nil && len(c.Cast) < campaign.MaxCast {
			if err := a.share(own); err != nil {
				return nil, err
			}
		}
	}
	a.Enter(c, Everyone)
	a.Irreversible = true
	a.tell("campaign.restored", c.Name, words.Say("count.characters", len(s.Cast)), words.Say("count.stories", len(scenes)), c.GMs)
	return c.Scenes, nil
}
