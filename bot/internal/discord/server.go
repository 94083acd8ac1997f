package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

var getServer = route{method: http.MethodGet, template: "/guilds/{server}"}

const (
	serverNamesKept = 1024
	serverNameLife  = 10 * time.Minute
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
