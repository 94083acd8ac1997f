package discord

import (
	"sync"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// recentEvents is the least number of ids that are remembered.
const recentEvents = 8192

// recent holds something about each of the latest ids.
type recent[V comparable] struct {
	mu           sync.Mutex
	newer, older map[chat.Snowflake]V
}

// changes notes a value for an id, and reports whether it had none or another.
func (r *recent[V]) changes(id chat.Snowflake, value V) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	had, known := r.newer[id]
	if !known {
		had, known = r.older[id]
	}
	if known && had == value {
		return false
	}
	if r.newer == nil || len(r.newer) == recentEvents {
		r.newer, r.older = map[chat.Snowflake]V{}, r.newer
	}
	r.newer[id] = value
	return true
}
