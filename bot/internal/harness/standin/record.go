package standin

import (
	"regexp"
	"slices"
)

// EntryKind is what happened.
type EntryKind int

// The kinds of Entry.
const (
	Posted EntryKind = iota
	Edited
	Deleted
	FormShown
	Suggested
)

// Entry is one thing that was shown. For a form or suggestions, Message holds
// only ChannelID and OnlyFor.
type Entry struct {
	Kind        EntryKind
	Message     Message
	Form        Form
	Suggestions []Choice
}

// Record lists everything that was ever shown to anyone, oldest first.
func (s *Server) Record() []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clip(s.record)
}

// Shown lists everything that the user could ever have seen, oldest first. Of a private
// thread that is nothing, unless they are in it.
func (u *User) Shown() []Entry {
	s := u.server
	s.mu.Lock()
	defer s.mu.Unlock()
	var shown []Entry
	for _, entry := range s.record {
		c := s.channels[entry.Message.ChannelID]
		outside := c != nil && c.kind == privateThread && !c.members[u.ID]
		if entry.Message.VisibleTo(u) && !outside {
			shown = append(shown, entry)
		}
	}
	return shown
}

var userMention = regexp.MustCompile(`<@!?(\d+)>`)

func (s *Server) note(entry Entry) {
	// Discord may add someone to a private thread even for a mention that notifies nobody.
	if c := s.channels[entry.Message.ChannelID]; c != nil && c.kind == privateThread && entry.Message.VisibleTo(nil) {
		for _, mention := range userMention.FindAllStringSubmatch(entry.Message.Content, -1) {
			c.addMember(mention[1])
		}
	}
	if !s.config.Forget {
		s.record = append(s.record, entry)
	}
}
