// Package doctor checks a host's set-up, and says how to mend what is wrong. It
// never logs in, registers or migrates, so it can run beside the bot.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"time"

	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// Config is the set-up to check.
type Config struct {
	Token, APIURL, Database string
	// Commands are those that the bot would register.
	Commands []chat.Command
	// Channel, if set, is the id of a channel to try, or a link to it.
	Channel string
	// Now is the host's clock.
	Now func() time.Time
	Out io.Writer
}

// ErrFailed means that the report has at least one failure.
var ErrFailed = errors.New("the set-up needs mending: see the lines marked FAIL")

var channelPattern = regexp.MustCompile(`^(?:<#|https://[\w.]+/channels/(?:\d+|@me)/)?(\d{15,20})(?:>|/\d*)?$`)

// Run writes a line for each point.
func Run(ctx context.Context, cfg Config) error {
	channel := channelPattern.FindStringSubmatch(cfg.Channel)
	if cfg.Channel != "" && channel == nil {
		return errors.New("name the channel by its link: right-click it in Discord, and choose Copy Link")
	}
	r := &report{out: cfg.Out}
	checkDatabase(ctx, r, cfg.Database)
	client := checkDiscord(ctx, r, cfg)
	switch {
	case client == nil:
		r.skip("the rest", "not checked until Discord takes the token")
	case channel == nil:
		r.skip("channel", "to try posting in one, give its link: jehu doctor CHANNEL")
	default:
		tryChannel(ctx, r, client, chat.ChannelID(channel[1]))
	}
	if err := errors.Join(ctx.Err(), r.unwritten); err != nil {
		return err
	}
	if r.failed {
		return ErrFailed
	}
	return nil
}

// checkDiscord returns nil if nothing more can be asked of Discord.
func checkDiscord(ctx context.Context, r *report, cfg Config) *discord.Client {
	if cfg.Token == "" {
		r.fail("token", "DISCORD_TOKEN is not set: put DISCORD_TOKEN=the-token in the environment, or in a file called .env in this folder")
		return nil
	}
	client, err := discord.New(discord.Config{Token: cfg.Token, APIURL: cfg.APIURL})
	var settings discord.Settings
	if err == nil {
		settings, err = client.Settings(ctx)
	}
	if err != nil {
		r.fail("token", "%v", err)
		return nil
	}
	r.ok("token", "it belongs to the application %q", settings.Name)
	checkSettings(r, settings, client.InviteLink())
	checkCommands(ctx, r, client, settings, cfg.Commands)
	checkLogins(ctx, r, client)
	checkClock(r, cfg.Now(), client.Now())
	return client
}

// report writes each line as soon as it is known.
type report struct {
	out       io.Writer
	failed    bool
	unwritten error
}

func (r *report) line(mark, point, finding string) {
	if _, err := fmt.Fprintf(r.out, "%-4s  %-13s %s\n", mark, point, finding); err != nil {
		r.unwritten = err
	}
}

func (r *report) ok(point, format string, args ...any) {
	r.line("ok", point, fmt.Sprintf(format, args...))
}

// note is for what a host should know, though the bot would work.
func (r *report) note(point, format string, args ...any) {
	r.line("note", point, fmt.Sprintf(format, args...))
}

func (r *report) skip(point, why string) { r.line("skip", point, why) }

func (r *report) fail(point, format string, args ...any) {
	r.failed = true
	r.line("FAIL", point, fmt.Sprintf(format, args...))
}
