// Package bot is Jehu: a Discord bot that referees the races of 2 Nights 2
// Agents, the mayhem of Adrenaline Dice and the checks of Hard City.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/command"
	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/host/app"
	"github.com/jehu/jehu/bot/internal/host/doctor"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// Config says how to run the bot. Only Token or TokenFile is required.
type Config struct {
	// Token is the bot's token. A "Bot " prefix, quotes and spaces are ignored.
	Token string
	// TokenFile is the path of a file that holds the token.
	TokenFile string
	// Database is the path of the SQLite file: by default, jehu.db.
	Database string
	// APIURL is the base of Discord's REST API, for a proxy or a stand-in.
	APIURL string
	// HTTP is the address at which to serve /healthz and /metrics, if any.
	HTTP string
	// Log receives the log: by default, slog's default logger.
	Log *slog.Logger
}

// DefaultDatabase is the database's path unless Config names another.
const DefaultDatabase = "jehu.db"

// ErrNoToken is what Run returns for a Config without a token.
var ErrNoToken = errors.New("there is no Discord token")

// Run connects to Discord and referees until ctx ends. It then finishes what is
// in flight, and returns nil. An error is one that waiting would not mend.
func Run(ctx context.Context, cfg Config) error {
	cfg, err := cfg.completed()
	if err != nil {
		return err
	}
	if cfg.Token == "" {
		return ErrNoToken
	}
	b, err := app.Open(ctx, app.Config{Token: cfg.Token, Database: cfg.Database, APIURL: cfg.APIURL, HTTP: cfg.HTTP, Log: cfg.Log})
	if err != nil {
		return err
	}
	return b.Run(ctx)
}

// Doctor checks the set-up that Run would use, and writes a line to report for each
// point, with its remedy. Given a channel's id or link, it also posts, edits and
// searches there, and deletes what it posted. Another process may be running the
// bot meanwhile. The error is nil only if no point failed.
func Doctor(ctx context.Context, cfg Config, channel string, report io.Writer) error {
	cfg, err := cfg.completed()
	if err != nil {
		return err
	}
	return doctor.Run(ctx, doctor.Config{
		Token: cfg.Token, Database: cfg.Database, APIURL: cfg.APIURL,
		Commands: command.Definitions(), Channel: channel, Now: time.Now, Out: report,
	})
}

// completed returns cfg with a clean token, and the defaults filled in.
func (cfg Config) completed() (Config, error) {
	if cfg.TokenFile != "" {
		if cfg.Token != "" {
			return cfg, errors.New("both DISCORD_TOKEN and DISCORD_TOKEN_FILE are set: unset one")
		}
		token, err := readToken(cfg.TokenFile)
		if err != nil {
			return cfg, err
		}
		cfg.Token = token
	}
	cfg.Token = cleanToken(cfg.Token)
	cfg.Database = cmp.Or(cfg.Database, DefaultDatabase)
	cfg.APIURL = cmp.Or(cfg.APIURL, discord.DefaultAPIURL)
	cfg.Log = cmp.Or(cfg.Log, slog.Default())
	return cfg, nil
}

// readToken's errors leave the path out, in case it is the token itself.
func readToken(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("DISCORD_TOKEN_FILE can't be read (%w): set it to the path of a file that this user may read", errors.Unwrap(err))
	}
	data, err = typed.File(data)
	token := strings.TrimSpace(string(data))
	if err != nil || token == "" {
		return "", errors.New("the file that DISCORD_TOKEN_FILE names holds no token: save the token in it, alone, as UTF-8")
	}
	return token, nil
}

func cleanToken(token string) string {
	trim := func(s string) string { return strings.Trim(chat.Clean(s), " \"'`‘’“”") }
	token = trim(token)
	if prefix, rest, found := strings.Cut(token, " "); found && strings.EqualFold(prefix, "Bot") {
		return trim(rest)
	}
	return token
}

// Verify checks the dice in the files of one table's export, and writes what it
// found to report. Its error names the first log entry that is at fault.
func Verify(report io.Writer, paths ...string) error {
	if len(paths) == 0 {
		return errors.New("there is no file to verify")
	}
	var files [][]byte
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files = append(files, data)
	}
	err := archive.Verify(files, report)
	if refused := refusal.As(err); refused != nil {
		return errors.New(lang.English.Plain(refused.Says))
	}
	return err
}
