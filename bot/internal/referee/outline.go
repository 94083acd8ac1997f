package referee

import (
	"context"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
)

// outlinesKept is how many outlines stay in memory, so that a list of someone's
// tables seldom decodes any.
const outlinesKept = 128

// outline is a table or a campaign without the prose of its sheets and notebook, which
// is most of a large one. It is never changed, and is good until its key is next locked for a change.
type outline struct {
	table    *table.Table
	campaign *campaign.Campaign
}

// outlineOf returns the outline under a key, and calls load if it is not kept.
func (r *Referee) outlineOf(key string, load func() (outline, sheet.Cast, error)) (outline, error) {
	defer r.locks.lock(key)()
	if kept, found := r.outlines.Get(key); found {
		return kept, nil
	}
	loaded, sheets, err := load()
	if err != nil {
		return outline{}, err
	}
	for _, c := range sheets {
		hadNotes := c.Notes != ""
		c.Notes, c.Trademarks, c.Flaws, c.Conditions = "", nil, nil, nil
		if hadNotes {
			c.Notes = "…" // An NPC's notes are a secret, and that there is one still counts.
		}
	}
	r.outlines.Add(key, loaded)
	return loaded, nil
}

// campaignOutline returns the outline of a home's campaign, or nil.
func (r *Referee) campaignOutline(ctx context.Context, home chat.ChannelID) (*campaign.Campaign, error) {
	kept, err := r.outlineOf(campaignKey(home), func() (outline, sheet.Cast, error) {
		c, _, err := r.loadCampaign(ctx, home)
		if c == nil {
			return outline{}, nil, err
		}
		c.Scenes, c.Book = nil, c.Book.Outline()
		return outline{campaign: c}, c.Cast, nil
	})
	return kept.campaign, err
}

// outlineFor is a table's outline as a user sees it, with that of its campaign.
func (r *Referee) outlineFor(ctx context.Context, channel chat.ChannelID, user chat.User) (table.Seen, error) {
	kept, err := r.outlineOf(tableKey(channel), func() (outline, sheet.Cast, error) {
		t, _, err := r.load(ctx, Visit{Table: channel})
		if err != nil {
			return outline{}, nil, err
		}
		t.Book = t.Book.Outline()
		return outline{table: t}, t.Locals, nil
	})
	if err != nil {
		return table.Seen{}, err
	}
	t := kept.table
	if t.InCampaign() {
		c, err := r.campaignOutline(ctx, t.Within.Home)
		if err != nil {
			return table.Seen{}, err
		}
		t = t.Clone()
		t.Enter(c.Clone(), false)
	}
	return t.SeenBy(user), nil
}
