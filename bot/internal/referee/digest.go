package referee

import (
	"context"
	"errors"
	"hash/crc32"
	"strings"
	"sync"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/host/fault"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/store"
)

const (
	day = 24 * time.Hour
	// digestGap is the least time between one person's digests. It is under a day, so
	// that one which an outage has made late finds its way back to its usual time.
	digestGap = 23 * time.Hour
	// digestEvery paces those that are due together, as after an outage.
	digestEvery = 250 * time.Millisecond
	// mornings is how much of the start of someone's day takes the digests that fall in their night.
	mornings = 3 * time.Hour
)

// Digests sends each person who asked for it one DM a day, of what waits on them.
// It has its own timers and its own goroutine, so that no table's deadline queues behind it.
type Digests struct {
	referee *Referee
	// reached reports whether people can reach the bot.
	reached func() bool
	// sending lets one digest be dealt with at a time.
	sending sync.Mutex
}

// NewDigests makes the digests of a referee's people. They go out only while the timers run.
func NewDigests(r *Referee, timers *Timers) *Digests {
	return &Digests{referee: r, reached: timers.Reached}
}

// nextDigest returns when a user's next digest is due, or the zero time if they want
// none. Their id picks the time of day, which spreads everyone's over the whole day.
func nextDigest(user chat.UserID, p Person, now time.Time) time.Time {
	if !p.Digest {
		return time.Time{}
	}
	offset := time.Duration(crc32.ChecksumIEEE([]byte(user))) % (day / time.Second) * time.Second
	outsideNight := func(at time.Time) time.Time {
		if p.Night.At(at) {
			at = p.Night.Add(at, offset/(day/mornings)).Add(time.Second)
		}
		if p.Night.At(at) { // That ended just as another night began.
			at = p.Night.Add(at, time.Second)
		}
		return at.UTC()
	}
	usual := now.UTC().Truncate(day).Add(offset - day)
	for !outsideNight(usual).After(now) {
		usual = usual.Add(day)
	}
	if earliest := p.LastDigest.Add(digestGap); earliest.After(outsideNight(usual)) {
		return outsideNight(earliest)
	}
	return outsideNight(usual)
}

// Run sends digests as they fall due, a few a second at most, until ctx ends.
func (d *Digests) Run(ctx context.Context) {
	ticker := time.NewTicker(digestEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if _, err := d.SendNext(ctx); err != nil && ctx.Err() == nil {
			d.referee.cfg.Log.Error("could not send a digest", "err", err)
			ticker.Reset(restAfterFault)
		} else {
			ticker.Reset(digestEvery)
		}
	}
}

// SendAll sends every digest that is due, without a pause.
func (d *Digests) SendAll(ctx context.Context) error {
	for {
		if found, err := d.SendNext(ctx); err != nil || !found {
			return err
		}
	}
}

// errNotDue ends the sending of a digest that has been sent or moved meanwhile.
var errNotDue = errors.New("the digest is not due")

// SendNext deals with the digest that has been due longest, and reports whether there was one.
func (d *Digests) SendNext(ctx context.Context) (found bool, err error) {
	if !d.reached() {
		return false, nil
	}
	d.sending.Lock()
	defer d.sending.Unlock()
	r, now := d.referee, d.referee.cfg.Now()
	keys, err := r.cfg.Store.Due(ctx, personPrefix, now, 1)
	if err != nil || len(keys) == 0 {
		return false, err
	}
	key, user := keys[0], chat.UserID(strings.TrimPrefix(keys[0], personPrefix))
	// The tables are read before the person is locked, since an action locks its table first.
	// If they can't be read, this day is skipped, so that everyone else still gets theirs.
	letters, readErr := d.compose(ctx, user)
	err = r.editPerson(ctx, user, func(p *Person, c *store.Change) error {
		if !p.Digest || p.DigestAt.After(now) {
			return errNotDue
		}
		if len(letters) > 0 && !p.Night.At(now) {
			c.Messages = r.outbox.Pack(key, "", now, letters)
			p.LastDigest = now.UTC()
		}
		p.DigestAt = nextDigest(user, *p, now)
		return nil
	})
	switch {
	case errors.Is(err, errNotDue):
		return true, nil
	case unreadable(err):
		// Only a new document takes away the timer, which would hold up all the others.
		return true, errors.Join(err, r.cfg.Store.Commit(ctx, store.Change{Key: key, Purge: true}))
	}
	r.outbox.Kick(key)
	return true, errors.Join(readErr, err)
}

// compose returns a user's digest, or nothing if nothing waits on them.
func (d *Digests) compose(ctx context.Context, user chat.UserID) (letters []chat.Letter, err error) {
	defer func() {
		if p := recover(); p != nil {
			letters, err = nil, fault.FromPanic(p)
		}
	}()
	person, err := d.referee.Person(ctx, user)
	if err != nil {
		return nil, err
	}
	tables, err := d.referee.TablesOf(ctx, chat.User{ID: user})
	if err != nil {
		return nil, err
	}
	for _, m := range view.Digest(lang.For(person.Language), tables, d.referee.cfg.Now()) {
		letters = append(letters, chat.Letter{Errand: chat.Whisper, User: user, Message: m})
	}
	return letters, nil
}
