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

	"github.com/jehu/jehu/bot/internal/app"
	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/outbox"
	"github.com/jehu/jehu/bot/internal/standin"
	"github.com/jehu/jehu/bot/internal/standin/page"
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

// Try runs the bot against a local stand-in for Discord, on a temporary
// database, and serves a page on which to play until ctx ends.
func Try(ctx context.Context, cfg TryConfig) (err error) {
	out := cmp.Or(cfg.Out, io.Discard)
	listener, err := page.Listen(cfg.Address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	dir, err := os.MkdirTemp("", "jehu-try-")
	if err != nil {
		return fmt.Errorf("making a temporary database: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	local, err := standin.Start(standin.Config{Token: rand.Text(), AnswerWithin: tryPatience})
	if err != nil {
		return err
	}
	defer local.Close()

	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		b, err := app.Open(running, app.Config{
			Token: local.Token(), APIURL: local.URL(), Database: filepath.Join(dir, DefaultDatabase),
			Log: slog.New(slog.NewTextHandler(out, &slog.HandlerOptions{Level: slog.LevelError})),
			// One visitor plays everyone, and should not wait for edits to merge.
			Outbox:  outbox.Timing{Hold: tryPatience, EditDelay: 50 * time.Millisecond},
			Gateway: discord.Timing{Defer: tryPatience / 2, Answer: tryPatience},
		})
		if err != nil {
			return err
		}
		return b.Run(running)
	})
	group.Go(func() error { return serveTry(running, local, listener, out) })
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

func serveTry(ctx context.Context, local *standin.Server, listener net.Listener, out io.Writer) error {
	room := page.Room{Discord: local, Channel: local.Channel("table"), People: []page.Person{{User: local.User("Mia"), Role: "GM"}}}
	room.People[0].SetManager(true)
	for _, name := range []string{"Dom", "Letty", "Han"} {
		room.People = append(room.People, page.Person{User: local.User(name), Role: "Player"})
	}
	if err := openLobby(ctx, room); err != nil {
		return fmt.Errorf("opening the lobby: %w", err)
	}
	if _, err := fmt.Fprintf(out, "Jehu is ready to race at http://%s\nCtrl+C stops it, and nothing is kept.\n", listener.Addr()); err != nil {
		return err
	}
	return room.Serve(ctx, listener)
}

// openLobby has the first person open a short race, and the others join it.
func openLobby(ctx context.Context, room page.Room) error {
	ctx, cancel := context.WithTimeout(ctx, tryPatience)
	defer cancel()
	answered := func(action *standin.Action, err error) error {
		if err == nil {
			_, err = action.Wait(ctx)
		}
		return err
	}
	if err := room.Discord.WaitReady(ctx); err != nil {
		return err
	}
	if err := answered(room.People[0].In(room.Channel).Slash("/race name:Midnight Run length:6")); err != nil {
		return err
	}
	if err := room.Discord.Await(ctx, func() bool {
		_, _, posted := standin.FindButton(room.Channel.Messages(), "Join")
		return posted
	}); err != nil {
		return err
	}
	for _, player := range room.People[1:] {
		if err := answered(player.In(room.Channel).Press("Join")); err != nil {
			return err
		}
	}
	return nil
}
