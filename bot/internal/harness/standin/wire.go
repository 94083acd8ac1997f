package standin

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"
)

type object = map[string]any

// event is a gateway dispatch, before a session numbers it.
type event struct {
	name   string
	guild  uint64 // 0 for none
	intent int    // 0 for none
	data   any    // never changed, so it can be encoded outside the lock
}

type wireUser struct {
	ID            string `json:"id"`
	Username      string `json:"username"`
	GlobalName    string `json:"global_name"`
	Discriminator string `json:"discriminator"`
	Bot           bool   `json:"bot,omitempty"`
}

type wireMember struct {
	User        *wireUser  `json:"user,omitempty"`
	Nick        string     `json:"nick,omitempty"`
	Roles       [0]string  `json:"roles"`
	Permissions Permission `json:"permissions,string"`
}

type wireChannel struct {
	ID         string      `json:"id"`
	Type       int         `json:"type"`
	GuildID    string      `json:"guild_id,omitempty"`
	ParentID   string      `json:"parent_id,omitempty"`
	Name       string      `json:"name,omitempty"`
	Thread     *wireThread `json:"thread_metadata,omitempty"`
	Recipients []*wireUser `json:"recipients,omitempty"`
}

type wireThread struct {
	Archived bool `json:"archived"`
	Locked   bool `json:"locked"`
}

type wireMessage struct {
	ID          string      `json:"id"`
	ChannelID   string      `json:"channel_id"`
	Type        int         `json:"type"`
	Author      *wireUser   `json:"author"`
	Content     string      `json:"content"`
	Timestamp   time.Time   `json:"timestamp"`
	EditedAt    *time.Time  `json:"edited_timestamp"`
	Flags       int         `json:"flags"`
	Components  []Component `json:"components"`
	Embeds      []Embed     `json:"embeds"`
	Attachments []File      `json:"attachments"`
	Interaction object      `json:"interaction_metadata,omitempty"`
	WebhookID   string      `json:"webhook_id,omitempty"`
	AppID       string      `json:"application_id,omitempty"`
}

type wireInteraction struct {
	ID            string            `json:"id"`
	ApplicationID string            `json:"application_id"`
	Type          int               `json:"type"`
	Token         string            `json:"token"`
	Version       int               `json:"version"`
	Context       int               `json:"context"`
	GuildID       string            `json:"guild_id,omitempty"`
	ChannelID     string            `json:"channel_id"`
	Channel       wireChannel       `json:"channel"`
	Member        *wireMember       `json:"member,omitempty"`
	User          *wireUser         `json:"user,omitempty"`
	Permissions   Permission        `json:"app_permissions,string"`
	SizeLimit     int               `json:"attachment_size_limit"`
	Locale        string            `json:"locale"`
	GuildLocale   string            `json:"guild_locale,omitempty"`
	Owners        map[string]string `json:"authorizing_integration_owners"`
	Message       *wireMessage      `json:"message,omitempty"`
	Data          any               `json:"data"`
}

func (u *User) json() *wireUser {
	return &wireUser{ID: u.ID, Username: strings.ToLower(u.Name), GlobalName: u.Name, Discriminator: "0", Bot: u.ID == BotID}
}

// member has no user, like those that an option resolves.
func (u *User) member() *wireMember {
	m := &wireMember{Nick: u.nick, Permissions: invited | useCommands}
	if u.manager {
		m.Permissions |= manageServer
	}
	return m
}

func (c *Channel) json() wireChannel {
	if c.recipient != nil {
		return wireChannel{ID: c.ID, Type: c.kind, Recipients: []*wireUser{c.recipient.json()}}
	}
	if c.Guild == nil {
		return wireChannel{ID: c.ID, Type: c.kind}
	}
	w := wireChannel{ID: c.ID, Type: c.kind, GuildID: c.Guild.ID, Name: c.Name}
	if c.Parent != nil {
		w.ParentID, w.Thread = c.Parent.ID, &wireThread{Archived: c.archived, Locked: c.locked}
	} else {
		w.ParentID = stableID("category " + c.Guild.ID) // A plain channel's parent is its category.
	}
	return w
}

func (s *Server) messageJSON(m Message) wireMessage {
	w := wireMessage{
		ID: m.ID, ChannelID: m.ChannelID, Author: s.authorJSON(m), Content: m.Content, Timestamp: m.At,
		Components: orEmpty(m.Rows), Embeds: orEmpty(m.Embeds), Attachments: orEmpty(m.Files),
	}
	if m.ActionID != "" {
		w.Interaction, w.WebhookID, w.AppID = object{"id": m.ActionID}, BotID, BotID
	}
	if m.Webhook != "" {
		w.WebhookID = m.AuthorID
	}
	if m.Layout != nil {
		w.Content, w.Components, w.Flags = "", m.Layout, layoutFlag
	}
	if m.Ephemeral {
		w.Flags |= ephemeralFlag
	}
	if m.Loading {
		w.Flags |= loadingFlag
	}
	return w
}

func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// messageEvent announces a DM or an ephemeral message.
func (s *Server) messageEvent(m Message) event {
	return event{name: "MESSAGE_CREATE", intent: directMessagesIntent, data: s.messageJSON(m)}
}

func (s *Server) interactionEvent(a *Action, data any) event {
	w := &wireInteraction{
		ID: a.ID, ApplicationID: BotID, Type: a.kind, Token: a.token(), Version: 1, Context: a.channel.context(),
		ChannelID: a.channel.ID, Channel: a.channel.json(), Permissions: a.channel.permissions(),
		SizeLimit: maxFileBytes, Locale: cmp.Or(a.user.locale, s.config.Locale), Data: data, Owners: map[string]string{},
	}
	if guild := a.channel.Guild; guild != nil {
		w.GuildID, w.Member = guild.ID, a.user.member()
		w.Member.User, w.GuildLocale = a.user.json(), cmp.Or(guild.locale, s.config.Locale)
	} else {
		w.User = a.user.json()
	}
	if !a.channel.foreign() {
		w.Owners["0"] = cmp.Or(w.GuildID, "0")
	}
	if s.app.settings.UserInstalls {
		w.Owners["1"] = a.user.ID
	}
	if a.source != nil {
		w.Message = new(s.messageJSON(*a.source))
	}
	return event{name: "INTERACTION_CREATE", guild: idValue(w.GuildID), data: w}
}

// frame is a gateway message from the server. One with closeCode ends the connection.
type frame struct {
	Op        int    `json:"op"`
	Data      any    `json:"d"`
	Seq       int    `json:"s,omitempty"`
	Name      string `json:"t,omitempty"`
	closeCode int
	ping      bool // a websocket ping, not a gateway message
}

// incoming is a gateway message from the bot.
type incoming struct {
	Op   int             `json:"op"`
	Data json.RawMessage `json:"d"`
}
