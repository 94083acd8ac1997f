package standin

import "net/http"

// Guild is a Discord server.
type Guild struct {
	ID      string
	Name    string
	server  *Server
	install Install
	locale  string
	emoji   []object
}

// Install is how much of the app a guild has.
type Install int

// The kinds of Install. A guild begins WithBot.
const (
	WithBot Install = iota
	CommandsOnly
	NotInstalled
)

// Guild finds or makes a guild.
func (s *Server) Guild(name string) *Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.guilds[name] == nil {
		s.guilds[name] = &Guild{server: s, ID: stableID("guild " + name), Name: name}
	}
	return s.guilds[name]
}

// SetInstall changes how much of the app the guild has, and tells the bot if it has joined or left.
func (g *Guild) SetInstall(install Install) {
	g.server.change(func() {
		was := g.install
		g.install = install
		if was != WithBot && install == WithBot {
			g.server.gateway.dispatch(g.created())
		} else if was == WithBot && install != WithBot {
			g.server.gateway.dispatch(g.event("GUILD_DELETE", object{"id": g.ID}))
		}
	})
}

// Outage tells the bot that the guild is unavailable, and then that it is back.
func (g *Guild) Outage() {
	g.server.change(func() {
		g.server.gateway.dispatch(g.event("GUILD_DELETE", object{"id": g.ID, "unavailable": true}))
		g.server.gateway.dispatch(g.created())
	})
}

func (g *Guild) created() event {
	return g.event("GUILD_CREATE", object{"id": g.ID, "name": g.Name, "unavailable": false})
}

// event is one of those that the GUILDS intent brings.
func (g *Guild) event(name string, data any) event {
	return event{name: name, intent: guildsIntent, guild: idValue(g.ID), data: data}
}

// SetLocale sets the guild's language.
func (g *Guild) SetLocale(locale string) { g.server.change(func() { g.locale = locale }) }

// Channel finds or makes a text channel.
func (g *Guild) Channel(name string) *Channel { return g.add(name, textChannel, nil) }

// Forum finds or makes a forum, whose threads are its posts.
func (g *Guild) Forum(name string) *Channel { return g.add(name, forumChannel, nil) }

// Voice finds or makes a voice channel, whose chat needs ConnectToVoice.
func (g *Guild) Voice(name string) *Channel { return g.add(name, voiceChannel, nil) }

func (g *Guild) add(name string, kind int, parent *Channel) *Channel {
	owner := g.ID
	if parent != nil {
		owner = parent.ID
	}
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return g.server.channel(&Channel{ID: stableID(owner + " " + name), Name: name, Guild: g, Parent: parent, kind: kind})
}

// directory answers what the bot looks up about a guild.
type directory struct{ *Server }

// guildOf is the guild that the path names, if the bot is in it.
func (s directory) guildOf(c *call) (*Guild, *apiError) {
	for _, g := range s.guilds {
		if g.ID == c.http.PathValue("guild") && g.install == WithBot {
			return g, nil
		}
	}
	return nil, refuse(http.StatusNotFound, 10004, "Unknown Guild")
}

func (s directory) getGuild(c *call) (any, *apiError) {
	g, refused := s.guildOf(c)
	if refused != nil {
		return nil, refused
	}
	return object{"id": g.ID, "name": g.Name}, nil
}
