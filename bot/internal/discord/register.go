package discord

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/chat"
)

var (
	getApplication    = route{method: http.MethodGet, template: "/applications/@me"}
	overwriteCommands = route{method: http.MethodPut, template: "/applications/{app}/commands"}
)

// invitePermissions covers posting, pictures, and finding a message again
// after a crash.
const invitePermissions int64 = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
	discordgo.PermissionSendMessagesInThreads | discordgo.PermissionEmbedLinks |
	discordgo.PermissionAttachFiles | discordgo.PermissionReadMessageHistory

// Where a command is offered, and how its application is installed.
const (
	inServer      = 0
	inBotDM       = 1
	serverInstall = 0
)

// definition is a command, a subcommand or an option, as it is registered.
type definition struct {
	Type             int          `json:"type"`
	Name             string       `json:"name"`
	Description      string       `json:"description"`
	Options          []definition `json:"options,omitempty"`
	Required         bool         `json:"required,omitempty"`
	Autocomplete     bool         `json:"autocomplete,omitempty"`
	Choices          []choice     `json:"choices,omitempty"`
	Contexts         []int        `json:"contexts,omitempty"`
	IntegrationTypes []int        `json:"integration_types,omitempty"`
}

// Register replaces the bot's commands in one call, and waits out passing
// failures until ctx ends.
func (c *Client) Register(ctx context.Context, commands []chat.Command) error {
	app, f := remember(ctx, &c.app, getApplication, c.insist)
	if f != nil {
		return startError(ctx, "looking up the bot's application", f)
	}
	body := make([]definition, len(commands))
	for i, command := range commands {
		body[i] = define(command)
		body[i].Type = int(discordgo.ChatApplicationCommand)
		body[i].IntegrationTypes = []int{serverInstall}
		body[i].Contexts = []int{inServer}
		if command.InDM {
			body[i].Contexts = []int{inServer, inBotDM}
		}
	}
	switch f := c.insist(ctx, call{route: overwriteCommands, args: []string{app}, body: body}); {
	case f == nil:
	case f.code == codeDailyCreates:
		c.log.Warn("Discord takes no more new commands today, so the old ones stay; restart tomorrow to update them")
	default:
		return startError(ctx, "registering commands", f)
	}
	return nil
}

// InviteLink is the address that adds the bot to a server. It is empty until
// Register has reached Discord.
func (c *Client) InviteLink() string {
	app := c.app.Load()
	if app == nil {
		return ""
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", *app, invitePermissions)
}

func define(command chat.Command) definition {
	d := definition{Type: int(discordgo.ApplicationCommandOptionSubCommand), Name: command.Name, Description: command.Description}
	for _, sub := range command.Subcommands {
		d.Type = int(discordgo.ApplicationCommandOptionSubCommandGroup)
		d.Options = append(d.Options, define(sub))
	}
	for _, o := range command.Options {
		kind := optionType(o.Type)
		d.Options = append(d.Options, definition{
			Type: int(kind), Name: o.Name, Description: o.Description,
			Required: o.Required, Autocomplete: o.Suggested, Choices: newChoices(o.Choices, kind),
		})
	}
	return d
}

func optionType(t chat.OptionType) discordgo.ApplicationCommandOptionType {
	switch t {
	case chat.IntegerOption:
		return discordgo.ApplicationCommandOptionInteger
	case chat.BooleanOption:
		return discordgo.ApplicationCommandOptionBoolean
	case chat.UserOption:
		return discordgo.ApplicationCommandOptionUser
	case chat.FileOption:
		return discordgo.ApplicationCommandOptionAttachment
	default:
		return discordgo.ApplicationCommandOptionString
	}
}

// remember looks up an id that never changes, unless it is known.
func remember(ctx context.Context, known *atomic.Pointer[string], r route, do func(context.Context, call) *failure) (string, *failure) {
	if id := known.Load(); id != nil {
		return *id, nil
	}
	var found object
	if f := do(ctx, call{route: r, into: &found}); f != nil {
		return "", f
	}
	known.Store(&found.ID)
	return found.ID, nil
}

// startError tells the host why insist gave up.
func startError(ctx context.Context, doing string, f *failure) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case f.status == http.StatusUnauthorized:
		return ErrBadToken
	case f.status == http.StatusNotFound:
		return fmt.Errorf("%s: %w: check that DISCORD_API_URL is unset, or ends like %s", doing, f.err(), DefaultAPIURL)
	case f.Cause == chat.NoAccess:
		return fmt.Errorf("%s: %w: check that DISCORD_TOKEN is a bot's token, and that nothing blocks this host's way to Discord", doing, f.err())
	default:
		return fmt.Errorf("%s: %w: update Jehu, and report this if it goes on", doing, f.err())
	}
}
