package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/host/fault"
	"github.com/jehu/jehu/store"
)

const (
	callTimeout = 30 * time.Second

	// A post is tried for ever. Anything else is dropped after so many failures.
	whisperFailures = 5
	otherFailures   = 10
)

// errWithdrawn ends a delivery whose letter was purged or erased under it.
var errWithdrawn = errors.New("the message is no longer pending")

// delivery is one try at one letter.
type delivery struct {
	pendingLetter
	courier  *courier
	cfg      *Config
	key      string
	failures int
	// stop ends waits at shutdown. Calls and their records use ctx, which goes on.
	stop, ctx context.Context
}

func (c *courier) newDelivery(ctx context.Context, l *lane) *delivery {
	cfg := &c.cfg
	if l.head.Quiet {
		// That there is such a letter is a secret, even from the log and the metrics.
		cfg = new(c.cfg)
		cfg.Log, cfg.Attempted = slog.New(slog.DiscardHandler), nil
	}
	return &delivery{pendingLetter: l.head, courier: c, cfg: cfg, key: c.key, failures: l.failures, stop: ctx, ctx: context.WithoutCancel(ctx)}
}

// run returns nil if the letter has moved on, and otherwise why it must wait.
func (d *delivery) run() error {
	d.courier.pulse.begin()
	defer d.courier.pulse.end()
	err := d.guard(d.step)
	failure := asFailure(err)
	switch {
	case err == nil, errors.Is(err, errWithdrawn), d.stop.Err() != nil && errors.Is(err, d.stop.Err()):
		return nil
	case failure != nil && failure.Cause == chat.Limited && !failure.Guessed:
		return err
	case d.Kind == kindWhisper && d.failures+1 >= whisperFailures, d.lane != postLane && d.failures+1 >= otherFailures:
		return d.drop(err)
	}
	d.cfg.Log.Warn("not delivered yet", "key", d.key, "kind", d.Kind, "error", err)
	return err
}

func (d *delivery) step() error {
	switch d.Kind {
	case kindPost, kindRepost:
		return d.post()
	case kindWhisper:
		return d.whisper()
	case kindRefresh:
		return d.refresh()
	case kindClose:
		return d.close()
	case kindRewrite:
		return d.rewrite()
	case kindRemove:
		return d.remove()
	case kindStrip:
		return d.strip()
	case kindParked, kindMended, kindLate, kindDMClosed:
		d.notify()
		return d.finish(nil)
	}
	return d.drop(errors.New("the letter can't be read"))
}

func (d *delivery) notify() {
	switch cfg := d.cfg; d.Kind {
	case kindParked:
		cfg.Tables.Parked(d.ctx, d.key, d.Cause)
	case kindMended:
		cfg.Tables.Mended(d.ctx, d.key)
	case kindLate:
		cfg.Tables.Late(d.ctx, d.key, d.Card, d.By)
	case kindDMClosed:
		cfg.Tables.DMClosed(d.ctx, d.key, d.User)
	}
}

// guard turns a panic into an error.
func (d *delivery) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.FromPanic(cause)
			d.cfg.Log.Error("a delivery panicked", "key", d.key, "error", err)
		}
	}()
	return work()
}

// withoutContent makes an error that is safe to log from a cause that may quote content.
func withoutContent(what string, cause error) error {
	return fmt.Errorf("%s: %T", what, cause)
}

// save records the letter's state, and any letters that follow from it.
func (d *delivery) save(then ...letter) error {
	return d.record(store.Progress{State: encode(d.state)}, then)
}

// finish removes the letter. A channel is parked by its first post, so it is
// mended when that goes.
func (d *delivery) finish(notes map[string][]byte, then ...letter) error {
	if d.state.Parked != 0 {
		then = append([]letter{{Kind: kindMended}}, then...)
	}
	if err := d.record(store.Progress{Done: true, Notes: notes}, then); !errors.Is(err, errWithdrawn) {
		return err
	}
	return nil
}

func (d *delivery) drop(why error) error {
	d.cfg.Log.Warn("dropped", "key", d.key, "kind", d.Kind, "error", why)
	return d.finish(nil)
}

func (d *delivery) record(p store.Progress, then []letter) error {
	p.Key, p.ID = d.key, d.id
	for _, next := range then {
		p.Then = append(p.Then, next.pack(d.key))
	}
	found, err := d.cfg.Store.Record(d.ctx, p)
	if err == nil && !found {
		return errWithdrawn
	}
	return err
}

// awaitTurn waits until the rate limit allows one call.
func (d *delivery) awaitTurn() error {
	r := rankEdit
	if d.lane == postLane {
		r = rankPost
	} else if d.Kind == kindWhisper {
		r = rankWhisper
	}
	return d.courier.pacer.wait(d.stop, r)
}

// call makes one request, for which awaitTurn has been called. Its error is a *chat.Failure.
func (d *delivery) call(name string, request func(context.Context) error) error {
	time.Sleep(d.courier.pacer.gate.Reserve().Delay())
	ctx, cancel := context.WithTimeout(d.ctx, callTimeout)
	defer cancel()
	err, result := request(ctx), "ok"
	if err != nil {
		failure := asFailure(err)
		if failure == nil {
			failure = &chat.Failure{Cause: chat.Passing, Detail: withoutContent(name, err).Error()}
		}
		if failure.Cause == chat.Limited && failure.Global {
			d.courier.pacer.pause(d.courier.limitWait(failure))
		}
		err, result = failure, causeName(failure.Cause)
	}
	if d.cfg.Attempted != nil {
		d.cfg.Attempted(name, result)
	}
	return err
}
