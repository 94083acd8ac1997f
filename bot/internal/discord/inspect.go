package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// The calls here are for checking a set-up. None logs in or registers anything,
// so a running bot is not disturbed.

var listCommands = route{method: http.MethodGet, template: "/applications/{app}/commands?with_localizations=true"}

// Settings are the application's, in the developer portal.
type Settings struct {
	Name   string
	Public bool
	// CodeGrant is "Requires OAuth2 Code Grant", and Endpoint says that there is
	// an Interactions Endpoint URL.
	CodeGrant, Endpoint bool
	UserInstalls        bool
	// NoServerInstalls says that Guild Install is unticked.
	NoServerInstalls bool
	HasPrivacyPolicy bool
	// LinkLacksBot says that Discord's own install link adds only the commands.
	LinkLacksBot bool
	// InNoServer is false if Discord doesn't say.
	InNoServer bool

	app application
}

// Settings looks the application up, and so proves the token. Its error says what to do.
func (c *Client) Settings(ctx context.Context) (Settings, error) {
	var app application
	if f := c.retry(ctx, call{route: getApplication, into: &app}); f != nil {
		return Settings{}, startError(ctx, "looking up the bot's application", f)
	}
	c.app.Store(&app.ID)
	link := app.Installs[serverInstall].Link
	return Settings{
		Name: app.Name, Public: app.Public, CodeGrant: app.CodeGrant, Endpoint: app.Endpoint != "", UserInstalls: app.allows(userInstall),
		NoServerInstalls: app.forbidsServers(), HasPrivacyPolicy: app.Privacy != "",
		LinkLacksBot: link != nil && !slices.Contains(link.Scopes, "bot"), InNoServer: app.Servers != nil && *app.Servers == 0, app: app,
	}, nil
}

// Drift names the commands that are not as Register would leave them.
type Drift struct {
	Missing, Changed, Extra []string
	// Untranslated lack only their translations, as when Discord found them too large.
	Untranslated []string
}

// Drift compares commands with those that are registered. Its error says what to do.
func (c *Client) Drift(ctx context.Context, s Settings, commands []chat.Command) (drift Drift, err error) {
	var registered []definition
	if f := c.retry(ctx, call{route: listCommands, args: []string{s.app.ID}, into: &registered}); f != nil {
		return drift, startError(ctx, "listing commands", f)
	}
	for _, want := range s.app.define(commands) {
		i := slices.IndexFunc(registered, func(d definition) bool { return d.Name == want.Name })
		if i < 0 {
			drift.Missing = append(drift.Missing, "/"+want.Name)
			continue
		}
		switch {
		case registered[i].sameAs(want):
		case registered[i].sameAs(untranslated([]definition{want})[0]):
			drift.Untranslated = append(drift.Untranslated, "/"+want.Name)
		default:
			drift.Changed = append(drift.Changed, "/"+want.Name)
		}
		registered = slices.Delete(registered, i, i+1)
	}
	for _, d := range registered {
		drift.Extra = append(drift.Extra, "/"+d.Name)
	}
	return drift, nil
}

func (d definition) sameAs(other definition) bool {
	ours, _ := json.Marshal(d.canonical()) // It holds only strings and numbers.
	theirs, _ := json.Marshal(other.canonical())
	return bytes.Equal(ours, theirs)
}

// canonical leaves out what Discord may change as it stores a command: the id,
// the order of sets, and the kind and amount of white space in texts.
func (d definition) canonical() definition {
	fold := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	c := d
	c.ID, c.Description = "", fold(d.Description)
	c.Contexts, c.IntegrationTypes = slices.Sorted(slices.Values(d.Contexts)), slices.Sorted(slices.Values(d.IntegrationTypes))
	c.Descriptions, c.Options = map[string]string{}, nil
	for locale, text := range d.Descriptions {
		c.Descriptions[locale] = fold(text)
	}
	for _, option := range d.Options {
		c.Options = append(c.Options, option.canonical())
	}
	return c
}

// Logins is the day's allowance of gateway sessions.
type Logins struct {
	Left, Total int
	// Spent says that the bot would wait for the reset before it logged in.
	Spent   bool
	ResetIn time.Duration
}

// Logins also checks the gateway's address. Its error says what to do.
func (c *Client) Logins(ctx context.Context) (Logins, error) {
	var plan discordgo.GatewayBotResponse
	if f := c.retry(ctx, call{route: getGateway, into: &plan}); f != nil {
		return Logins{}, startError(ctx, "finding the gateway", f)
	}
	_, err := gatewayURL(plan.URL, c.api)
	budget := plan.SessionStartLimit
	return Logins{
		Left: budget.Remaining, Total: budget.Total, Spent: budget.Total > 0 && budget.Remaining <= reserve,
		ResetIn: time.Duration(budget.ResetAfter) * time.Millisecond,
	}, err
}

// Channel is what Discord says of a channel that the bot can see.
type Channel struct {
	Name          string
	Thread, Forum bool
}

// Channel makes one attempt, and its error is a *chat.Failure.
func (c *Client) Channel(ctx context.Context, id chat.ChannelID) (Channel, error) {
	var found channel
	f := c.do(ctx, call{route: getChannel, args: []string{string(id)}, into: &found})
	return Channel{
		Name: found.Name, Thread: found.isThread(),
		Forum: found.isForum(),
	}, f.err()
}
