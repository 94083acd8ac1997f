package command

import (
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// One user may make mostActions in any actionWindow.
const (
	mostActions  = 60
	actionWindow = 10 * time.Second
)

// usersCounted is how many of the latest users the limiter remembers. Someone
// who keeps acting is always among them.
const usersCounted = 4096

// limiter refuses a user who acts too often.
type limiter struct {
	mu     sync.Mutex
	recent *lru.Cache[chat.UserID, []time.Time]
}

func newLimiter() *limiter {
	recent, _ := lru.New[chat.UserID, []time.Time](usersCounted) // It fails only for a size below 1.
	return &limiter{recent: recent}
}

// allow counts one action of a user's, or refuses it.
func (l *limiter) allow(user chat.UserID, now time.Time) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	times, _ := l.recent.Get(user)
	times = slices.DeleteFunc(times, func(at time.Time) bool { return now.Sub(at).Abs() >= actionWindow })
	if len(times) >= mostActions {
		return refusal.Limit.Say("limit.actions", mostActions, actionWindow)
	}
	l.recent.Add(user, append(times, now))
	return nil
}
