package referee

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

// Forget removes a user from every table, log, campaign, undo history and pending
// message, but for the tables that it returns, which can't be read. A campaign is
// one commit together with its tables. If it is cut short, asking again finishes it.
func (r *Referee) Forget(ctx context.Context, user chat.User) (left []chat.ChannelID, _ error) {
	keys, err := r.cfg.Store.KeysOf(ctx, string(user.ID))
	if err != nil {
		return nil, err
	}
	// A campaign's tables are grouped under its key, and any other table under its own.
	groups := map[string][]chat.ChannelID{}
	for _, key := range keys {
		channel, isTable := channelOf(key)
		if !isTable {
			groups[key] = nil // Its tables, if it has any, sort after it.
			continue
		}
		seen, err := r.outlineFor(ctx, channel, chat.User{})
		switch {
		case unreadable(err):
			r.cfg.Log.Error("could not forget a user at a table that can't be read", "table", channel, "err", err)
			left = append(left, channel)
		case err != nil:
			return nil, err
		case seen.InCampaign():
			groups[campaignKey(seen.Within.Home)] = append(groups[campaignKey(seen.Within.Home)], channel)
		default:
			groups[key] = []chat.ChannelID{channel}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		e, err := r.erasureOf(ctx, user, key, groups[key])
		if err != nil {
			return nil, err
		}
		if err := r.eraseFromLogs(ctx, e, key, groups[key]); err != nil {
			return nil, err
		}
		others, err := e.tablesWithSteps(ctx, r, key, groups[key])
		if err != nil {
			return nil, err
		}
		if err := r.forgetUnder(ctx, user.ID, e.ownNames(), key, slices.Concat(groups[key], others)); err != nil {
			return nil, err
		}
	}
	key := personKey(user.ID)
	defer r.locks.lock(key)()
	return left, r.cfg.Store.Commit(ctx, store.Change{Key: key, Purge: true, Wipe: store.WipeSoon})
}

// tablesWithSteps lists the tables of the campaign under a key, besides some that are known, where
// an undo step holds a sheet that once had one of the user's own names.
func (e *erasure) tablesWithSteps(ctx context.Context, r *Referee, key string, known []chat.ChannelID) (tables []chat.ChannelID, _ error) {
	home, isCampaign := homeIn(key)
	if !isCampaign {
		return nil, nil
	}
	c, _, err := r.loadCampaign(ctx, home)
	if c == nil || err != nil {
		return nil, err
	}
	names := e.ownNames()
	holdsName := func(body []byte) bool {
		var step table.Step
		return bytes.Contains(body, []byte(`"formerly"`)) && json.Unmarshal(body, &step) == nil && step.HoldsFormerName(names)
	}
	for _, t := range c.Tables {
		if slices.Contains(known, t.Channel) {
			continue
		}
		steps, err := r.cfg.Store.UndoStack(ctx, tableKey(t.Channel))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(steps, holdsName) {
			tables = append(tables, t.Channel)
		}
	}
	return tables, nil
}

// forgetUnder removes a user from what one key holds, and from the tables that go with it.
// Names are their display names, which a character that they handed on may once have had.
func (r *Referee) forgetUnder(ctx context.Context, user chat.UserID, names []string, key string, tables []chat.ChannelID) error {
	erase := func(c *store.Change) { c.Erase, c.Scrub, c.Wipe = string(user), r.outbox.Scrub, store.WipeSoon }
	if strings.HasPrefix(key, parentPrefix) {
		return editDocument(ctx, r, key, func(s *table.Setup, c *store.Change) error {
			s.GMs = slices.DeleteFunc(s.GMs, func(gm chat.UserID) bool { return gm == user })
			erase(c)
			return nil
		})
	}
	return r.transact(ctx, 0, tables, func(tx *transaction) error {
		home, isCampaign := homeIn(key)
		if isCampaign {
			if err := tx.holdCampaign(home); err != nil {
				return err
			}
		}
		for _, channel := range tables {
			_, err := tx.play(Visit{Table: channel}, func(m *move) error {
				m.action.Records().Forget(user)
				m.table.Locals.DropFormerNames(names)
				m.skipUndo = true
				erase(&m.change)
				return nil
			})
			if err != nil {
				return err
			}
		}
		if isCampaign && tx.campaign != nil {
			tx.affected = append(tx.affected, tx.campaign.TablesOf(user)...)
			tx.campaign.Forget(user)
			tx.campaign.Cast.DropFormerNames(names)
			erase(&tx.campaignChange)
		}
		return nil
	})
}
