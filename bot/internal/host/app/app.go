// Package app wires the bot's parts together.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/jehu/jehu/bot/internal/command"
	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/outbox"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// drainFor is how long a stopping bot goes on posting what it has committed.
// Whatever is left goes out after the next start.
const drainFor = 5 * time.Second

// definitions loads every language, so the many bots of a test run share one result.
var definitions = sync.OnceValue(command.Definitions)

// Config is bot.Config with its defaults filled in, and what only this module may set.
type Config struct {
	Token, Database, APIURL, HTTP string
	Log                           *slog.Logger

	// Tests and bot.Try set the rest. A real bot leaves it zero.
	Now        func() time.Time
	LoadedDice func(sides int) (face int, ok bool) // picks a die's face, if ok
	Outbox     outbox.Timing
	Gateway    discord.Timing
	Drain      time.Duration // in place of drainFor
}

// App is a bot that holds its database.
type App struct {
	cfg     Config
	store   *store.Store
	client  *discord.Client
	referee *referee.Referee
	places  *referee.Places
	timers  *referee.Timers
	digests *referee.Digests
	outbox  *outbox.Outbox
	router  *command.Router
	metrics *metrics
	// listener is nil unless HTTP is served.
	listener net.Listener
}

// Open opens the database and builds the bot. Run must follow, to release it.
func Open(ctx context.Context, cfg Config) (_ *App, err error) {
	if cfg.Now == nil {
		cfg.Now = time.Now
	}
	a := &App{cfg: cfg}
	a.client, err = discord.New(discord.Config{
		Token: cfg.Token, APIURL: cfg.APIURL, Log: cfg.Log, Now: cfg.Now, Timing: cfg.Gateway,
		Say:       say,
		OnGone:    func(ctx context.Context, id string) { a.places.Gone(ctx, id) },
		OnGateway: func(up bool) { a.timers.Reachable(up) },
	})
	if err != nil {
		return nil, err
	}
	a.store, err = openDatabase(ctx, cfg)
	if err != nil {
		return nil, err
	}
	a.wire()
	err = errors.Join(a.referee.Upgrade(ctx), a.timers.Recall(ctx))
	if err == nil && cfg.HTTP != "" {
		a.listener, err = net.Listen("tcp", cfg.HTTP)
		if err != nil {
			err = fmt.Errorf("JEHU_HTTP must be a free address, such as 127.0.0.1:9090: %w", err)
		}
	}
	if err != nil {
		return nil, errors.Join(err, a.store.Close())
	}
	return a, nil
}

func (a *App) wire() {
	cfg := a.cfg
	a.metrics = newMetrics(a)
	newOutbox := func(r *referee.Referee) referee.Outbox {
		a.outbox = outbox.New(outbox.Config{
			Store: a.store, Sender: a.client, Tables: r, Log: cfg.Log, Now: cfg.Now, Timing: cfg.Outbox, Draw: r.Draw, Attempted: a.metrics.attempted,
			Say: func(ctx context.Context, key string, line words.Key) string { return r.Language(ctx, key).Label(line) },
		})
		return a.outbox
	}
	a.referee = referee.New(referee.Config{Store: a.store, Log: cfg.Log, Now: cfg.Now, DiscordNow: a.client.Now, LoadedDice: cfg.LoadedDice}, newOutbox)
	a.timers = referee.NewTimers(a.referee)
	a.digests = referee.NewDigests(a.referee, a.timers)
	a.places = referee.NewPlaces(a.referee, a.client.Presence)
	a.router = command.New(command.Config{
		Referee: a.referee, Places: a.places, Log: cfg.Log, Now: cfg.Now, Observe: a.metrics.observe,
		Fetch: a.client.Fetch, ServerName: a.client.ServerName, Nickname: a.client.Nickname, Emoji: a.client.Emoji, Playable: a.client.Playable,
	})
}

func say(locale string, line words.Key) string {
	return chat.Finish(string(lang.For(locale).Say(line)))
}

// Run referees until ctx ends, finishes what is in flight, and closes the database.
func (a *App) Run(ctx context.Context) (err error) {
	defer func() { err = errors.Join(err, a.store.Close()) }()
	if a.listener != nil {
		stopServing := a.serve()
		defer stopServing()
	}
	stopRemoving := begin(ctx, a.removeUpgradeCopies)
	defer stopRemoving()
	if err := a.client.Register(ctx, definitions()); err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	if err := a.referee.FindRestored(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	a.cfg.Log.Info("Jehu is starting. Add it to a server with its invite link.", "invite", a.client.InviteLink())
	defer context.AfterFunc(ctx, func() { a.cfg.Log.Info("Jehu is stopping, once it has finished what is in flight.") })()

	// The outbox outlives the handlers and timers, which give it work.
	stopPosting := begin(context.WithoutCancel(ctx), a.outbox.Run)
	defer stopPosting()
	stopTimers := begin(context.WithoutCancel(ctx), a.timers.Run)
	stopDigests := begin(context.WithoutCancel(ctx), a.digests.Run)
	stopSweeping := begin(context.WithoutCancel(ctx), a.places.Run)
	err = a.client.Listen(ctx, a.router)
	stopTimers()
	stopDigests()
	stopSweeping()
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), cmp.Or(a.cfg.Drain, drainFor))
	defer cancel()
	if err := a.outbox.Idle(drain); err != nil {
		a.cfg.Log.Warn("some messages are still to post, and will go out after the next start")
	}
	return err
}

// begin runs a task until the function that it returns is called, which waits for it.
func begin(ctx context.Context, task func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { task(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

// Settle returns once the bot is connected, has run the timers that are due,
// and has nothing in flight. It is for tests, whose clock jumps.
func (a *App) Settle(ctx context.Context) error {
	for !a.timers.Reached() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Millisecond):
		}
	}
	return errors.Join(a.client.Idle(ctx), a.outbox.Idle(ctx), a.timers.Tick(ctx), a.digests.SendAll(ctx), a.places.Sweep(ctx, 0), a.outbox.Idle(ctx))
}

// Look returns a channel's table as the public sees it.
func (a *App) Look(ctx context.Context, channel chat.ChannelID) (table.Seen, error) {
	return a.referee.Look(ctx, referee.Visit{Table: channel})
}
