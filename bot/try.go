package bot

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/archive/starter"
	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/page"
	"github.com/jehu/jehu/bot/internal/harness/page/kept"
	"github.com/jehu/jehu/bot/internal/harness/standin"
	"github.com/jehu/jehu/bot/internal/host/app"
	"github.com/jehu/jehu/bot/internal/outbox"
)

// TryConfig says where Try serves its page.
type TryConfig struct {
	// Address is a loopback address, or a port, to listen on. By default a
	// port is chosen.
	Address string
	// Out is told the page's URL, and any errors that the bot logs.
	Out io.Writer
	// Database is a file that keeps the game between runs. It must be new, or
	// one that Try made. By default nothing is kept.
	Database string
}

// tryPatience replaces Discord's 3 seconds, so that a busy machine loses no answer.
const tryPatience = time.Minute

// Try runs the bot against a local stand-in for Discord, and serves a page on
// which to play until ctx ends.
func Try(ctx context.Context, cfg TryConfig) (err error) {
	cfg.Out = cmp.Or(cfg.Out, io.Discard)
	listener, err := page.Listen(cfg.Address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	t := trial{TryConfig: cfg, listener: listener, path: cfg.Database}
	if t.path == "" {
		var dir string
		dir, err = os.MkdirTemp("", "jehu-try-")
		if err != nil {
			return fmt.Errorf("making a temporary database: %w", err)
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		t.path = filepath.Join(dir, DefaultDatabase)
	}
	t.fresh, err = kept.Claim(ctx, t.path)
	if err != nil {
		return err
	}
	if err := t.run(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

// trial is one run of Try.
type trial struct {
	TryConfig
	listener net.Listener
	path     string // of the database, which may be temporary
	fresh    bool   // this run made the database
}

func (t trial) run(ctx context.Context) error {
	local, err := standin.Start(standin.Config{Token: rand.Text(), AnswerWithin: tryPatience})
	if err != nil {
		return err
	}
	defer local.Close()
	b, err := app.Open(ctx, app.Config{
		Token: local.Token(), APIURL: local.URL(), Database: t.path,
		Log: slog.New(slog.NewTextHandler(t.Out, &slog.HandlerOptions{Level: slog.LevelError})),
		// One visitor plays everyone, and should not wait for edits to merge.
		Outbox:  outbox.Timing{Hold: tryPatience, EditDelay: 50 * time.Millisecond},
		Gateway: discord.Timing{Defer: tryPatience / 2, Answer: tryPatience},
	})
	if err != nil {
		return err
	}
	room, err := t.restoreRoom(ctx, local, b)
	if err != nil {
		stopped, stop := context.WithCancel(ctx)
		stop()
		return errors.Join(fmt.Errorf("opening %s: %w", t.path, err), b.Run(stopped)) // Run releases the database.
	}
	defer func() { _ = room.Kept.Close() }()

	group, running := errgroup.WithContext(ctx)
	// A bot that is stopping still posts, and that is kept too.
	posting, posted := context.WithCancel(context.WithoutCancel(ctx))
	group.Go(func() error {
		defer posted()
		return b.Run(running)
	})
	group.Go(func() error { return room.Kept.Follow(posting, local) })
	group.Go(func() error { return t.serve(running, room) })
	return group.Wait()
}

// restoreRoom makes the room as the last run left it. The stand-in makes ids from
// names, so a kept game depends on these staying as they are.
func (t trial) restoreRoom(ctx context.Context, local *standin.Server, b *app.App) (*page.Room, error) {
	adventures, err := adventuresIn(local)
	if err != nil {
		return nil, err
	}
	file, err := kept.Open(ctx, t.path)
	if err != nil {
		return nil, err
	}
	room := &page.Room{
		Discord: local, Kept: file, Lasts: t.Database != "", Adventures: adventures,
		Channels: []*standin.Channel{local.Channel("table"), local.Channel("garage")},
		People:   []*standin.User{local.User("Mia"), local.User("Dom"), local.User("Letty"), local.User("Han")},
		Table: func(ctx context.Context, channel string) (page.Table, error) {
			seen, err := b.Look(ctx, chat.ChannelID(channel))
			if err != nil {
				return page.Table{}, err
			}
			return turnsAt(seen), nil
		},
	}
	if room.Lasts {
		room.Key = rand.Text()
	}
	room.People[0].SetManager(true)
	err = checkOwn(ctx, room, b)
	if err == nil {
		err = room.Restore(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return room, nil
}

func adventuresIn(local *standin.Server) (adventures []page.Adventure, err error) {
	for _, name := range starter.Names() {
		campaign, err := starter.Read(name)
		if err != nil {
			return nil, err
		}
		adventures = append(adventures, page.Adventure{Title: campaign.Name, Channel: local.Channel(name)})
	}
	return adventures, nil
}

// checkOwn refuses a file that Try made, but that a real bot has played in since.
func checkOwn(ctx context.Context, room *page.Room, b *app.App) error {
	channels, err := room.Kept.Tables(ctx)
	for _, channel := range channels {
		seen, unreadable := b.Look(ctx, chat.ChannelID(channel))
		if unreadable == nil && seen.Guild != "" && string(seen.Guild) != room.Channels[0].Guild.ID {
			return errors.New("a real bot has tables in it, which are left as they are: name a new file")
		}
	}
	return err
}

func (t trial) serve(ctx context.Context, room *page.Room) error {
	starting, cancel := context.WithTimeout(ctx, tryPatience)
	defer cancel()
	if err := room.Discord.WaitReady(starting); err != nil {
		return fmt.Errorf("starting the bot: %w", err)
	}
	if t.fresh {
		if err := openLobby(starting, room); err != nil {
			return fmt.Errorf("opening the lobby: %w", err)
		}
	}
	link, after := "http://"+t.listener.Addr().String(), "nothing is kept"
	if room.Lasts {
		link += "/?key=" + room.Key
		after = "the game is kept in " + t.path
	}
	if _, err := fmt.Fprintf(t.Out, "Jehu is ready to race at %s\nCtrl+C stops it, and %s.\n", link, after); err != nil {
		return err
	}
	return room.Serve(ctx, t.listener)
}

// openLobby has the first person open a short race, and the others join it.
func openLobby(ctx context.Context, room *page.Room) error {
	channel := room.Channels[0]
	answered := func(action *standin.Action, err error) error {
		if err == nil {
			_, err = action.Wait(ctx)
		}
		return err
	}
	if err := answered(room.People[0].In(channel).Slash("/race name:Midnight Run length:6")); err != nil {
		return err
	}
	if err := room.Discord.Await(ctx, func() bool {
		_, _, posted := standin.FindButton(channel.Messages(), "Join")
		return posted
	}); err != nil {
		return err
	}
	for _, player := range room.People[1:] {
		if err := answered(player.In(channel).Press("Join")); err != nil {
			return err
		}
	}
	return nil
}
