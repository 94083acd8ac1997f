package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

var (
	getServer = route{method: http.MethodGet, template: "/guilds/{server}"}
	getMember = route{method: http.MethodGet, template: "/guilds/{server}/members/{user}"}
	getEmoji  = route{method: http.MethodGet, template: "/guilds/{server}/emojis"}
)

const (
	serverNamesKept = 1024
	serverNameLife  = 10 * time.Minute
	emojiListsKept  = 256
	emojiListLife   = time.Minute
)

// ServerName is a server's name as its owner typed it, or "" if Discord doesn't
// give it within a quarter of the time for a first response.
func (c *Client) ServerName(ctx context.Context, id chat.GuildID) string {
	if known, ok := c.servers.Get(id); id == "" || ok && time.Since(known.at) < serverNameLife {
		return known.name
	}
	// A refusal is remembered too, since Discord bans an address that gets many.
	if f := c.lookUpServer(ctx, id); f != nil && !f.passes() {
		c.servers.Add(id, serverName{at: time.Now()})
	}
	known, _ := c.servers.Get(id)
	return known.name
}

// lookUpServer learns a server's name, which only a member is told.
func (c *Client) lookUpServer(ctx context.Context, id chat.GuildID) *failure {
	var server struct {
		Name string `json:"name"`
	}
	f := c.briefly(ctx, call{route: getServer, args: []string{string(id)}, into: &server})
	if f == nil {
		c.servers.Add(id, serverName{server.Name, time.Now()})
	}
	return f
}

// serverName is remembered for serverNameLife, so that a renaming shows in time.
type serverName struct {
	name string
	at   time.Time
}

// Playable reports whether Discord says that a channel exists and is no forum,
// which holds only posts.
func (c *Client) Playable(ctx context.Context, id chat.ChannelID) bool {
	var found channel
	f := c.briefly(ctx, call{route: getChannel, args: []string{string(id)}, into: &found})
	return f == nil && !found.isForum()
}

// Nickname is someone's nickname in a server. It is "" if they have none, or if
// Discord doesn't give it within a quarter of the time for a first response.
func (c *Client) Nickname(ctx context.Context, server chat.GuildID, user chat.UserID) string {
	var found member
	_ = c.briefly(ctx, call{route: getMember, args: []string{string(server), string(user)}, into: &found})
	return found.Nick
}

// emojiList is remembered for emojiListLife, so that a new emoji soon shows.
type emojiList struct {
	codes map[string]string
	at    time.Time
}

// Emoji maps the names of a server's emoji to the codes that show them. Like
// Nickname, it does without what Discord is slow to give.
func (c *Client) Emoji(ctx context.Context, server chat.GuildID) map[string]string {
	if known, ok := c.emoji.Get(server); ok && time.Since(known.at) < emojiListLife {
		return known.codes
	}
	var all []struct {
		ID       string `json:"id"`
		Name     string `json:"name"`
		Animated bool   `json:"animated"`
	}
	if f := c.briefly(ctx, call{route: getEmoji, args: []string{string(server)}, into: &all}); f != nil && f.passes() {
		return nil
	}
	codes := map[string]string{}
	for _, e := range all {
		kind := ""
		if e.Animated {
			kind = "a"
		}
		codes[e.Name] = "<" + kind + ":" + e.Name + ":" + e.ID + ">"
	}
	c.emoji.Add(server, emojiList{codes: codes, at: time.Now()})
	return codes
}
