package referee

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// StartCampaign makes the visit's channel, or its thread's parent, the home of a campaign.
func (r *Referee) StartCampaign(ctx context.Context, v Visit, change table.CampaignChange) (Outcome, error) {
	return r.found(ctx, v, false, func(t *staged) error { return t.action.Campaign().Start(change) })
}

// ImportCampaign fills the visit's campaign from a file, and first starts one if there is none.
func (r *Referee) ImportCampaign(ctx context.Context, v Visit, file *archive.Campaign) (Outcome, error) {
	return r.found(ctx, v, true, func(t *staged) error {
		var marks []campaign.Mark
		for _, s := range file.Stories {
			marks = append(marks, campaign.Mark{Name: s.Scene, Private: s.Private})
		}
		marks, err := t.action.Campaign().Import(file.Saved, marks)
		for i, m := range marks {
			t.stories = append(t.stories, store.Entry{Seq: int64(m.ID), Body: file.Stories[i].Body})
		}
		return err
	})
}

// found starts a campaign and fills it in one commit, at its home. From a thread,
// the announcement is a second.
func (r *Referee) found(ctx context.Context, v Visit, mayExist bool, fill func(*staged) error) (Outcome, error) {
	here, err := r.Look(ctx, v)
	switch {
	case err != nil:
		return Outcome{}, err
	case here.InCampaign() && mayExist:
		return r.play(ctx, v, fill)
	case here.InCampaign():
		return Outcome{}, here.CheckNoCampaign()
	}
	atHome := v
	atHome.Table = cmp.Or(v.Place.Parent, v.Table)
	var defaults table.Setup
	if err := r.read(ctx, parentPrefix+string(atHome.Table), &defaults); err != nil {
		return Outcome{}, err
	}
	outcome, err := r.play(ctx, atHome, func(t *staged) error {
		if err := t.action.Campaign().Found(v.Place.Guild, defaults.GMs); err != nil {
			return err
		}
		if _, err := t.holdCampaign(ctx, atHome.Table); err != nil {
			return err
		}
		if err := fill(t); err != nil || atHome.Table != v.Table {
			return err
		}
		t.action.Campaign().Announce()
		return nil
	})
	if err != nil || atHome.Table == v.Table {
		return outcome, err
	}
	v.ID, v.Aloud = 0, false
	return r.Act(ctx, v, func(a *table.Action) error {
		if a.Told = append(outcome.Told, words.Say("campaign.started", atHome.Table)); a.InCampaign() {
			a.Campaign().Announce()
		}
		return nil
	})
}

// CampaignsOf returns the campaigns on a server of which a user is a GM.
func (r *Referee) CampaignsOf(ctx context.Context, user chat.UserID, guild chat.GuildID) (choices []chat.Choice, _ error) {
	keys, err := r.cfg.Store.Seats(ctx, string(user))
	for _, c := range r.runBy(ctx, user, keys) {
		if c.Guild == guild {
			choices = append(choices, chat.Choice{Label: c.Name, Value: string(c.Home)})
		}
	}
	return choices, err
}

// runBy returns those of some keys' campaigns of which a user is a GM.
func (r *Referee) runBy(ctx context.Context, user chat.UserID, keys []string) (run []*campaign.Campaign) {
	for _, key := range keys {
		home, ok := strings.CutPrefix(key, campaignPrefix)
		if !ok {
			continue
		}
		if c, err := r.campaignAt(ctx, chat.ChannelID(home)); err != nil {
			r.cfg.Log.Error("passed over a campaign that can't be read", "home", home, "err", err)
		} else if c != nil && slices.Contains(c.GMs, user) {
			run = append(run, c)
		}
	}
	return run
}

// Link adds the visit's table, and its threads, to the campaign of a home.
func (r *Referee) Link(ctx context.Context, v Visit, home chat.ChannelID) (Outcome, error) {
	return r.play(ctx, v, func(t *staged) (err error) {
		if err = t.table.CheckNoCampaign(); err == nil {
			t.found, err = t.holdCampaign(ctx, home)
		}
		if err != nil {
			return err
		}
		return t.action.Campaign().Link(t.found)
	})
}

// Unlink takes a linked table, and its threads, out of their campaign.
func (r *Referee) Unlink(ctx context.Context, v Visit) (Outcome, error) {
	c, err := r.ownCampaign(ctx, v)
	if err != nil {
		return Outcome{}, err
	}
	if !slices.Contains(c.Links, v.Table) {
		return Outcome{}, refusal.Illegal.Say("campaign.not_linked")
	}
	if err := r.part(ctx, c, func(t campaign.Table) bool { return t.Parent == v.Table && !slices.Contains(c.Links, t.Channel) }); err != nil {
		return Outcome{}, err
	}
	return r.Act(ctx, v, func(a *table.Action) error {
		if err := a.CheckCampaignGM(); err != nil {
			return err
		}
		a.Campaign().Leave()
		a.Log.Note(journal.TypeTable, "campaign.unlinked", c.Name)
		return nil
	})
}

// EndCampaign leaves each table by itself, a commit at a time and the home last.
// If it is cut short, asking again finishes it.
func (r *Referee) EndCampaign(ctx context.Context, v Visit, born chat.Snowflake) error {
	c, err := r.ownCampaign(ctx, v)
	if err != nil {
		return err
	}
	if c.Born != born {
		return refusal.Stale.Say("campaign.another")
	}
	if err := r.part(ctx, c, func(t campaign.Table) bool { return t.Channel != c.Home }); err != nil {
		return err
	}
	_, err = r.play(ctx, Visit{Table: c.Home, ID: v.ID}, func(t *staged) error {
		if t.ends = true; t.table.Within != c.ID {
			return errMovedOn()
		}
		t.action.Campaign().Leave()
		return nil
	})
	if err != nil {
		return err
	}
	v.ID, v.Shown = 0, 0
	_, err = r.Act(ctx, v, func(a *table.Action) error {
		a.Log.Note(journal.TypeTable, "campaign.ended", c.Name)
		return nil
	})
	return err
}

func (r *Referee) ownCampaign(ctx context.Context, v Visit) (*campaign.Campaign, error) {
	seen, err := r.Look(ctx, v)
	if err == nil {
		err = seen.CheckCampaignGM()
	}
	if err != nil {
		return nil, err
	}
	return seen.Campaign()
}

// part takes some of a campaign's tables out of it.
func (r *Referee) part(ctx context.Context, c *campaign.Campaign, leaves func(campaign.Table) bool) error {
	for _, t := range c.Tables {
		if !leaves(t) {
			continue
		}
		err := r.unprompted(ctx, tableKey(t.Channel), func(a *table.Action) error {
			if a.Within == c.ID {
				a.Campaign().Leave()
			}
			return nil
		})
		if err != nil && !unreadable(err) {
			return err
		}
	}
	return nil
}

// BusyTables returns those of a campaign's tables that have something open, as
// outlines, the one that changed last first.
func (r *Referee) BusyTables(ctx context.Context, c *campaign.Campaign, user chat.User, most int) (tables []table.Seen, _ error) {
	for _, t := range slices.Backward(c.Tables) {
		if !t.Busy || len(tables) == most {
			continue
		}
		seen, err := r.outlineFor(ctx, t.Channel, user)
		if err == nil {
			tables = append(tables, seen)
		} else if !unreadable(err) {
			return nil, err
		}
	}
	return tables, nil
}
