package referee

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/jehu/jehu/bot/internal/cache"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

// campaignRoom is about how many bytes of campaigns are kept decoded.
const campaignRoom = 4 << 20

func campaignKey(home chat.ChannelID) string { return campaignPrefix + string(home) }

// campaigns keeps campaigns as they are stored. An entry changes only under its
// key's lock, which is taken after a table's, never before.
type campaigns struct {
	cache.Map[chat.ChannelID, *campaign.Campaign]
}

// keep takes a campaign and the size of its JSON. A nil one has ended.
func (k *campaigns) keep(home chat.ChannelID, c *campaign.Campaign, size int) {
	if c == nil {
		k.Drop(home)
	} else {
		k.Put(home, c, size, campaignRoom)
	}
}

// campaignAt returns the campaign of a home, or nil. It waits for no commit
// unless it has to read the store.
func (r *Referee) campaignAt(ctx context.Context, home chat.ChannelID) (*campaign.Campaign, error) {
	if c, _ := r.campaigns.Get(home); c != nil || home == "" {
		return c, nil
	}
	defer r.locks.hold(campaignKey(home))()
	return r.heldCampaign(ctx, home)
}

// heldCampaign is campaignAt for a caller who has the campaign's lock.
func (r *Referee) heldCampaign(ctx context.Context, home chat.ChannelID) (*campaign.Campaign, error) {
	if c, _ := r.campaigns.Get(home); c != nil {
		return c, nil
	}
	body, err := r.body(ctx, campaignKey(home))
	if err != nil || body == nil {
		return nil, err
	}
	c := new(campaign.Campaign)
	if json.Unmarshal(body, c) != nil || len(c.Seasons) == 0 || slices.Contains(c.Cast, nil) {
		return nil, fmt.Errorf("%w (the campaign of %s is not valid JSON)", store.ErrDamaged, home)
	}
	r.campaigns.keep(home, c, len(body))
	return c, nil
}

// homeOf returns the home of the campaign that a table is in or falls under, if any.
func (r *Referee) homeOf(ctx context.Context, t *table.Table) (chat.ChannelID, error) {
	if c, err := r.campaignAt(ctx, t.Within.Home); err != nil || (c != nil && c.ID == t.Within) {
		return t.Within.Home, err
	}
	for _, channel := range []chat.ChannelID{t.Channel, t.Parent} {
		var id campaign.ID
		if channel == "" {
			continue
		}
		if err := r.read(ctx, branchPrefix+string(channel), &id); err != nil || id.Home != "" {
			return id.Home, err
		}
	}
	return "", nil
}

// admit brings a table into a campaign that it belongs in, which may be nil, and
// out of one that has ended without it.
func admit(t *table.Table, c *campaign.Campaign, fresh bool, wanted func(*sheet.Character) bool) {
	if t.InCampaign() && (c == nil || c.ID != t.Within) {
		t.Part()
	}
	if c != nil && (t.InCampaign() || fresh || t.Joins(c)) {
		t.Enter(c, wanted)
	}
}

// enter is admit for a table that is only being read.
func (r *Referee) enter(ctx context.Context, t *table.Table, fresh bool, wanted func(*sheet.Character) bool) error {
	home, err := r.homeOf(ctx, t)
	if err != nil {
		return err
	}
	c, err := r.campaignAt(ctx, home)
	admit(t, c, fresh, wanted)
	return err
}

// campaignChanges stores a campaign, and the way to it from each channel that
// has joined or left it. Either side may be nil.
func campaignChanges(was, is *campaign.Campaign) ([]store.Change, error) {
	branches := func(c *campaign.Campaign) []chat.ChannelID {
		if c == nil {
			return nil
		}
		return append([]chat.ChannelID{c.Home}, c.Links...)
	}
	id := cmp.Or(is, was).ID
	changes := []store.Change{{Key: campaignKey(id.Home), Purge: is == nil, Wipe: store.WipeSoon, Version: table.Version}}
	way, err := json.Marshal(id)
	for _, channel := range slices.Concat(branches(was), branches(is)) {
		change := store.Change{Key: branchPrefix + string(channel), Version: table.Version, Wipe: store.WipeNever}
		if change.Purge = !slices.Contains(branches(is), channel); !slices.Contains(branches(was), channel) {
			change.Body = way
		}
		if change.Purge || change.Body != nil {
			changes = append(changes, change)
		}
	}
	if err != nil || is == nil {
		return changes, err
	}
	var seated []chat.UserID
	if was != nil {
		seated = was.People()
	}
	for _, user := range is.People() {
		if !slices.Contains(seated, user) {
			changes[0].Seats = append(changes[0].Seats, string(user))
		}
	}
	changes[0].Body, err = json.Marshal(is)
	return changes, err
}

// editCampaign changes a campaign, if there is one, in one commit with whatever
// else edit adds. The campaign's own change is the first.
func (r *Referee) editCampaign(ctx context.Context, home chat.ChannelID, edit func(*campaign.Campaign), more func([]store.Change) []store.Change) error {
	defer r.locks.hold(campaignKey(home))()
	was, err := r.heldCampaign(ctx, home)
	if err != nil {
		return err
	}
	changes, is := []store.Change{{Key: campaignKey(home)}}, was
	if was != nil {
		is = was.Draft()
		edit(is)
		changes, err = campaignChanges(was, is)
	}
	if err == nil {
		err = r.cfg.Store.CommitAll(ctx, more(changes)...)
	}
	if err == nil {
		r.campaigns.keep(home, is, len(changes[0].Body))
	}
	return err
}
