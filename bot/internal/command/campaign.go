package command

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/archive/starter"
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

func campaignCommand() command {
	pools := text("pools").oneOf(string(campaign.Carry), string(campaign.Fresh))
	return command{
		name: "campaign",
		subs: []command{
			sub("start", heavy(startCampaign), text("name"), pools, text("starter").oneOf(starter.Names()...)),
			sub("link", heavy(linkCampaign), text("campaign").required().suggesting(ownCampaigns)),
			sub("unlink", heavy(unlinkCampaign)),
			sub("show", showCampaign),
			sub("settings", configureCampaign, text("name"), pools, text("points")),
			sub("standings", heavy(showStandings), text("season").suggesting(seasons)),
			sub("season", openSeason, text("name")),
			sub("export", heavy(exportCampaign)),
			sub("import", heavy(importCampaign), file("file").required()),
			sub("end", endCampaign),
		},
		buttons: map[button.Verb]handler{
			button.ExportCampaign: heavy(exportCampaign),
			button.Standings:      shareStandings,
			button.Disband:        wiping(confirmEnd),
			button.Bring:          bring,
			button.Clash:          settleClash,
			button.JoinCampaign:   heavy(joinCampaign),
			button.TakeOffer:      takeOffer,
			button.Take:           takePregen,
		},
	}
}

func (o options) campaignChange() table.CampaignChange {
	return table.CampaignChange{Name: o.text("name"), Pools: campaign.Pools(o.text("pools")), Points: o.text("points")}
}

// showCampaignBy is show for what needs a campaign.
func showCampaignBy(r *request, render func(table.Seen, *campaign.Campaign) ([]chat.Message, error)) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		c, err := s.Campaign()
		if err != nil {
			return nil, err
		}
		return render(s, c)
	})
}

func startCampaign(r *request) (chat.Reply, error) {
	if err := r.checkPostable(); err != nil {
		return chat.Reply{}, err
	}
	if !r.has("starter") {
		return r.report(r.Referee.StartCampaign(r.ctx, r.aloud(), r.campaignChange(), nil))
	}
	return startWithStarter(r)
}

// linkable lists the campaigns that the table could join: the caller's own, and that of its channel.
func linkable(r *request, here table.Seen) ([]chat.Choice, error) {
	choices, err := r.Referee.CampaignsOf(r.ctx, r.User.ID, r.Place.Guild)
	home, name := here.Nearby()
	if nearby := (chat.Choice{Label: name, Value: string(home)}); home != "" && !slices.Contains(choices, nearby) {
		choices = append(choices, nearby)
	}
	return choices, err
}

func ownCampaigns(r *request, s table.Seen) []chat.Choice {
	choices, _ := linkable(r, s) // a suggestion can do without
	return choices
}

// joinCampaign is /campaign link, for the campaign that the thread stays out of.
func joinCampaign(r *request) (chat.Reply, error) {
	here, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	home, _ := here.Nearby()
	if home == "" {
		return chat.Reply{}, cmp.Or(here.CheckNoCampaign(), here.CheckCampaign())
	}
	return r.report(r.Referee.Link(r.ctx, r.visit(), home))
}

func linkCampaign(r *request) (chat.Reply, error) {
	here, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	choices, err := linkable(r, here)
	if err := cmp.Or(err, r.checkPostable()); err != nil {
		return chat.Reply{}, err
	}
	if len(choices) == 0 {
		return chat.Reply{}, refusal.Forbidden.Say("campaign.not_yours")
	}
	var names []string
	for _, choice := range choices {
		names = append(names, choice.Label)
	}
	at := slices.IndexFunc(choices, func(c chat.Choice) bool { return c.Value == strings.Trim(r.text("campaign"), "<#>") })
	if at < 0 {
		at, err = typed.Match("noun.campaign", r.text("campaign"), names)
		if err != nil {
			return chat.Reply{}, err
		}
		if sheet.Index(names[at+1:], names[at]) >= 0 {
			return chat.Reply{}, refusal.Ambiguous.Say("campaign.namesakes", names[at])
		}
	}
	home := chat.ChannelID(choices[at].Value)
	r.Places.Check(r.ctx, home) // Nothing else may have noticed that it is gone.
	return r.report(r.Referee.Link(r.ctx, r.aloud(), home))
}

func unlinkCampaign(r *request) (chat.Reply, error) {
	return r.report(r.Referee.Unlink(r.ctx, r.aloud()))
}

func showCampaign(r *request) (chat.Reply, error) {
	return showCampaignBy(r, func(s table.Seen, c *campaign.Campaign) ([]chat.Message, error) {
		busy, err := r.Referee.BusyTables(r.ctx, c, r.User, view.MostBusyTables)
		return view.Campaign(r.lang, s, c, busy, r.Now()), err
	})
}

func configureCampaign(r *request) (chat.Reply, error) {
	if change := r.campaignChange(); change != (table.CampaignChange{}) {
		return r.announce(func(a *table.Action) error { return a.Campaign().Configure(change) })
	}
	return showCampaignBy(r, func(_ table.Seen, c *campaign.Campaign) ([]chat.Message, error) {
		return view.Lines(r.lang, words.Say("campaign.heading", c.Name), table.DescribeCampaign(&c.Saved)), nil
	})
}

func seasons(_ *request, s table.Seen) []chat.Choice {
	c, err := s.Campaign()
	if err != nil {
		return nil
	}
	names := c.SeasonNames()
	slices.Reverse(names)
	return named(names...)
}

func showStandings(r *request) (chat.Reply, error) {
	return showCampaignBy(r, func(_ table.Seen, c *campaign.Campaign) ([]chat.Message, error) {
		season, err := c.FindSeason(r.text("season"))
		if err != nil {
			return nil, err
		}
		messages, spec := view.Standings(r.lang, c, season, button.ID{Verb: button.Standings, Table: r.table, N: season})
		if spec != nil {
			messages[0].Files = r.draw(spec.Encode())
		}
		return messages, nil
	})
}

func shareStandings(r *request) (chat.Reply, error) {
	return r.share(func(l *lang.Language, s table.Seen) ([]chat.Message, *picture.Spec, error) {
		c, err := s.Campaign()
		if err != nil {
			return nil, nil, err
		}
		messages, spec := view.Standings(l, c, min(r.id.N, c.Season()), button.ID{})
		return messages, spec, nil
	})
}

func openSeason(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Campaign().OpenSeason(r.text("name")) })
}

func exportCampaign(r *request) (chat.Reply, error) {
	return showCampaignBy(r, func(s table.Seen, c *campaign.Campaign) ([]chat.Message, error) {
		file, leftOut, err := r.Referee.History().ExportCampaign(r.ctx, s)
		busy := slices.ContainsFunc(c.Tables, func(t campaign.Table) bool { return t.Busy })
		messages := view.Lines(r.lang, words.Say("campaign.exported"),
			words.If(busy, "campaign.export_open"),
			words.If(leftOut > 0, "campaign.export_cut", leftOut))
		messages[0].Files = []chat.File{file}
		return messages, err
	})
}

func importCampaign(r *request) (chat.Reply, error) {
	data, err := r.Fetch(r.ctx, r.Files["file"], archive.MaxFile)
	if err := cmp.Or(r.checkPostable(), err); err != nil {
		return chat.Reply{}, err
	}
	file, err := archive.ReadCampaign(data)
	if err != nil {
		return chat.Reply{}, err
	}
	return r.report(r.Referee.ImportCampaign(r.ctx, r.visit(), file))
}

// heirOf returns the table that keeps a campaign's cast when it ends: its home or,
// if nobody could ever play there, this one.
func heirOf(r *request, c *campaign.Campaign) chat.ChannelID {
	if c.Home == r.table || (!c.HomeGone() && r.Playable(r.ctx, c.Home)) {
		return c.Home
	}
	return r.table
}

func endCampaign(r *request) (chat.Reply, error) {
	return showCampaignBy(r, func(s table.Seen, c *campaign.Campaign) ([]chat.Message, error) {
		if err := s.CheckCampaignGM(); err != nil {
			return nil, err
		}
		// The button remembers the heir that the question named.
		heir := heirOf(r, c)
		id := button.ID{Verb: button.Disband, Table: r.table, Epoch: c.Born, Flag: heir != c.Home}
		return view.Confirm(r.lang, id, words.Say("campaign.end_question", c.Name, heir)), nil
	})
}

func confirmEnd(r *request) (chat.Reply, error) {
	return update(view.Say(r.lang, "campaign.end_done")), r.Referee.EndCampaign(r.ctx, r.visit(), r.id.Epoch, r.id.Flag)
}

func startWithStarter(r *request) (chat.Reply, error) {
	here, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	if refused := refusal.As(here.CheckNoCampaign()); refused != nil {
		return chat.Reply{}, refused.Code.Saying(words.Sentences(refused.Says, words.Say("starter.in_campaign")))
	}
	file, err := starter.Read(r.text("starter"))
	if err != nil {
		return chat.Reply{}, err
	}
	return r.report(r.Referee.StartCampaign(r.ctx, r.aloud(), r.campaignChange(), file))
}
