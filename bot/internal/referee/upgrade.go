package referee

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

// Upgrade rewrites whatever an earlier release stored, and comes before any other
// action. Each document is one commit, so an upgrade that is cut short goes on at
// the next start. Campaigns sort before tables, which need theirs upgraded.
func (r *Referee) Upgrade(ctx context.Context) error {
	keys, err := r.cfg.Store.OlderThan(ctx, table.Version)
	if err != nil {
		return err
	}
	for _, key := range keys {
		err := r.upgrade(ctx, key)
		if unreadable(err) {
			r.cfg.Log.Error("could not upgrade a document that can't be read", "key", key, "err", err)
		} else if err != nil {
			return fmt.Errorf("upgrading %s: %w", key, err)
		}
	}
	return nil
}

func (r *Referee) upgrade(ctx context.Context, key string) error {
	doc, err := r.cfg.Store.Load(ctx, key)
	if err != nil {
		return err
	}
	if _, isTable := channelOf(key); isTable {
		return r.transact(ctx, 0, nil, func(tx *transaction) error { return tx.upgradeTable(key, doc.Body) })
	}
	if _, isCampaign := homeIn(key); isCampaign {
		c, err := decodeCampaign(doc.Body)
		if err != nil {
			return err
		}
		table.UpgradeCampaign(c)
		doc.Body, err = json.Marshal(c)
		if err != nil {
			return err
		}
	}
	return r.cfg.Store.Commit(ctx, store.Change{Key: key, Body: doc.Body, Version: table.Version})
}

func (tx *transaction) upgradeTable(key string, stored []byte) error {
	old, err := table.Decode(stored)
	if err != nil {
		return damaged(err)
	}
	if old.InCampaign() {
		if err := tx.holdCampaign(old.Within.Home); err != nil {
			return err
		}
	}
	storedSteps, err := tx.cfg.Store.UndoStack(tx.ctx, key)
	if err != nil {
		return err
	}
	t, steps, err := table.Upgrade(stored, storedSteps, tx.campaign)
	if err != nil {
		return damaged(err)
	}
	body, err := t.Encode()
	if err != nil {
		return err
	}
	tx.changes = append(tx.changes, store.Change{
		Key: key, Body: body, Version: table.Version, Wake: t.Wake(), ClearUndo: len(steps) > 0,
		Users: append(userKeys(t.People()), placeKeys(&t.Open)...),
	})
	for _, step := range steps {
		body, err := json.Marshal(step)
		if err != nil {
			return err
		}
		tx.changes = append(tx.changes, store.Change{Key: key, PushUndo: body})
	}
	return nil
}
