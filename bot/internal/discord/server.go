package discord

import (
	"context"
	"net/http"
	"sync"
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
	if name, known := c.servers.get(id); known || id == "" {
		return name
	}
	// A refusal is remembered too, since Discord bans an address that gets many.
	if f := c.lookUpServer(ctx, id); f != nil && !f.passes() {
		c.servers.set(id, "")
	}
	name, _ := c.servers.get(id)
	return name
}

// lookUpServer learns a server's name, which only a member is told.
func (c *Client) lookUpServer(ctx context.Context, id chat.GuildID) *failure {
	var server struct {
		Name string `json:"name"`
	}
	f := c.briefly(ctx, call{route: getServer, args: []string{string(id)}, into: &server})
	if f == nil {
		c.servers.set(id, server.Name)
	}
	return f
}

// serverNames is emptied when it is full or old, so a renaming shows in time.
type serverNames struct {
	mu    sync.Mutex
	names map[chat.GuildID]string
	since time.Time
}

func (s *serverNames) get(id chat.GuildID) (name string, known bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.since) > serverNameLife {
		s.names = nil
	}
	name, known = s.names[id]
	return name, known
}

func (s *serverNames) set(id chat.GuildID, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.names == nil || len(s.names) >= serverNamesKept {
		s.names, s.since = map[chat.GuildID]string{}, time.Now()
	}
	s.names[id] = name
}

// Deleted reports whether Discord says that a channel no longer exists.
func (c *Client) Deleted(ctx context.Context, id chat.ChannelID) bool {
	f := c.briefly(ctx, call{route: getChannel, args: []string{string(id)}})
	return f != nil && f.Cause == chat.ChannelGone
}
