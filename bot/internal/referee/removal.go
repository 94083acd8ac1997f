package referee

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/store"
)

// wipePatience outlasts the wipe of most databases, and is all that the wipe of
// a large one can add to a reply or to a shutdown.
const wipePatience = 1500 * time.Millisecond

// AwaitWipe gives the store a moment to overwrite what Delete, Forget or Import
// removed. None of those waits for it, since each holds a table.
func (r *Referee) AwaitWipe(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, wipePatience)
	defer cancel()
	r.cfg.Store.AwaitWipe(ctx)
}

// Deletable returns the table that the visitor may delete, or a refusal. A
// damaged one comes back blank, since deleting it is what frees its channel.
func (r *Referee) Deletable(ctx context.Context, v Visit) (seen table.Seen, damaged bool, err error) {
	seen, err = r.Look(ctx, v)
	switch damaged = errors.Is(err, store.ErrDamaged); {
	case damaged && !v.User.Manager:
		err = refusal.Forbidden.Say("delete.damaged_stranger")
	case damaged:
		seen, err = table.New(v.Table, table.Setup{}).SeenBy(v.User), nil
	case err == nil:
		err = seen.CheckDeleter()
	}
	return seen, damaged, err
}

// Delete removes all of a table's records, provided that it is still at the
// entry at which that was confirmed.
func (r *Referee) Delete(ctx context.Context, v Visit, confirmedAt int64) error {
	key := tableKey(v.Table)
	defer r.locks.lock(key)()
	seen, _, err := r.Deletable(ctx, v)
	if err != nil {
		return err
	}
	if seen.Seq != confirmedAt {
		return errMovedOn()
	}
	farewell := chat.Letter{Message: view.Say(LanguageOf(seen.Open), "delete.farewell")[0]}
	messages, err := r.strips(ctx, seen)
	if err != nil {
		return err
	}
	messages = append(messages, r.outbox.Pack(key, v.Table, r.cfg.Now(), []chat.Letter{farewell})...)
	defer r.outbox.Kick(key)
	purge := store.Change{Action: uint64(v.ID), Key: key, Purge: true, Wipe: store.WipeSoon, Messages: messages}
	home, err := r.homeOf(ctx, &table.Table{Open: table.Open{Channel: v.Table, Parent: v.Place.Parent, Within: seen.Within}})
	if err != nil {
		return err
	}
	if home == "" {
		return r.cfg.Store.Commit(ctx, purge)
	}
	return r.editCampaign(ctx, home, func(c *campaign.Campaign) { c.Drop(v.Table) }, func(changes []store.Change) []store.Change { return append(changes, purge) })
}

// Forget removes a user from every table, undo history and pending message,
// but for the tables that it returns, which can't be read.
// If it is cut short, asking again finishes it.
func (r *Referee) Forget(ctx context.Context, user chat.User) (left []chat.ChannelID, _ error) {
	keys, err := r.cfg.Store.Seats(ctx, string(user.ID))
	if err != nil {
		return nil, err
	}
	erase := func(c *store.Change) { c.Erase, c.Scrub, c.Wipe = string(user.ID), r.outbox.Scrub, store.WipeSoon }
	for _, key := range keys {
		channel, isTable := channelOf(key)
		if home, ok := strings.CutPrefix(key, campaignPrefix); ok {
			err = r.editCampaign(ctx, chat.ChannelID(home), func(c *campaign.Campaign) { c.Forget(user.ID) }, func(changes []store.Change) []store.Change {
				erase(&changes[0])
				return changes
			})
		} else if isTable {
			_, err = r.play(ctx, Visit{Table: channel, User: user}, func(t *staged) error {
				t.action.Records().Forget()
				t.unstacked = true
				erase(&t.change)
				return nil
			})
		} else {
			err = rewrite(ctx, r, key, func(s *table.Setup, c *store.Change) error {
				s.GMs = slices.DeleteFunc(s.GMs, func(gm chat.UserID) bool { return gm == user.ID })
				erase(c)
				return nil
			})
		}
		if isTable && unreadable(err) {
			r.cfg.Log.Error("could not forget a user at a table that can't be read", "table", channel, "err", err)
			left = append(left, channel)
		} else if err != nil {
			return nil, err
		}
	}
	key := personPrefix + string(user.ID)
	defer r.locks.lock(key)()
	return left, r.cfg.Store.Commit(ctx, store.Change{Key: key, Purge: true, Wipe: store.WipeSoon})
}

// strips takes the buttons off the cards of a table that is being purged.
func (r *Referee) strips(ctx context.Context, s table.Seen) ([]store.Message, error) {
	var cards []string
	for _, card := range view.Cards(LanguageOf(s.Open), s) {
		cards = append(cards, card.Key)
	}
	return r.outbox.Strips(ctx, tableKey(s.Channel), s.Channel, cards)
}
