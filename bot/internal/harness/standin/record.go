package standin

import "slices"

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

// Shown lists everything that the user could ever have seen, oldest first.
func (u *User) Shown() []Entry {
	var shown []Entry
	for _, entry := range u.server.Record() {
		if entry.Message.VisibleTo(u) {
			shown = append(shown, entry)
		}
	}
	return shown
}

func (s *Server) note(entry Entry) {
	if !s.config.Forget {
		s.record = append(s.record, entry)
	}
}
