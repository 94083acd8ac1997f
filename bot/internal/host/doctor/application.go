package doctor

import (
	"context"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/discord/chat"
)

const portal = "in the developer portal"

func checkSettings(r *report, s discord.Settings, invite string) {
	if s.Endpoint {
		r.fail("interactions", "commands go to a web address and never reach Jehu: %s, empty General Information > Interactions Endpoint URL", portal)
	} else {
		r.ok("interactions", "they come by the gateway")
	}
	switch {
	case s.CodeGrant:
		r.fail("invites", "no invite link can add the bot: %s, turn off Bot > Requires OAuth2 Code Grant", portal)
	case s.Public:
		r.note("invites", "anyone can add this bot to a server: to stop that, %s set Installation > Install Link to None, and then turn off Bot > Public Bot", portal)
	default:
		r.ok("invites", "only you can add the bot to a server")
	}
	if s.NoServerInstalls {
		r.fail("installs", "no server can add the bot: %s, tick Installation > Guild Install", portal)
	}
	if s.HasPrivacyPolicy {
		r.ok("privacy", "a policy is linked")
	} else {
		r.note("privacy", "Discord's Developer Terms require a privacy policy: publish one, starting from docs/privacy.md, and %s link it under General Information > Privacy Policy URL", portal)
	}
	if s.LinkLacksBot {
		r.note("install link", "Discord's own link, if it is on, adds the commands without the bot: use Jehu's, or %s add the scope bot under Installation > Guild Install", portal)
	}
	if s.UserInstalls {
		r.ok("user installs", "allowed, so people can roll dice in any server or group DM")
	} else {
		r.ok("user installs", "off; to let people roll dice anywhere, tick Installation > User Install %s and restart the bot", portal)
	}
	if s.InNoServer {
		r.note("servers", "the bot is in none yet: add it with %s", invite)
	} else {
		r.ok("servers", "add the bot to more with %s", invite)
	}
}

func checkCommands(ctx context.Context, r *report, client *discord.Client, s discord.Settings, commands []chat.Command) {
	drift, err := client.Drift(ctx, s, commands)
	var wrong []string
	list := func(what string, names []string) {
		if len(names) > 0 {
			wrong = append(wrong, what+" "+strings.Join(names, " "))
		}
	}
	list("missing", drift.Missing)
	list("out of date", drift.Changed)
	list("unknown", drift.Extra)
	switch {
	case err != nil:
		r.fail("commands", "%v", err)
	case len(wrong) == 0 && len(drift.Untranslated) > 0:
		r.note("commands", "%d are described in English only: restart the bot, whose log will say if Discord finds their translations too large", len(drift.Untranslated))
	case len(wrong) == 0:
		r.ok("commands", "all %d are registered and up to date", len(commands))
	case len(drift.Missing) == len(commands):
		r.fail("commands", "none is registered: start the bot, which registers them")
	default:
		r.fail("commands", "%s: restart the bot with this version of Jehu, and stop any other program that has its token", strings.Join(wrong, "; "))
	}
}

func checkLogins(ctx context.Context, r *report, client *discord.Client) {
	switch logins, err := client.Logins(ctx); {
	case err != nil:
		r.fail("gateway", "%v", err)
	case logins.Spent:
		r.fail("gateway", "only %d of the day's logins are left, so the bot won't log in for up to %s: look for a crash loop or a second bot with this token",
			logins.Left, logins.ResetIn.Round(time.Minute))
	default:
		r.ok("gateway", "%d of the day's %d logins are left", logins.Left, logins.Total)
	}
}

// mostSkew is well over what a slow response and a date's rounding can add.
const mostSkew = 30 * time.Second

func checkClock(r *report, host, atDiscord time.Time) {
	const remedy = "so deadlines would show at the wrong time: turn on this host's time synchronisation"
	switch ahead := host.Sub(atDiscord).Round(time.Second); {
	case atDiscord.IsZero():
		r.skip("clock", "Discord's responses carry no date")
	case ahead > mostSkew:
		r.fail("clock", "%s ahead of Discord's, %s", ahead, remedy)
	case ahead < -mostSkew:
		r.fail("clock", "%s behind Discord's, %s", -ahead, remedy)
	default:
		r.ok("clock", "within %s of Discord's", ahead.Abs()+time.Second)
	}
}
