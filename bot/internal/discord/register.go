package discord

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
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
	amongPeople   = 2
	serverInstall = 0
	userInstall   = 1
)

// definition is a command, a subcommand or an option, as it is registered.
type definition struct {
	ID               string            `json:"id,omitempty"`
	Type             int               `json:"type"`
	Name             string            `json:"name"`
	Description      string            `json:"description,omitempty"`
	Names            map[string]string `json:"name_localizations,omitempty"`
	Descriptions     map[string]string `json:"description_localizations,omitempty"`
	Options          []definition      `json:"options,omitempty"`
	Required         bool              `json:"required,omitempty"`
	Autocomplete     bool              `json:"autocomplete,omitempty"`
	Choices          []choice          `json:"choices,omitempty"`
	Contexts         []int             `json:"contexts,omitempty"`
	IntegrationTypes []int             `json:"integration_types,omitempty"`
}

// application is the bot's settings in the developer portal.
type application struct {
	ID string `json:"id"`
	// Installs has a key for each kind of install that is allowed.
	Installs map[int]struct {
		Link *installLink `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
	Name      string `json:"name"`
	Public    bool   `json:"bot_public"`
	CodeGrant bool   `json:"bot_require_code_grant"`
	Endpoint  string `json:"interactions_endpoint_url"`
	Privacy   string `json:"privacy_policy_url"`
	Servers   *int   `json:"approximate_guild_count"`
}

type installLink struct {
	Scopes []string `json:"scopes"`
}

func (a application) allows(install int) bool {
	_, allowed := a.Installs[install]
	return allowed
}

// forbidsServers reports whether Guild Install is unticked. An application that
// lists no kind of install is from before there were kinds, and allows it.
func (a application) forbidsServers() bool { return len(a.Installs) > 0 && !a.allows(serverInstall) }

// define offers each command as widely as it asks and the settings allow. Discord
// refuses them all if one names a kind of install that is switched off.
func (a application) define(commands []chat.Command) []definition {
	all := make([]definition, len(commands))
	for i, command := range commands {
		d := define(command)
		d.Type, d.IntegrationTypes, d.Contexts = int(discordgo.ChatApplicationCommand), []int{serverInstall}, []int{inServer}
		if command.OnMessage {
			d.Type, d.Names = int(discordgo.MessageApplicationCommand), command.Names
		}
		if command.Anywhere && a.allows(userInstall) {
			d.IntegrationTypes, d.Contexts = []int{serverInstall, userInstall}, []int{inServer, inBotDM, amongPeople}
		} else if command.InDM {
			d.Contexts = []int{inServer, inBotDM}
		}
		all[i] = d
	}
	return all
}

// Register replaces the bot's commands in one call, and waits out passing
// failures until ctx ends.
func (c *Client) Register(ctx context.Context, commands []chat.Command) error {
	var app application
	if f := c.untilAnswered(ctx, call{route: getApplication, into: &app}); f != nil {
		return startError(ctx, "looking up the bot's application", f)
	}
	c.app.Store(&app.ID)
	var registered []definition
	overwrite := func(all []definition) *failure {
		return c.untilAnswered(ctx, call{route: overwriteCommands, args: []string{app.ID}, body: all, into: &registered, optional: true})
	}
	f := overwrite(app.define(commands))
	if f != nil && f.tooLarge() {
		c.log.Warn("Discord finds the commands too large, so they are registered without their translations", "error", f.Detail)
		f = overwrite(untranslated(app.define(commands)))
	}
	switch {
	case f == nil:
		c.commands.Store(new(newRunnable(registered)))
	case f.code == codeDailyCreates:
		c.log.Warn("Discord takes no more new commands today, so the old ones stay; restart tomorrow to update them")
	case f.status == http.StatusBadRequest && app.forbidsServers():
		return fmt.Errorf("registering commands: %w: in the developer portal, tick Installation > Guild Install", f.err())
	default:
		return startError(ctx, "registering commands", f)
	}
	return nil
}

// untranslated copies definitions with only their English descriptions.
func untranslated(all []definition) []definition {
	all = slices.Clone(all)
	for i := range all {
		all[i].Descriptions = nil
		all[i].Options = untranslated(all[i].Options)
	}
	return all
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
	d := definition{Type: int(discordgo.ApplicationCommandOptionSubCommand), Name: command.Name, Description: command.Description, Descriptions: command.Descriptions}
	for _, sub := range command.Subcommands {
		d.Type = int(discordgo.ApplicationCommandOptionSubCommandGroup)
		d.Options = append(d.Options, define(sub))
	}
	for _, o := range command.Options {
		kind := optionType(o.Type)
		d.Options = append(d.Options, definition{
			Type: int(kind), Name: o.Name, Description: o.Description, Descriptions: o.Descriptions,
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

// startError tells the host why a call was given up.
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
	case f.passes():
		return fmt.Errorf("%s: %w: check this host's connection and DISCORD_API_URL, or try again later", doing, f.err())
	default:
		return fmt.Errorf("%s: %w: update Jehu, and report this if it goes on", doing, f.err())
	}
}
