package referee

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

// Person is what the bot keeps of a user apart from any table.
type Person struct {
	table.Habits
	// Language is the tag of the one that their app is in, unless that is English. A
	// plain DM comes with none, and a digest answers no request.
	Language string `json:"language,omitempty"`
	// Digest says that they asked for one DM a day. The next is due at DigestAt.
	Digest     bool      `json:"digest,omitempty"`
	DigestAt   time.Time `json:"digest_at,omitzero"`
	LastDigest time.Time `json:"last_digest,omitzero"`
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
	err = r.read(ctx, personKey(user), &p)
	return p, err
}

// editPerson changes what is kept of a user. Their one timer is that of their digest.
func (r *Referee) editPerson(ctx context.Context, user chat.UserID, edit func(*Person, *store.Change) error) error {
	return editDocument(ctx, r, personKey(user), func(p *Person, c *store.Change) error {
		was := *p
		if err := edit(p, c); err != nil {
			return err
		}
		if p.Digest != was.Digest || !reflect.DeepEqual(p.Night, was.Night) {
			p.DigestAt = nextDigest(user, *p, r.cfg.Now())
		}
		c.Wake = p.DigestAt
		return nil
	})
}

// UpdatePerson changes what is kept of the visitor.
func (r *Referee) UpdatePerson(ctx context.Context, v Visit, edit func(*Person)) error {
	return r.editPerson(ctx, v.User.ID, func(p *Person, c *store.Change) error {
		c.Action = uint64(v.ID)
		edit(p)
		if p.Order != nil {
			// Whoever is mentioned could not have their id forgotten from here.
			var nowhere table.Open
			p.Order.Aim, p.Order.Narration = nowhere.MentionsToNames(p.Order.Aim), nowhere.MentionsToNames(p.Order.Narration)
		}
		return nil
	})
}

// TablesOf returns the tables at which a user is a GM, has a character or is awaited,
// other than those whose channel has been deleted and private threads in which they
// have never acted. They are outlines: only for reading, and with no notes,
// trademarks, flaws or conditions.
func (r *Referee) TablesOf(ctx context.Context, user chat.User) ([]table.Seen, error) {
	channels, err := r.channelsOf(ctx, user.ID, func(t campaign.Table) bool { return t.Busy })
	if err != nil {
		return nil, err
	}
	var tables []table.Seen
	for _, channel := range channels {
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
		if seen.Clock.Parked != table.ChannelGone && !outsider && (seen.PlaysHere() || len(seen.Waiting().On(user.ID)) > 0) {
			tables = append(tables, seen)
		}
	}
	return tables, nil
}

// channelsOf lists the tables that the store has a user at, and then those that
// are wanted among the tables of the campaigns which that user runs.
func (r *Referee) channelsOf(ctx context.Context, user chat.UserID, wanted func(campaign.Table) bool) (channels []chat.ChannelID, _ error) {
	keys, err := r.cfg.Store.KeysOf(ctx, string(user))
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		if channel, isTable := channelOf(key); isTable {
			channels = append(channels, channel)
		}
	}
	for _, c := range r.runBy(ctx, user, keys) {
		for _, t := range c.Tables {
			if wanted(t) && !slices.Contains(channels, t.Channel) {
				channels = append(channels, t.Channel)
			}
		}
	}
	return channels, nil
}
