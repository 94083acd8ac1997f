package discord

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// These shapes hold only what the bot reads. discordgo's lack the channel,
// and fail on any component that is newer than they are.
type (
	interaction struct {
		ID             chat.Snowflake            `json:"id,string"`
		App            string                    `json:"application_id"`
		Token          string                    `json:"token"`
		Type           discordgo.InteractionType `json:"type"`
		Context        int                       `json:"context"`
		Guild          chat.GuildID              `json:"guild_id"`
		ChannelID      chat.ChannelID            `json:"channel_id"`
		Channel        channel                   `json:"channel"`
		Member         member                    `json:"member"`
		User           user                      `json:"user"`
		AppPermissions string                    `json:"app_permissions"`
		Locale         string                    `json:"locale"`
		GuildLocale    string                    `json:"guild_locale"`
		// Installs says who has installed the app, where that applies here.
		Installs struct {
			Server string `json:"0"`
			User   string `json:"1"`
		} `json:"authorizing_integration_owners"`
		Data    interactionData `json:"data"`
		Message *struct {
			ID    chat.Snowflake         `json:"id,string"`
			Flags discordgo.MessageFlags `json:"flags"`
		} `json:"message"`
	}
	interactionData struct {
		Name       string   `json:"name"`
		Options    []option `json:"options"`
		Resolved   resolved `json:"resolved"`
		CustomID   string   `json:"custom_id"`
		Values     []string `json:"values"`
		Target     string   `json:"target_id"`
		Components []struct {
			Labelled filledField `json:"component"`
		} `json:"components"`
	}
	filledField struct {
		CustomID string          `json:"custom_id"`
		Value    json.RawMessage `json:"value"`
		Values   []string        `json:"values"`
	}
	option struct {
		Name    string                                 `json:"name"`
		Type    discordgo.ApplicationCommandOptionType `json:"type"`
		Value   json.RawMessage                        `json:"value"`
		Focused bool                                   `json:"focused"`
		Options []option                               `json:"options"`
	}
	resolved struct {
		Users       map[string]user            `json:"users"`
		Members     map[string]member          `json:"members"`
		Messages    map[string]incomingMessage `json:"messages"`
		Attachments map[string]struct {
			Name string `json:"filename"`
			Size int    `json:"size"`
			URL  string `json:"url"`
		} `json:"attachments"`
	}
	user struct {
		ID         chat.UserID `json:"id"`
		Username   string      `json:"username"`
		GlobalName string      `json:"global_name"`
		Bot        bool        `json:"bot"`
	}
	member struct {
		User        user   `json:"user"`
		Nick        string `json:"nick"`
		Permissions string `json:"permissions"`
	}
	incomingMessage struct {
		ID      chat.Snowflake        `json:"id,string"`
		Type    discordgo.MessageType `json:"type"`
		Guild   chat.GuildID          `json:"guild_id"`
		Channel chat.ChannelID        `json:"channel_id"`
		Author  user                  `json:"author"`
		Content string                `json:"content"`
		// Components hold the text of a wide message.
		Components []shownComponent `json:"components"`
		Webhook    string           `json:"webhook_id"`
		App        string           `json:"application_id"`
		Edited     time.Time        `json:"edited_timestamp"`
		Answers    struct {
			ID chat.Snowflake `json:"id,string"`
		} `json:"interaction_metadata"`
	}
)

// request reports false for an event that lacks something which it needs.
func (in *interaction) request() (chat.Request, bool) {
	r := chat.Request{ID: in.ID, User: person(cmp.Or(in.Member.User, in.User), in.Member), Place: in.place(), Locale: in.Locale}
	if in.Message != nil {
		r.Shown = in.Message.ID
	}
	switch in.Type {
	case discordgo.InteractionApplicationCommand:
		r.Kind, r.Target = chat.Slash, in.target()
		if r.Target != nil {
			r.Kind = chat.OnMessage
		}
		in.Data.readCommand(&r)
	case discordgo.InteractionApplicationCommandAutocomplete:
		r.Kind = chat.Suggest
		in.Data.readCommand(&r)
	case discordgo.InteractionMessageComponent:
		r.Kind, r.CustomID, r.Values, r.OnPanel = chat.Press, in.Data.CustomID, in.Data.Values, in.onPanel()
	case discordgo.InteractionModalSubmit:
		r.Kind, r.CustomID, r.OnPanel = chat.Submit, in.Data.CustomID, in.onPanel()
		for _, row := range in.Data.Components {
			if field := row.Labelled; field.CustomID != "" {
				put(&r.Options, field.CustomID, field.text())
			}
		}
	}
	return r, r.ID != 0 && in.Token != "" && r.User.ID != "" && r.Place.Channel != "" && (r.Command != "" || r.CustomID != "")
}

// target reads the message that a message command was used on. It is nil if Discord left that out.
func (in *interaction) target() *chat.Target {
	m, found := in.Data.Resolved.Messages[in.Data.Target]
	if !found {
		return nil
	}
	// An application's reply comes from a webhook too, whose id is the application's.
	isReply := m.Answers.ID != 0 || m.Webhook == m.App
	return &chat.Target{
		ID: m.ID, Author: person(m.Author, member{}), Text: m.text(),
		Webhook: m.Webhook != "" && !isReply,
		Own:     m.App == in.App || string(m.Author.ID) == in.App,
	}
}

func (in *interaction) onPanel() bool {
	withBot := in.Guild == "" && !in.foreign()
	return in.Message != nil && (withBot || in.Message.Flags&discordgo.MessageFlagsEphemeral != 0)
}

func (d *interactionData) readCommand(r *chat.Request) {
	r.Command = d.Name
	options := d.Options
	for len(options) == 1 && (options[0].Type == discordgo.ApplicationCommandOptionSubCommand ||
		options[0].Type == discordgo.ApplicationCommandOptionSubCommandGroup) {
		r.Command += " " + options[0].Name
		options = options[0].Options
	}
	for _, o := range options {
		value := scalar(o.Value)
		put(&r.Options, o.Name, value)
		if o.Focused {
			r.Focused = o.Name
		}
		if u, ok := d.Resolved.Users[value]; ok && o.Type == discordgo.ApplicationCommandOptionUser {
			put(&r.Users, o.Name, person(u, d.Resolved.Members[value]))
		}
		if a, ok := d.Resolved.Attachments[value]; ok && o.Type == discordgo.ApplicationCommandOptionAttachment {
			put(&r.Files, o.Name, chat.Attachment(a))
		}
	}
}

// focusedType is the type of the option being typed, or 0.
func focusedType(options []option) discordgo.ApplicationCommandOptionType {
	for _, o := range options {
		if o.Focused {
			return o.Type
		}
		if inner := focusedType(o.Options); inner != 0 {
			return inner
		}
	}
	return 0
}

// scalar keeps a number as it was written, where a float would round it.
func scalar(value json.RawMessage) string {
	var s string
	if json.Unmarshal(value, &s) != nil {
		return string(value)
	}
	return s
}

func (f filledField) text() string {
	if len(f.Values) > 0 {
		return f.Values[0]
	}
	return scalar(f.Value)
}

// request reports false for anything but a person's own words in a DM.
func (m *incomingMessage) request() (chat.Request, bool) {
	r := chat.Request{ID: m.ID, Kind: chat.Text, User: person(m.Author, member{}), Place: chat.Place{Channel: m.Channel}, Text: m.Content}
	typed := m.Type == discordgo.MessageTypeDefault || m.Type == discordgo.MessageTypeReply
	return r, typed && m.Guild == "" && !m.Author.Bot && m.ID != 0 && m.Author.ID != "" && m.Channel != ""
}

func person(u user, m member) chat.User {
	rights, _ := permissions(m.Permissions)
	return chat.User{
		ID: u.ID, Name: cmp.Or(m.Nick, u.GlobalName, u.Username), Bot: u.Bot,
		Manager: rights&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0,
	}
}

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}
