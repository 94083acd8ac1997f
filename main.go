// Jehu is a Discord bot that referees 2 Nights 2 Agents, Adrenaline Dice and
// Hard City. Run "jehu help" for its subcommands.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/jehu/jehu/bot"
	"github.com/jehu/jehu/store"
)

const usage = `Usage:
  jehu                     run the bot; settings come from the environment or .env
  jehu try [ADDRESS]       play in a browser, with no Discord account
    --db FILE              keep that game in a file, for next time
  jehu doctor [CHANNEL]    check the set-up; given a channel's link, try posting there
  jehu verify table.json   check an export's dice; add its further files, if any
  jehu backup FILE         copy the database, even while the bot runs
  jehu restore FILE        put a backup in the database's place, with the bot stopped
  jehu health              ask the running bot, at JEHU_HTTP, whether it is well
  jehu version
`

const noToken = `DISCORD_TOKEN is not set. To get a token:
  1. Create an application at https://discord.com/developers/applications
  2. Choose Bot, then Reset Token, and copy it.
  3. Put DISCORD_TOKEN=the-token in the environment, or in a file called .env here.
Or play right now, with no Discord account: jehu try (from the source: go run . try)`

var errUsage = errors.New("no such subcommand or option")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once. One that comes within a second is
	// ignored, since a wrapper that signals its whole group delivers the first twice.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	err := run(ctx, os.Args[1:])
	switch {
	case errors.Is(err, errUsage):
		fmt.Fprint(os.Stderr, usage)
		os.Exit(2)
	case errors.Is(err, bot.ErrNoToken):
		fmt.Fprintln(os.Stderr, noToken)
		if _, err := os.Stat(".env.txt"); err == nil {
			fmt.Fprintln(os.Stderr, "Rename .env.txt to .env: the editor added that ending, and Windows may hide it.")
		}
		os.Exit(1)
	case err != nil:
		fmt.Fprintln(os.Stderr, "jehu:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return runBot(ctx)
	}
	switch name, args := args[0], args[1:]; {
	case name == "help", isHelpFlag(name), slices.ContainsFunc(args, isHelpFlag):
		fmt.Print(usage)
	case name == "try":
		return try(ctx, args)
	case name == "doctor" && len(args) <= 1:
		return doctor(ctx, strings.Join(args, ""))
	case name == "verify" && len(args) > 0:
		return bot.Verify(os.Stdout, args...)
	case name == "backup" && len(args) == 1:
		return backup(ctx, args[0])
	case name == "restore" && len(args) == 1:
		return restore(ctx, args[0])
	case name == "health" && len(args) == 0:
		return health(ctx)
	case name == "version" || name == "--version":
		fmt.Println("jehu", version(), runtime.Version())
	default:
		return errUsage
	}
	return nil
}

func isHelpFlag(arg string) bool { return arg == "-h" || arg == "--help" }

func setting(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// httpAddress is empty if JEHU_HTTP is off.
func httpAddress() string {
	if address := setting("JEHU_HTTP"); !strings.EqualFold(address, "off") {
		return address
	}
	return ""
}

func runBot(ctx context.Context) error {
	if err := bot.LoadEnv(".env"); err != nil {
		return err
	}
	// The heap is small, so collecting twice as often costs little time.
	if setting("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	runtime.MemProfileRate = 0 // Nothing reads that profile, and its table takes 1.4 MB.
	var level slog.Level
	if err := level.UnmarshalText([]byte(cmp.Or(setting("JEHU_LOG"), "info"))); err != nil {
		return errors.New("JEHU_LOG must be debug, info, warn or error")
	}
	cfg := botConfig()
	cfg.Log = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	return bot.Run(ctx, cfg)
}

func botConfig() bot.Config {
	return bot.Config{
		Token: setting("DISCORD_TOKEN"), TokenFile: setting("DISCORD_TOKEN_FILE"),
		Database: setting("JEHU_DB"), APIURL: setting("DISCORD_API_URL"), HTTP: httpAddress(),
	}
}

func doctor(ctx context.Context, channel string) error {
	if err := bot.LoadEnv(".env"); err != nil {
		return err
	}
	return bot.Doctor(ctx, botConfig(), channel, os.Stdout)
}

func try(ctx context.Context, args []string) error {
	cfg, err := tryConfig(args)
	if err != nil {
		return err
	}
	// Closing the terminal should clean up too. The bot itself may be under nohup.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer stop()
	return bot.Try(ctx, cfg)
}

// tryConfig takes --db before the address or after it.
func tryConfig(args []string) (bot.TryConfig, error) {
	cfg := bot.TryConfig{Out: os.Stdout}
	flags := flag.NewFlagSet("try", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("db", "", func(file string) error {
		cfg.Database = file
		if file == "" {
			return errUsage
		}
		return nil
	})
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		cfg.Address = flags.Arg(0)
		err = flags.Parse(flags.Args()[1:])
	}
	if err != nil || flags.NArg() > 0 {
		return cfg, errUsage
	}
	return cfg, nil
}

func backup(ctx context.Context, to string) error {
	if err := bot.LoadEnv(".env"); err != nil {
		return err
	}
	from := cmp.Or(setting("JEHU_DB"), bot.DefaultDatabase)
	if err := store.Backup(ctx, from, to); err != nil {
		return err
	}
	fmt.Printf("Copied %s to %s, without its dice secrets.\n", from, to)
	return nil
}

func restore(ctx context.Context, from string) error {
	if err := bot.LoadEnv(".env"); err != nil {
		return err
	}
	to := cmp.Or(setting("JEHU_DB"), bot.DefaultDatabase)
	keptAt, err := store.Restore(ctx, to, from)
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s from %s. Start the bot.\n", to, from)
	if keptAt != "" {
		fmt.Printf("The old database is now %s. Delete it once you are content, since /me forget doesn't reach it.\n", keptAt)
	}
	return nil
}

// health is for a container, which has no curl.
func health(ctx context.Context) error {
	if err := bot.LoadEnv(".env"); err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+httpAddress()+"/healthz", nil)
	if err != nil || httpAddress() == "" {
		return errors.New("set JEHU_HTTP to the same address here and for the bot, such as 127.0.0.1:9090")
	}
	// A transport of its own goes through no proxy.
	response, err := (&http.Client{Transport: new(http.Transport), Timeout: 8 * time.Second}).Do(request)
	if err != nil {
		return fmt.Errorf("the bot does not answer at JEHU_HTTP: %w", err)
	}
	defer response.Body.Close()
	_, err = io.Copy(os.Stdout, response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = errors.New("the bot is not well: its log says why")
	}
	return err
}

// version is the module's, which Go derives from the tag or commit that was built.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
