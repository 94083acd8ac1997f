package journal

import (
	"time"

	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// Say is a post of the story. One with no Name is the GM's narration.
type Say struct {
	Head
	Name string `json:"name,omitempty" players:"read"`
	// Character is 0 for a speaker who has no sheet.
	Character sheet.ID `json:"character,omitempty" players:"read"`
	Narration string   `json:"narration" players:"read"`
	// Round is that of the reveal which it describes afterwards, if any.
	Round int `json:"round,omitempty" players:"read"`
	// Written is set for someone else's message that was added to the story. It
	// is when they sent it, and Jehu doesn't post it again.
	Written time.Time `json:"written,omitzero" players:"read"`
	Edited  bool      `json:"edited,omitempty" players:"read"`
	// Retracted marks all that is left of a post that was taken back. The entry
	// stays, because a log with a gap would not verify.
	Retracted bool `json:"retracted,omitempty" players:"read"`
}

// Retract leaves nothing of the post but its place in the log.
func (e *Say) Retract() { *e = Say{Head: e.Head, Retracted: true} }
