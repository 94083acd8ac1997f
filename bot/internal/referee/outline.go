package referee

import (
	"context"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
)

// outlineRoom is about 50 full tables. One weighs its characters, and 10 for the rest.
const outlineRoom = 5500

// outline is a table without its sheets' prose, which is most of a large one. Outlines
// are kept, so that a list of someone's tables seldom decodes any, and never changed.
func (r *Referee) outline(ctx context.Context, channel chat.ChannelID) (*table.Table, error) {
	key := tableKey(channel)
	defer r.locks.hold(key)()
	if t, found := r.locks.outlines.Get(key); found {
		return t, nil
	}
	t, _, err := r.load(ctx, Visit{Table: channel})
	if err != nil {
		return nil, err
	}
	for _, c := range t.Cast {
		c.Notes, c.Trademarks, c.Flaws, c.Conditions = "", nil, nil, nil
	}
	r.locks.outlines.Put(key, t, len(t.Cast)+10, outlineRoom)
	return t, nil
}

// outlineFor is a table's outline as a user sees it, with its campaign as that is now.
func (r *Referee) outlineFor(ctx context.Context, channel chat.ChannelID, user chat.User) (table.Seen, error) {
	t, err := r.outline(ctx, channel)
	if err == nil && t.InCampaign() {
		t = t.Clone()
		err = r.enter(ctx, t, false, nil)
	}
	if err != nil {
		return table.Seen{}, err
	}
	return t.SeenBy(user), nil
}
