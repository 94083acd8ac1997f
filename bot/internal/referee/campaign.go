package referee

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// StartCampaign makes the visit's channel, or its thread's parent, the home of a
// campaign. The starter may be nil.
func (r *Referee) StartCampaign(ctx context.Context, v Visit, change table.CampaignChange, starter *archive.Campaign) (Outcome, error) {
	here, err := r.Look(ctx, v)
	if err != nil {
		return Outcome{}, err
	}
	if err := here.CheckNoCampaign(); err != nil {
		return Outcome{}, err
	}
	return r.fillCampaign(ctx, v, here, nil, func(m *move, known sheet.Cast) error {
		if starter == nil {
			return m.action.Campaign().Start(change)
		}
		return m.action.Campaign().StartWith(starter.CampaignFile, known, change)
	})
}

// ImportCampaign fills the visit's campaign from a file, and first starts one if there is none.
func (r *Referee) ImportCampaign(ctx context.Context, v Visit, file *archive.Campaign) (Outcome, error) {
	here, err := r.Look(ctx, v)
	if err != nil {
		return Outcome{}, err
	}
	v.Portraits = file.Portraits
	return r.fillCampaign(ctx, v, here, file.Unnumbered, func(m *move, known sheet.Cast) error {
		marks, err := m.action.Campaign().Import(file.CampaignFile, known)
		for i, mark := range marks {
			m.tx.campaignChange.Entries = append(m.tx.campaignChange.Entries, store.Entry{Seq: int64(mark.ID), Body: file.Stories[i]})
		}
		return err
	})
}

// fillCampaign starts a campaign unless the visitor is in one, fills it, and brings
// in the threads that follow their GM, all in one commit. Fill is given the
// characters of those threads, and byName is as for table.Campaign.Follow.
func (r *Referee) fillCampaign(ctx context.Context, v Visit, here table.Seen, byName sheet.Cast, fill func(*move, sheet.Cast) error) (outcome Outcome, err error) {
	if home, _ := here.Nearby(); home != "" {
		return outcome, here.CheckCampaign()
	}
	founding := !here.InCampaign()
	first := v
	if founding && v.Place.Parent != "" {
		first.Table, first.Aloud = v.Place.Parent, false
	}
	home := cmp.Or(here.Within.Home, first.Table)
	var defaults table.Setup
	if err := r.read(ctx, parentKey(home), &defaults); err != nil {
		return outcome, err
	}
	threads, known, err := r.ownThreads(ctx, v.User, home)
	if err != nil {
		return outcome, err
	}
	err = r.transact(ctx, v.ID, append([]chat.ChannelID{first.Table, v.Table}, threads...), func(tx *transaction) (err error) {
		if err := tx.holdCampaign(home); err != nil {
			return err
		}
		outcome, err = tx.play(first, func(m *move) (err error) {
			if founding {
				tx.campaign, err = m.action.Campaign().Found(v.Place.Guild, defaults.GMs)
			}
			if err == nil {
				err = fill(m, known)
			}
			if err == nil && founding && first.Table == v.Table {
				m.action.Campaign().Announce()
			}
			return err
		})
		if err == nil && first.Table != v.Table {
			outcome, err = tx.announceInThread(v, outcome.Told, byName)
		}
		if err != nil {
			return err
		}
		return tx.follow(v, threads, byName)
	})
	return outcome, err
}

// announceInThread tells of a campaign that was started from one of its threads.
func (tx *transaction) announceInThread(v Visit, told []words.Phrase, byName sheet.Cast) (Outcome, error) {
	v.Aloud = false
	return tx.play(v, func(m *move) error {
		a := m.action
		a.Campaign().Follow(tx.campaign, v.User, true, byName)
		a.Told = append(told, words.Say("campaign.started", tx.home))
		if a.InCampaign() {
			a.Campaign().Announce()
		}
		return nil
	})
}

// ownThreads lists the threads of a channel that a user runs, and their own characters.
func (r *Referee) ownThreads(ctx context.Context, gm chat.User, parent chat.ChannelID) (threads []chat.ChannelID, locals sheet.Cast, _ error) {
	tables, err := r.TablesOf(ctx, gm)
	for _, s := range tables {
		if s.Parent == parent && s.IsGM() && len(threads) < campaign.MaxTables-1 {
			threads, locals = append(threads, s.Channel), append(locals, s.Locals...)
		}
	}
	return threads, locals, err
}

// follow brings into the transaction's campaign those of some threads that follow the visitor.
func (tx *transaction) follow(v Visit, threads []chat.ChannelID, byName sheet.Cast) error {
	for _, thread := range threads {
		if thread == v.Table {
			continue
		}
		_, err := tx.play(Visit{Table: thread}, func(m *move) error {
			m.action.Campaign().Follow(tx.campaign, v.User, false, byName)
			return nil
		})
		// One that is in another campaign stays as it is.
		if err != nil && !errors.Is(err, errInAnother) {
			return err
		}
	}
	return nil
}

// CampaignsOf returns the campaigns on a server of which a user is a GM.
func (r *Referee) CampaignsOf(ctx context.Context, user chat.UserID, guild chat.GuildID) (choices []chat.Choice, _ error) {
	keys, err := r.cfg.Store.KeysOf(ctx, string(user))
	for _, c := range r.runBy(ctx, user, keys) {
		if c.Guild == guild {
			choices = append(choices, chat.Choice{Label: c.Name, Value: string(c.Home)})
		}
	}
	return choices, err
}

// runBy returns the outlines of those of some keys' campaigns of which a user is a GM.
func (r *Referee) runBy(ctx context.Context, user chat.UserID, keys []string) (run []*campaign.Campaign) {
	for _, key := range keys {
		home, ok := homeIn(key)
		if !ok {
			continue
		}
		c, err := r.campaignOutline(ctx, home)
		if err != nil {
			r.cfg.Log.Error("passed over a campaign that can't be read", "home", home, "err", err)
		} else if c != nil && slices.Contains(c.GMs, user) {
			run = append(run, c)
		}
	}
	return run
}

// Link adds the visit's table to the campaign of a home, with those of its threads that follow the visitor.
func (r *Referee) Link(ctx context.Context, v Visit, home chat.ChannelID) (outcome Outcome, err error) {
	threads, _, err := r.ownThreads(ctx, v.User, v.Table)
	if err != nil {
		return outcome, err
	}
	err = r.transact(ctx, v.ID, append(threads, v.Table), func(tx *transaction) (err error) {
		if err := tx.holdCampaign(home); err != nil {
			return err
		}
		outcome, err = tx.play(v, func(m *move) error { return m.action.Campaign().Link(tx.campaign) })
		if err != nil {
			return err
		}
		return tx.follow(v, threads, nil)
	})
	return outcome, err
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
