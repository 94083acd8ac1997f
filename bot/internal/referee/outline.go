package referee

import (
	"context"
	"sync"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
)

// outlineRoom is the most weight that is kept: about 50 full tables.
const outlineRoom = 5500

// outlines keeps tables without their sheets' prose, which is most of a large
// one, so that a list of someone's tables seldom decodes any. They are shared,
// and never changed.
type outlines struct {
	mu     sync.Mutex
	kept   map[string]*table.Table
	weight int
}

// weigh counts a table's characters, and a few more for the rest of it.
func weigh(t *table.Table) int { return len(t.Cast) + 10 }

func (o *outlines) get(key string) *table.Table {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.kept[key]
}

func (o *outlines) drop(key string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.remove(key)
}

func (o *outlines) remove(key string) {
	if t := o.kept[key]; t != nil {
		o.weight -= weigh(t)
		delete(o.kept, key)
	}
}

// put makes room at random. Dropping the oldest would miss every time on a list
// that is just too long.
func (o *outlines) put(key string, t *table.Table) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.weight += weigh(t)
	for other := range o.kept {
		if o.weight <= outlineRoom {
			break
		}
		o.remove(other)
	}
	if o.kept == nil {
		o.kept = map[string]*table.Table{}
	}
	o.kept[key] = t
}

func (r *Referee) outline(ctx context.Context, channel chat.ChannelID) (*table.Table, error) {
	key := tableKey(channel)
	defer r.locks.hold(key)()
	if t := r.locks.outlines.get(key); t != nil {
		return t, nil
	}
	t, _, err := r.load(ctx, Visit{Table: channel})
	if err != nil {
		return nil, err
	}
	for _, c := range t.Cast {
		c.Notes, c.Trademarks, c.Flaws, c.Conditions = "", nil, nil, nil
	}
	r.locks.outlines.put(key, t)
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
