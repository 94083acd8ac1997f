package referee

import (
	"context"
	"errors"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/store"
)

// Card gives the current look of a card, or false if it is no longer live.
func (r *Referee) Card(ctx context.Context, key, card string) (chat.Message, bool, error) {
	channel, _ := channelOf(key)
	seen, err := r.Look(ctx, Visit{Table: channel})
	if err != nil {
		return chat.Message{}, false, err
	}
	for _, c := range view.Cards(LanguageOf(seen.Open), seen) {
		if c.Key == card {
			return view.WithoutOutsiders(LanguageOf(seen.Open), seen, c.Draw().Message), true, nil
		}
	}
	return chat.Message{}, false, nil
}

// Parked stops the clock of a table whose channel takes no posts.
func (r *Referee) Parked(ctx context.Context, key string, cause chat.Cause) {
	why := table.NoPermission
	switch cause {
	case chat.Locked:
		why = table.LockedThread
	case chat.ChannelGone:
		why = table.ChannelGone
	case chat.Unexplained:
		why = table.PostsRefused
	}
	r.react(ctx, key, func(a *table.Action) { a.Timer().Park(why) })
}

// Mended starts it again. Edits were dropped meanwhile, so the card is redone.
func (r *Referee) Mended(ctx context.Context, key string) {
	r.react(ctx, key, func(a *table.Action) {
		a.Timer().Mend()
		a.Recheck = true
	})
}

// Late gives a round back the time that its card took to post.
func (r *Referee) Late(ctx context.Context, key, card string, by time.Duration) {
	r.react(ctx, key, func(a *table.Action) {
		if card == view.SceneCard(a.Open) {
			a.Timer().CardWasLate(by)
		}
	})
}

// DMClosed turns off what a person can't be sent: their digest if the DM was one, and
// otherwise their prompts, which is then said at the table.
func (r *Referee) DMClosed(ctx context.Context, key string, user chat.UserID) {
	_, fromTable := channelOf(key)
	already := errors.New("it is already off")
	err := r.editPerson(ctx, user, func(p *Person, _ *store.Change) error {
		wanted := &p.Digest
		if fromTable {
			wanted = &p.Prompts
		}
		if !*wanted {
			return already
		}
		*wanted = false
		return nil
	})
	if err == nil && fromTable {
		r.react(ctx, key, func(a *table.Action) { a.Reminders().DMsClosed(user) })
	} else if err != nil && !errors.Is(err, already) {
		r.cfg.Log.Error("could not turn off DMs", "err", err)
	}
}

// react is unprompted for a change that can't be refused, such as what the outbox reports. It logs a failure.
func (r *Referee) react(ctx context.Context, key string, do func(*table.Action)) {
	if err := r.unprompted(ctx, key, func(a *table.Action) error { do(a); return nil }); err != nil {
		r.cfg.Log.Error("could not record a delivery's outcome", "table", key, "err", err)
	}
}

// unprompted is Act for what no person asked for. It never creates a table.
func (r *Referee) unprompted(ctx context.Context, key string, do func(*table.Action) error) error {
	channel, _ := channelOf(key)
	gone := errors.New("the table is gone")
	_, err := r.play(ctx, Visit{Table: channel}, func(m *move) error {
		if m.stored == nil {
			return gone
		}
		return do(m.action)
	})
	if errors.Is(err, gone) {
		return nil
	}
	return err
}
