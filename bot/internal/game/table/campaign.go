package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Campaign starts, changes, joins and leaves a campaign, and reports to it.
type Campaign struct {
	scope
	table  *Table
	roster Roster
	gm     GM
	// before is the table as the action found it.
	before *Open
	stamp  chat.Snowflake
}

// CampaignChange changes those of a campaign's settings that it gives, as typed.
type CampaignChange struct {
	Name, Points string
	Pools        campaign.Pools
}

// Found makes the table the home of a new campaign, which it returns. Keepers are
// the GMs that its threads start with, who count where it has none of its own.
func (a Campaign) Found(guild chat.GuildID, keepers []chat.UserID) (*campaign.Campaign, error) {
	a.gm.promoteSecretKeeper()
	if err := cmp.Or(a.CheckNoCampaign(), a.checkRuler("deed.start_campaign")); err != nil {
		return nil, err
	}
	if a.claimable() && len(keepers) > 0 {
		a.gm.setGMs(keepers)
	} else if a.claimable() {
		a.gm.setGMs([]chat.UserID{a.User.ID})
	}
	if err := a.CheckGM("deed.start_campaign"); err != nil {
		return nil, err
	}
	name := cmp.Or(sheet.Shorten(a.Name, sheet.MaxName), a.spell(words.Say("campaign.stock_name")))
	c := campaign.New(campaign.ID{Home: a.Channel, Born: a.stamp}, guild, name, a.spell(words.Say("season.stock_name", 1)))
	c.GMs, c.Tracks, c.Book = a.ActingGMs(), a.Tracks, a.Book
	a.Guild, a.Tracks, a.Book = guild, nil, notebook.Book{}
	a.table.join(c, true, nil)
	a.Greeted, a.Irreversible = c.ID, true
	return c, nil
}

// Start follows Found. The home's characters become the cast.
func (a Campaign) Start(change CampaignChange) error {
	if err := a.amend(change); err != nil {
		return err
	}
	for _, c := range a.lastingLocals() {
		if err := a.roster.share(c); err != nil {
			return err
		}
	}
	return nil
}

// Announce tells a table of the campaign that has just begun.
func (a Campaign) Announce() {
	a.Log.Note(journal.TypeTable, "campaign.begins", a.actor(), a.campaign.Name, a.campaign.Home, DescribeCampaign(&a.campaign.Saved))
	a.offerPregens()
}

// DescribeCampaign words a campaign's settings.
func DescribeCampaign(c *campaign.Saved) words.Phrase {
	return words.Sentences(words.If(c.Pools == campaign.Carry, "campaign.carry"),
		words.If(c.Pools == campaign.Fresh, "campaign.fresh"),
		words.If(c.KeepsScore(), "campaign.points", words.Commas(c.Seasons[c.Season()].Points...)))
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
	c := a.campaign
	if change.Name != "" {
		c.Name, err = sheet.Name("what.campaign_name", a.MentionsToNames(change.Name))
		if err != nil {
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
	c := a.campaign
	public := c.SeenBy(campaign.Reader{At: a.Channel})
	public.Cast = public.Cast.Where(func(member *sheet.Character) bool { return !member.Unmet() })
	var champions []string
	for _, s := range public.Standings(c.Season()) {
		if s.Place == 1 {
			champions = append(champions, s.Name)
		}
	}
	closed := c.Seasons[c.Season()].Name
	if err := c.OpenSeason(cmp.Or(a.MentionsToNames(name), a.spell(words.Say("season.stock_name", len(c.Seasons)+1)))); err != nil {
		return err
	}
	a.Log.Announce(journal.TypeTable, words.Sentences(words.Say("season.closes", closed),
		words.If(len(champions) > 0, "season.champions", champions), words.Say("season.opens", c.Seasons[c.Season()].Name)))
	return nil
}

// Import fills a campaign that has no history from a file, and returns the marks
// of its stories. Known is as for campaign.Import. The home's own characters join
// the cast, unless it has their namesakes.
func (a Campaign) Import(file CampaignFile, known sheet.Cast) ([]campaign.Mark, error) {
	marks, err := a.fill(file, known)
	if err != nil {
		return nil, err
	}
	c := a.campaign
	a.tell("campaign.restored", c.Name, words.Say("count.characters", len(file.Cast)), words.Say("count.stories", len(file.Scenes)), c.GMs)
	a.nameOtherGMs(file.GMs)
	return marks, nil
}

// fill is Import without its reply.
func (a Campaign) fill(file CampaignFile, known sheet.Cast) ([]campaign.Mark, error) {
	if err := a.CheckCampaignGM(); err != nil {
		return nil, err
	}
	c := a.campaign
	if c.Played() {
		return nil, refusal.Illegal.Say("campaign.import_over", c.Name)
	}
	if err := cmp.Or(vetOwners(file.Cast), vetGMs(file.GMs)); err != nil {
		return nil, err
	}
	if err := c.Import(file.Saved, slices.Concat(a.members(), a.Locals, known), a.User.ID); err != nil {
		return nil, err
	}
	for _, m := range file.Scenes {
		c.Mark(m)
	}
	a.table.recognise(true, file.Unnumbered)
	for _, own := range a.lastingLocals() {
		if a.Channel == c.Home && c.Cast.Named(own.Name) == nil && len(c.Cast) < campaign.MaxCast {
			if err := a.roster.share(own); err != nil {
				return nil, err
			}
		}
	}
	a.findCast()
	a.Irreversible = true
	return c.Scenes, nil
}

// CampaignFile is a campaign's export, as Import takes it.
type CampaignFile struct {
	campaign.Saved
	Scenes []campaign.Mark
	// Unnumbered are those of its cast who came with no lasting id, and so are
	// recognised by name and player.
	Unnumbered sheet.Cast
}
