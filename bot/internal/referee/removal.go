package referee

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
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
	defer r.locks.lock(tableKey(v.Table))()
	return r.deletable(ctx, v)
}

func (r *Referee) deletable(ctx context.Context, v Visit) (seen table.Seen, damaged bool, err error) {
	seen, err = r.look(ctx, v)
	damaged = errors.Is(err, store.ErrDamaged)
	switch {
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
	return r.transact(ctx, v.ID, []chat.ChannelID{v.Table}, func(tx *transaction) error {
		seen, _, err := r.deletable(ctx, v)
		if err != nil {
			return err
		}
		if seen.Seq != confirmedAt {
			return errMovedOn()
		}
		place := table.Open{Channel: v.Table, Parent: cmp.Or(seen.Parent, v.Place.Parent), Within: seen.Within, GoneSince: seen.GoneSince}
		if !seen.GoneSince.IsZero() {
			return tx.purge(place, nil)
		}
		key := tableKey(v.Table)
		messages, err := r.strips(ctx, seen)
		if err != nil {
			return err
		}
		farewell := chat.Letter{Message: view.Say(LanguageOf(seen.Open), "delete.farewell")[0]}
		messages = append(messages, r.outbox.Pack(key, v.Table, r.cfg.Now(), []chat.Letter{farewell})...)
		tx.afterwards = append(tx.afterwards, func() { r.outbox.Kick(key) })
		return tx.purge(place, messages)
	})
}

// purge removes a table, and takes it off its campaign's lists. The messages are its
// last. A campaign goes with the last of its tables, once its home is gone.
func (tx *transaction) purge(t table.Open, messages []store.Message) error {
	home, err := tx.homeOf(tx.ctx, &table.Table{Open: t})
	if err == nil && home != "" {
		err = tx.holdCampaign(home)
	}
	if err != nil {
		return err
	}
	if c := tx.campaign; c != nil && t.GoneSince.IsZero() {
		c.Drop(t.Channel)
	} else if c != nil {
		c.DropGone(t.Channel)
		if c.Abandoned() {
			tx.campaign = nil
		}
	}
	return tx.add(store.Change{Key: tableKey(t.Channel), Purge: true, Wipe: store.WipeSoon, Messages: messages})
}

// strips takes the buttons off the cards of a table that is being purged.
func (r *Referee) strips(ctx context.Context, s table.Seen) ([]store.Message, error) {
	var cards []string
	for _, card := range view.Cards(LanguageOf(s.Open), s) {
		cards = append(cards, card.Key)
	}
	return r.outbox.Strips(ctx, tableKey(s.Channel), s.Channel, cards)
}
