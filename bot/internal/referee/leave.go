package referee

import (
	"context"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Unlink takes a linked table, and its threads, out of their campaign.
func (r *Referee) Unlink(ctx context.Context, v Visit) (Outcome, error) {
	c, err := r.ownCampaign(ctx, v)
	if err != nil {
		return Outcome{}, err
	}
	if !slices.Contains(c.Links, v.Table) {
		return Outcome{}, refusal.Illegal.Say("campaign.not_linked")
	}
	return r.leave(ctx, v, c, departure{
		leaves: func(t campaign.Table) bool { return t.Parent == v.Table && !slices.Contains(c.Links, t.Channel) },
		says:   words.Say("campaign.unlinked", c.Name),
	})
}

// EndCampaign leaves each table by itself, provided that the campaign is still the
// one that began at born. The home keeps the whole cast or, with keepHere, the
// visit's table does.
func (r *Referee) EndCampaign(ctx context.Context, v Visit, born chat.Snowflake, keepHere bool) error {
	c, err := r.ownCampaign(ctx, v)
	if err != nil {
		return err
	}
	if c.Born != born {
		return refusal.Stale.Say("campaign.another")
	}
	heir := c.Home
	if keepHere {
		heir = v.Table
	}
	_, err = r.leave(ctx, v, c, departure{
		leaves: func(campaign.Table) bool { return true },
		says:   words.Say("campaign.ended", c.Name),
		heir:   heir,
	})
	return err
}

// ownCampaign returns the whole of the visit's campaign, private threads and all,
// or refuses anyone but its GM.
func (r *Referee) ownCampaign(ctx context.Context, v Visit) (*campaign.Campaign, error) {
	seen, err := r.Look(ctx, v)
	if err != nil {
		return nil, err
	}
	if err := seen.CheckCampaignGM(); err != nil {
		return nil, err
	}
	c, _, err := r.loadCampaign(ctx, seen.Within.Home)
	if err == nil && c == nil {
		err = errMovedOn()
	}
	return c, err
}

// departure is the visit's table leaving a campaign, together with others.
type departure struct {
	leaves func(campaign.Table) bool
	says   words.Phrase
	// heir is set if the campaign ends.
	heir chat.ChannelID
}

// leave takes tables out of a campaign in one commit, so that it is never half done.
func (r *Referee) leave(ctx context.Context, v Visit, c *campaign.Campaign, d departure) (outcome Outcome, err error) {
	locked := d.others(c, v.Table)
	err = r.transact(ctx, v.ID, append(locked, v.Table), func(tx *transaction) (err error) {
		if err := tx.holdCampaign(c.Home); err != nil {
			return err
		}
		if tx.campaign == nil || tx.campaign.ID != c.ID || !slices.Equal(d.others(tx.campaign, v.Table), locked) {
			return errMovedOn()
		}
		outcome, err = tx.play(v, func(m *move) error {
			if err := m.action.CheckCampaignGM(); err != nil {
				return err
			}
			m.action.Log.Announce(journal.TypeTable, d.says)
			return m.action.Campaign().Leave(v.Table == d.heir)
		})
		for _, other := range locked {
			if err == nil {
				err = tx.takeOut(other, other == d.heir)
			}
		}
		if d.heir != "" {
			tx.campaign = nil
		}
		return err
	})
	return outcome, err
}

// others lists, in order, the tables that leave besides the one where it was asked for.
func (d departure) others(c *campaign.Campaign, here chat.ChannelID) []chat.ChannelID {
	tables := []chat.ChannelID{d.heir}
	for _, t := range c.Tables {
		if d.leaves(t) {
			tables = append(tables, t.Channel)
		}
	}
	slices.Sort(tables)
	return slices.DeleteFunc(slices.Compact(tables), func(channel chat.ChannelID) bool { return channel == "" || channel == here })
}

// takeOut has one more table leave. One that can't be read is passed over, unless it is the heir.
func (tx *transaction) takeOut(channel chat.ChannelID, heir bool) error {
	_, err := tx.play(Visit{Table: channel}, func(m *move) error {
		if !m.action.InCampaign() {
			return nil
		}
		return m.action.Campaign().Leave(heir)
	})
	if unreadable(err) && !heir {
		return nil
	}
	return err
}
