package referee

import (
	"context"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

// Person is what the bot keeps of a user apart from any table.
type Person struct {
	table.Habits
	// Held numbers the request below that awaits a button. Each replaces the last.
	Held  int        `json:"held,omitempty"`
	Order *HeldOrder `json:"order,omitempty"`
	File  *HeldFile  `json:"file,omitempty"`
}

// HeldOrder is an order or a save that has yet to be told which table it is for.
type HeldOrder struct {
	scene.Order
	Aim       string `json:"aim,omitempty"` // a Ram's target, as typed
	Narration string `json:"narration,omitempty"`
}

// HeldFile is an import that has yet to be confirmed.
type HeldFile struct {
	Name string `json:"name"`
	Size int    `json:"size"`
	URL  string `json:"url"`
}

// Person reads what is kept of a user.
func (r *Referee) Person(ctx context.Context, user chat.UserID) (p Person, err error) {
	err = r.read(ctx, personPrefix+string(user), &p)
	return p, err
}

// UpdatePerson changes what is kept of the visitor.
func (r *Referee) UpdatePerson(ctx context.Context, v Visit, edit func(*Person)) error {
	return rewrite(ctx, r, personPrefix+string(v.User.ID), func(p *Person, c *store.Change) error {
		c.Action = uint64(v.ID)
		edit(p)
		if p.Order != nil {
			// Whoever is mentioned could not have their id forgotten from here.
			var nowhere table.Open
			p.Order.Aim, p.Order.Narration = nowhere.Unmention(p.Order.Aim), nowhere.Unmention(p.Order.Narration)
		}
		return nil
	})
}

// TablesOf returns the tables at which a user is a GM, has a character or is
// asked to roll, other than those whose channel has been deleted and
// private threads in which they have never acted. They are
// outlines: only for reading, and with no notes, trademarks, flaws or conditions.
func (r *Referee) TablesOf(ctx context.Context, user chat.User) ([]table.Seen, error) {
	keys, err := r.cfg.Store.KeysOf(ctx, string(user.ID))
	if err != nil {
		return nil, err
	}
	for _, c := range r.runBy(ctx, user.ID, keys) {
		for _, t := range c.Tables {
			if t.Busy && !slices.Contains(keys, tableKey(t.Channel)) {
				keys = append(keys, tableKey(t.Channel))
			}
		}
	}
	var tables []table.Seen
	for _, key := range keys {
		channel, ok := channelOf(key)
		if !ok {
			continue
		}
		seen, err := r.outlineFor(ctx, channel, user)
		if unreadable(err) {
			// One unreadable table must not cut its players off from their others.
			r.cfg.Log.Error("passed over a table that can't be read", "table", channel, "err", err)
			continue
		}
		if err != nil {
			return nil, err
		}
		outsider := seen.Private && !seen.Familiar
		if seen.Clock.Parked != table.ChannelGone && !outsider && (seen.Sits() || slices.Contains(seen.YetToRoll(), user.ID)) {
			tables = append(tables, seen)
		}
	}
	return tables, nil
}
