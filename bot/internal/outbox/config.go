package outbox

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// Tables is whose letters an Outbox carries. Its methods are called concurrently
// and with no lock held, so they may commit and Kick. All but Card are called in
// order for each key, at least once even across a crash.
type Tables interface {
	// Card gives the current look of a card, or false if it is no longer live.
	Card(ctx context.Context, key, card string) (chat.Message, bool, error)
	// Parked says that the key's channel takes no posts, and why.
	Parked(ctx context.Context, key string, cause chat.Cause)
	// Mended says that it is no longer parked.
	Mended(ctx context.Context, key string)
	// Late says that a card was posted more than 5 seconds after its commit.
	Late(ctx context.Context, key, card string, by time.Duration)
	// DMClosed says that a user refused a Whisper that was not Quiet.
	DMClosed(ctx context.Context, key string, user chat.UserID)
}

// Config is what an Outbox works with. Store, Sender, Tables and Say are required.
type Config struct {
	Store  *store.Store
	Sender chat.Sender
	Log    *slog.Logger
	// Now is the host's clock, whose time Pack is given. It is never compared
	// with the Sender's. Waits use real time.
	Now    func() time.Time
	Timing Timing
	Tables Tables
	// Say words what the outbox says by itself in a key's channel. It is called
	// as the methods of Tables are.
	Say func(ctx context.Context, key string, line words.Key) string

	// Draw draws a Letter's Picture. If it fails, the message goes without.
	Draw func(ctx context.Context, picture []byte) (chat.File, error)
	// Attempted counts a call to the Sender. Both words come from small fixed
	// sets, such as "send" and "ok", and so suit a metric's labels.
	Attempted func(call, result string)
}

// Timing sets the waits. A zero field takes the default that its comment gives.
type Timing struct {
	// Hold is how long a public reply has to get through: 5 seconds.
	Hold time.Duration
	// Backoff is the first wait after a failure, and the least after a rate
	// limit: half a second. It doubles, up to 128 times as long.
	Backoff time.Duration
	// EditDelay is how long a Refresh waits for others to join it: 1 second.
	EditDelay time.Duration
	// CardPace is the least time between two Paced letters to one card: 30 times EditDelay.
	CardPace time.Duration
	// ParkedRetry is the time between tries of a parked channel: 10 minutes.
	ParkedRetry time.Duration
	// PerSecond is the steady rate of requests: 44. A burst adds up to 3.
	PerSecond int
}

func (c Config) withDefaults() Config {
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.Now == nil {
		c.Now = time.Now
	}
	c.Timing = Timing{
		Hold:        cmp.Or(c.Timing.Hold, 5*time.Second),
		Backoff:     cmp.Or(c.Timing.Backoff, time.Second/2),
		EditDelay:   cmp.Or(c.Timing.EditDelay, time.Second),
		CardPace:    cmp.Or(c.Timing.CardPace, 30*c.Timing.EditDelay, 30*time.Second),
		ParkedRetry: cmp.Or(c.Timing.ParkedRetry, 10*time.Minute),
		PerSecond:   cmp.Or(c.Timing.PerSecond, 44),
	}
	return c
}

// backoff is the wait after so many failures in a row.
func (t Timing) backoff(failures int) time.Duration { return t.Backoff << min(failures-1, 7) }
