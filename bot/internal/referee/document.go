package referee

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

// The store holds these kinds of document.
const (
	tablePrefix    = "table:"    // a table.Table
	parentPrefix   = "parent:"   // the table.Setup that a channel's threads start with
	campaignPrefix = "campaign:" // a campaign.Campaign, under its home, with imported stories as its journal
	branchPrefix   = "branch:"   // the campaign.ID that a channel and its threads belong to
	sweepKey       = "sweep"     // when every table's place was last looked for
	personPrefix   = "user:"     // a Person
)

func tableKey(channel chat.ChannelID) string { return tablePrefix + string(channel) }

func campaignKey(home chat.ChannelID) string { return campaignPrefix + string(home) }

func branchKey(channel chat.ChannelID) string { return branchPrefix + string(channel) }

func parentKey(channel chat.ChannelID) string { return parentPrefix + string(channel) }

func personKey(user chat.UserID) string { return personPrefix + string(user) }

// homeIn returns the home of the campaign under a key, if it is a campaign's.
func homeIn(key string) (chat.ChannelID, bool) {
	home, ok := strings.CutPrefix(key, campaignPrefix)
	return chat.ChannelID(home), ok
}

// channelOf returns the channel of the table under a key, if it is a table's.
func channelOf(key string) (chat.ChannelID, bool) {
	channel, ok := strings.CutPrefix(key, tablePrefix)
	return chat.ChannelID(channel), ok
}

// body reads a document. It is nil if there is none.
func (r *Referee) body(ctx context.Context, key string) ([]byte, error) {
	doc, err := r.cfg.Store.Load(ctx, key)
	if err == nil && doc.Version > table.Version {
		err = store.ErrNewer
	}
	if err == nil && doc.Body != nil && doc.Version < table.Version {
		err = damaged(errors.New("it could not be upgraded"))
	}
	return doc.Body, err
}

// load returns the visit's table, and the document that it was read from. For
// a new table that is nil.
func (r *Referee) load(ctx context.Context, v Visit) (t *table.Table, stored []byte, err error) {
	stored, err = r.body(ctx, tableKey(v.Table))
	if err != nil {
		return nil, nil, err
	}
	here := v.Place.Channel == v.Table
	if stored != nil {
		t, err = table.Decode(stored)
		if err != nil {
			err = damaged(err)
		}
	} else {
		var setup table.Setup
		if here && v.Place.Parent != "" {
			err = r.read(ctx, parentKey(v.Place.Parent), &setup)
		}
		t = table.New(v.Table, setup)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("loading table %s: %w", v.Table, err)
	}
	if here {
		t.Guild, t.Name = v.Place.Guild, cmp.Or(chat.Clean(v.Place.Name), t.Name)
		t.Parent, t.Private, t.Locale = v.Place.Parent, v.Place.Private, v.Place.Locale
		t.CommandsOnly = v.Place.CommandsOnly
	}
	return t, stored, nil
}

// loadCampaign returns the campaign of a home, and the document that it was read
// from. Both are nil if there is none.
func (r *Referee) loadCampaign(ctx context.Context, home chat.ChannelID) (*campaign.Campaign, []byte, error) {
	body, err := r.body(ctx, campaignKey(home))
	if err != nil || body == nil {
		return nil, nil, err
	}
	c, err := decodeCampaign(body)
	return c, body, err
}

func decodeCampaign(body []byte) (*campaign.Campaign, error) {
	c := new(campaign.Campaign)
	if json.Unmarshal(body, c) != nil || len(c.Seasons) == 0 || slices.Contains(c.Cast, nil) {
		return nil, damaged(errors.New("a stored campaign is not valid JSON"))
	}
	return c, nil
}

// homeOf returns the home of the campaign that a table is in or, failing that,
// that its channel is in. It is empty if there is none.
func (r *Referee) homeOf(ctx context.Context, t *table.Table) (chat.ChannelID, error) {
	for i, channel := range []chat.ChannelID{t.Within.Home, t.Channel, t.Parent} {
		if channel == "" {
			continue
		}
		var id campaign.ID
		if err := r.read(ctx, branchKey(channel), &id); err != nil {
			return "", err
		}
		// The table's own campaign has ended if its home now leads to another, or to none.
		ended := i == 0 && id != t.Within
		if id.Home != "" && !ended {
			return id.Home, nil
		}
	}
	return "", nil
}

// damaged marks an error as that of a document which can't be read.
func damaged(err error) error { return fmt.Errorf("%w (%w)", store.ErrDamaged, err) }

// unreadable reports whether an error says that a document can't be used as it stands.
func unreadable(err error) bool {
	return errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrNewer)
}

// read decodes a small document, and leaves into alone if there is none.
func (r *Referee) read(ctx context.Context, key string, into any) error {
	body, err := r.body(ctx, key)
	if err != nil || body == nil {
		return err
	}
	if json.Unmarshal(body, into) != nil {
		return damaged(errors.New("a stored document is not valid JSON"))
	}
	return nil
}

// editDocument locks and changes a small document, in one commit with whatever else
// edit puts in the change.
func editDocument[T any](ctx context.Context, r *Referee, key string, edit func(*T, *store.Change) error) error {
	defer r.locks.lock(key)()
	var doc T
	change := store.Change{Key: key, Version: table.Version}
	err := r.read(ctx, key, &doc)
	if err == nil {
		err = edit(&doc, &change)
	}
	if err == nil {
		change.Body, err = json.Marshal(&doc)
	}
	if err != nil {
		return err
	}
	return r.cfg.Store.Commit(ctx, change)
}
