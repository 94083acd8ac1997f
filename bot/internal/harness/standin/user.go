package standin

import (
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// User is a person, who is a member of every guild.
type User struct {
	ID   string
	Name string // as shown

	server   *Server
	nick     string
	locale   string
	manager  bool
	noDMs    bool
	uploads  map[string]File // by name
	uploaded []File          // oldest first, with those that a later one of the same name replaced
	form     *Action         // the action whose form is open
	said     *Action         // their last action, if it was DM text
}

// User finds or makes a person: "dom" is shown as Dom, and has the same id on
// every Server. "jehu" is the bot.
func (s *Server) User(name string) *User {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.user(name)
}

// UserByID is nil for an id that nobody has.
func (s *Server) UserByID(id string) *User {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.users[id]
}

func (s *Server) user(name string) *User {
	if bot := s.users[BotID]; strings.EqualFold(name, bot.Name) {
		return bot
	}
	id := stableID("user " + strings.ToLower(name))
	if s.users[id] == nil {
		first, size := utf8.DecodeRuneInString(name)
		s.users[id] = &User{server: s, ID: id, Name: string(unicode.ToUpper(first)) + name[size:]}
	}
	return s.users[id]
}

// SetManager gives or takes Manage Server, in every guild.
func (u *User) SetManager(manager bool) { u.server.change(func() { u.manager = manager }) }

// SetNick sets the user's nickname in every guild.
func (u *User) SetNick(nick string) { u.server.change(func() { u.nick = nick }) }

// SetLocale sets the language of the user's app.
func (u *User) SetLocale(locale string) { u.server.change(func() { u.locale = locale }) }

// CloseDMs makes the bot's DMs to the user fail with 50007.
func (u *User) CloseDMs() { u.server.change(func() { u.noDMs = true }) }

// OpenDMs undoes CloseDMs.
func (u *User) OpenDMs() { u.server.change(func() { u.noDMs = false }) }

// Upload lets the user give a file's name as the value of a file option.
func (u *User) Upload(name string, data []byte) {
	u.server.change(func() {
		if u.uploads == nil {
			u.uploads = map[string]File{}
		}
		u.uploads[name] = u.server.hostFile(File{Name: name, Data: data})
		u.uploaded = append(u.uploaded, u.uploads[name])
	})
}

// KeepUploads forgets all but the user's latest n files.
func (u *User) KeepUploads(n int) {
	u.server.change(func() {
		old := max(0, len(u.uploaded)-n)
		for _, f := range u.uploaded[:old] {
			delete(u.server.hosted, f.ID)
			if u.uploads[f.Name].ID == f.ID {
				delete(u.uploads, f.Name)
			}
		}
		u.uploaded = slices.Delete(u.uploaded, 0, old)
	})
}

// DM is the user's channel with the bot.
func (u *User) DM() *Channel {
	u.server.mu.Lock()
	defer u.server.mu.Unlock()
	return u.dm()
}

func (u *User) dm() *Channel {
	return u.server.channel(&Channel{ID: stableID("dm " + u.ID), Name: u.Name, kind: dmChannel, recipient: u})
}

func (s *Server) openDM(c *call) (any, *apiError) {
	var body struct {
		Recipient string `json:"recipient_id"`
	}
	if refused := c.decode(&body); refused != nil {
		return nil, refused
	}
	switch user := s.users[body.Recipient]; {
	case user == nil:
		return nil, refuse(http.StatusBadRequest, 50033, "Invalid Recipient(s)")
	case user.ID == BotID:
		return nil, refuse(http.StatusBadRequest, 50007, "Cannot send messages to this user")
	default:
		return user.dm().json(), nil
	}
}
