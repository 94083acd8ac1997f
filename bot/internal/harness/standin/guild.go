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

// SetInstall changes how much of the app the guild has.
func (g *Guild) SetInstall(install Install) { g.server.change(func() { g.install = install }) }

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
