package referee

import (
	"context"
	"sync"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

const (
	// sweepEvery is how often every table's place is looked for. That finds what no
	// event told of, as when the bot was down, and what has come back.
	sweepEvery = 24 * time.Hour
	// sweepPause is the time between two lookups, which leaves the rate limit to play.
	sweepPause = time.Second
	sweepBatch = 256
)

// Places notices when a table's channel or server is gone, and deletes the table
// once it has stayed gone for long enough.
type Places struct {
	referee  *Referee
	presence func(context.Context, chat.GuildID, chat.ChannelID) chat.Presence
	sweeping sync.Mutex
}

// NewPlaces makes the watcher of a referee's tables, given the means to ask Discord.
func NewPlaces(r *Referee, presence func(context.Context, chat.GuildID, chat.ChannelID) chat.Presence) *Places {
	return &Places{referee: r, presence: presence}
}

// placeKeys are stored beside a table's users, so that the tables in a server or
// under a channel can be found as a user's are.
func placeKeys(t *table.Open) (keys []string) {
	for _, id := range []string{string(t.Guild), string(t.Parent)} {
		if id != "" {
			keys = append(keys, placeKey(id))
		}
	}
	return keys
}

func placeKey(id string) string { return "in:" + id }

// Gone marks the tables in a place that Discord says is gone: a thread, a channel
// with its threads, or a server.
func (p *Places) Gone(ctx context.Context, id string) {
	r := p.referee
	keys, err := r.cfg.Store.KeysOf(ctx, placeKey(id))
	if err != nil {
		r.cfg.Log.Error("could not find the tables of a place that is gone", "place", id, "err", err)
	}
	for _, key := range append(keys, tableKey(chat.ChannelID(id))) {
		r.Parked(ctx, key, chat.ChannelGone)
	}
}

// Returned takes the mark off a table whose place has turned out to be there.
func (p *Places) Returned(ctx context.Context, channel chat.ChannelID) {
	p.referee.Mended(ctx, tableKey(channel))
	p.referee.Retry(channel)
}

// Check asks Discord whether a channel has been deleted, and marks its table if so.
func (p *Places) Check(ctx context.Context, channel chat.ChannelID) chat.Presence {
	presence := p.presence(ctx, "", channel)
	if presence == chat.Gone {
		p.Gone(ctx, string(channel))
	}
	return presence
}

// RunBy returns the outlines of a GM's tables whose place is gone.
func (p *Places) RunBy(ctx context.Context, gm chat.User) (gone []table.Seen, _ error) {
	r := p.referee
	channels, err := r.channelsOf(ctx, gm.ID, func(t campaign.Table) bool { return t.Gone })
	if err != nil {
		return nil, err
	}
	for _, channel := range channels {
		s, err := r.outlineFor(ctx, channel, gm)
		switch {
		case unreadable(err):
		case err != nil:
			return nil, err
		case !s.GoneSince.IsZero() && s.IsGM() && (!s.Private || s.Familiar):
			gone = append(gone, s)
		}
	}
	return gone, nil
}

// Run sweeps whenever that is due, until ctx ends.
func (p *Places) Run(ctx context.Context) {
	ticker := time.NewTicker(time.Minute)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if err := p.Sweep(ctx, sweepPause); err != nil && ctx.Err() == nil {
			p.referee.cfg.Log.Error("could not look for tables whose place is gone", "err", err)
		}
	}
}

// SweepProgress is the stored progress of the daily round of lookups.
type SweepProgress struct {
	// Began is when the latest began, and After is the last key that it has done, until it ends.
	Began time.Time `json:"began"`
	After string    `json:"after,omitempty"`
}

// Sweep looks for every table's place, if that is due, with a pause after each.
// One that is cut short goes on where it stopped. The first is due after a day.
func (p *Places) Sweep(ctx context.Context, pause time.Duration) error {
	p.sweeping.Lock()
	defer p.sweeping.Unlock()
	r, now := p.referee, p.referee.cfg.Now()
	var progress SweepProgress
	if err := r.read(ctx, sweepKey, &progress); err != nil {
		return err
	}
	switch {
	case progress.Began.IsZero():
		return p.save(ctx, SweepProgress{Began: now})
	case progress.After != "":
	case now.Sub(progress.Began).Abs() < sweepEvery:
		return nil
	default:
		progress.Began = now
	}
	for {
		keys, err := r.cfg.Store.KeysAfter(ctx, progress.After, sweepBatch)
		if err != nil {
			return err
		}
		if len(keys) == 0 {
			return p.save(ctx, SweepProgress{Began: progress.Began})
		}
		for _, key := range keys {
			if err := p.visit(ctx, key, pause); err != nil && !unreadable(err) {
				return err
			}
		}
		progress.After = keys[len(keys)-1]
		if err := p.save(ctx, progress); err != nil {
			return err
		}
	}
}

func (p *Places) save(ctx context.Context, progress SweepProgress) error {
	return editDocument(ctx, p.referee, sweepKey, func(stored *SweepProgress, _ *store.Change) error {
		*stored = progress
		return nil
	})
}

// visit looks for the place of what a key holds, and acts on the answer.
func (p *Places) visit(ctx context.Context, key string, pause time.Duration) (err error) {
	if channel, isTable := channelOf(key); isTable {
		err = p.visitTable(ctx, channel)
	} else if home, isCampaign := homeIn(key); isCampaign {
		err = p.visitHome(ctx, home)
	} else {
		return nil
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return err
	}
}

func (p *Places) visitTable(ctx context.Context, channel chat.ChannelID) error {
	r := p.referee
	s, err := r.Look(ctx, Visit{Table: channel})
	if err != nil {
		return err
	}
	server := s.Guild
	if s.CommandsOnly {
		server = "" // The bot's absence from it says nothing.
	}
	marked := !s.GoneSince.IsZero()
	switch presence := p.presence(ctx, server, channel); {
	case presence == chat.Present && marked:
		p.Returned(ctx, channel)
	case presence != chat.Gone:
	case !marked:
		r.Parked(ctx, tableKey(channel), chat.ChannelGone)
	case !r.cfg.Now().Before(s.Expires()):
		return p.expire(ctx, s)
	}
	return nil
}

// visitHome is for a campaign whose home has no table, since that was deleted by hand.
// If the home is gone it gets a blank one, which expires as any other does.
func (p *Places) visitHome(ctx context.Context, home chat.ChannelID) error {
	c, _, err := p.referee.loadCampaign(ctx, home)
	if c == nil || c.HomeDeleted || c.Table(home).Channel != "" || p.presence(ctx, c.Guild, home) != chat.Gone {
		return err
	}
	_, err = p.referee.Act(ctx, Visit{Table: home}, func(a *table.Action) error {
		a.Guild = c.Guild
		a.Timer().Park(table.ChannelGone)
		return nil
	})
	return err
}

// expire deletes a table, with the defaults that were saved for a channel that is gone too.
func (p *Places) expire(ctx context.Context, s table.Seen) error {
	r := p.referee
	gone := []chat.ChannelID{s.Channel}
	if s.Parent != "" && p.presence(ctx, s.Guild, s.Parent) == chat.Gone {
		gone = append(gone, s.Parent)
	}
	return r.transact(ctx, 0, []chat.ChannelID{s.Channel}, func(tx *transaction) error {
		t, _, err := r.load(ctx, Visit{Table: s.Channel})
		if err != nil || !t.GoneSince.Equal(s.GoneSince) {
			return err // It has been used since it was looked for.
		}
		for _, channel := range gone {
			tx.changes = append(tx.changes, store.Change{Key: parentKey(channel), Purge: true, Wipe: store.WipeSoon})
		}
		tx.afterwards = append(tx.afterwards, func() { r.cfg.Log.Info("deleted a table whose place has been gone for 30 days", "table", s.Channel) })
		return tx.purge(t.Open, nil)
	})
}
