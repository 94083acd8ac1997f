// Package referee makes each action one commit: it loads the table, applies the
// action, words what happened, and saves all of that together before anyone is
// told. It also wakes tables whose timers fall due.
package referee

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// Config is what a Referee works with.
type Config struct {
	Store *store.Store
	Log   *slog.Logger
	// Now is the host's clock, and DiscordNow is Discord's.
	Now, DiscordNow func() time.Time
	// LoadedDice, if set, may replace each die. It is for tests.
	LoadedDice func(sides int) (face int, ok bool)
}

// Outbox delivers what a Referee commits.
type Outbox interface {
	// Pack and Strips make a commit's messages: letters, and the removal of some
	// cards' buttons. Scrub takes a user out of one.
	Pack(key string, channel chat.ChannelID, now time.Time, letters []chat.Letter) []store.Message
	Strips(ctx context.Context, key string, channel chat.ChannelID, cards []string) ([]store.Message, error)
	Scrub(body []byte, user string) []byte
	// Kick says that there is something to post, Hint that there is only an edit,
	// and Retry that a parked channel is worth trying now.
	Kick(key string)
	Hint(key string)
	Retry(key string)
	// EndHold says whether a public reply got through, and so whether its copy is wanted.
	EndHold(key string, reply chat.Snowflake, posted bool)
	// NameOf returns the Name of the letter that became a message, or "".
	NameOf(ctx context.Context, key string, id chat.MessageID) (string, error)
	Undelivered(ctx context.Context, key string) (bool, error)
	WaitingPosts(ctx context.Context, key string) (int, error)
}

// Referee is safe for concurrent use. Each table has one action at a time.
type Referee struct {
	cfg      Config
	outbox   Outbox
	locks    locks
	outlines *lru.Cache[string, outline]
}

// New makes a Referee. Its outbox reports back to it, and so is made second.
func New(cfg Config, newOutbox func(*Referee) Outbox) *Referee {
	r := &Referee{cfg: cfg}
	r.outlines, _ = lru.New[string, outline](outlinesKept) // only a size below 1 fails
	r.outbox = newOutbox(r)
	return r
}

// Visit is someone's request to a table. The zero User is the clock.
type Visit struct {
	Table chat.ChannelID
	User  chat.User
	// Place is where the request came from, which may be a DM or another table.
	Place chat.Place
	// ID is the request's. A second action with the same ID changes nothing.
	ID chat.Snowflake
	// Shown is when the request's button or form was made, if it matters.
	Shown chat.Snowflake
	// Aloud lets what the action announces be the request's own public reply.
	// Such a reply shows everyone the options that were typed.
	Aloud bool
	// Portraits are the pictures that the request brings. Each is stored if a character comes to have it.
	Portraits []portrait.Picture
}

// Outcome is what the actor can be told of an action that is now durable.
type Outcome struct {
	// Seen is the table afterwards, as the actor sees it.
	Seen table.Seen
	// Aloud is the public reply, if there is one. Its copy waits in the outbox
	// until OnSent is told whether the reply got through.
	Aloud  *chat.Message
	OnSent func(posted bool)
	// Told is for the actor alone, and Rolls are their private rolls.
	Told  []words.Phrase
	Rolls []journal.Event
	// Gathered is what went into a message that is edited, which the actor may not be looking at.
	Gathered []journal.Event
	// Unposted is what was logged and not posted.
	Unposted []words.Phrase
	// Secretly says that some of that is for GMs, and so is shown nowhere else.
	Secretly bool
	KeptHere table.KeptHere
	// Parked is set even if the action fails.
	Parked table.Blockage
}

// Look returns a table as the visitor sees it. One that has no records is blank.
func (r *Referee) Look(ctx context.Context, v Visit) (seen table.Seen, err error) {
	// The lock keeps the table and its campaign from being read on either side of a commit.
	defer r.locks.lock(tableKey(v.Table))()
	return r.look(ctx, v)
}

// look is Look for a caller who has locked the table.
func (r *Referee) look(ctx context.Context, v Visit) (table.Seen, error) {
	t, stored, err := r.load(ctx, v)
	if err != nil {
		return table.Seen{}, err
	}
	home, err := r.homeOf(ctx, t)
	var c *campaign.Campaign
	if err == nil && home != "" {
		c, _, err = r.loadCampaign(ctx, home)
	}
	if err != nil {
		return table.Seen{}, err
	}
	t.Enter(c, stored == nil)
	return t.SeenBy(v.User), t.CheckShown(v.Shown)
}

// Act applies an action and commits it. After an error nothing has changed.
func (r *Referee) Act(ctx context.Context, v Visit, do func(*table.Action) error) (Outcome, error) {
	return r.play(ctx, v, func(m *move) error {
		if err := do(m.action); err != nil {
			return err
		}
		return m.checkBacklog()
	})
}

// Retry has the outbox try a parked table again now.
func (r *Referee) Retry(channel chat.ChannelID) { r.outbox.Retry(tableKey(channel)) }

// Share posts what a table's public may see, and changes nothing.
func (r *Referee) Share(ctx context.Context, v Visit, letters []chat.Letter) error {
	key := tableKey(v.Table)
	defer r.locks.lock(key)()
	if err := r.checkWaiting(ctx, key); err != nil {
		return err
	}
	defer r.outbox.Kick(key)
	return r.cfg.Store.Commit(ctx, store.Change{Action: uint64(v.ID), Key: key, Messages: r.outbox.Pack(key, v.Table, r.cfg.Now(), letters)})
}

// LanguageOf is that of a table's posts: its own setting, or else its server's.
func LanguageOf(o *table.Open) *lang.Language { return lang.For(cmp.Or(o.Language, o.Locale)) }

// Language is that of the posts of the table with a key.
func (r *Referee) Language(ctx context.Context, key string) *lang.Language {
	channel, _ := channelOf(key)
	if t, _, err := r.load(ctx, Visit{Table: channel}); err == nil {
		return LanguageOf(&t.Open)
	}
	return lang.English
}
