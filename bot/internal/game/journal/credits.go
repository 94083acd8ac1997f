package journal

import (
	"bytes"
	"encoding/json"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// Credits say whose words an entry holds. They are stored beside it and never
// exported, since an entry itself holds no user's id. An entry that was imported,
// or stored by an earlier release, has none.
type Credits struct {
	// By is the author of a post, or else whoever acted. Name is what they were called then.
	By   chat.UserID `json:"by,omitempty"`
	Name string      `json:"name,omitempty"`
	// Narrators has who wrote each narration of a reveal, by its place among the Racers.
	Narrators map[int]chat.UserID `json:"narrators,omitempty"`
}

// CreditsOf returns the credits of one of the action's events.
func (l *Log) CreditsOf(e Event, actor chat.User) Credits {
	credits := Credits{By: actor.ID, Name: actor.Name, Narrators: map[int]chat.UserID{}}
	if reveal, ok := e.(*Reveal); ok {
		for i, racer := range reveal.Racers {
			if by := l.narrators[racer.Name]; by != "" && racer.Narration != "" {
				credits.Narrators[i] = by
			}
		}
	}
	return credits
}

// NoteNarrator records who wrote the narration that a racer's order brings to a reveal.
func (l *Log) NoteNarrator(racer string, by chat.UserID) {
	if l.narrators == nil {
		l.narrators = map[string]chat.UserID{}
	}
	l.narrators[racer] = by
}

// Encode writes JSON as the log stores and exports it. Unlike json.Marshal it leaves
// <, > and & as they are, which would each take six bytes.
func Encode(v any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSuffix(b.Bytes(), []byte("\n")), err
}
