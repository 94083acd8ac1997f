package command

import (
	"slices"
	"sync"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// One user may make mostActions in any actionWindow.
const (
	mostActions  = 60
	actionWindow = 10 * time.Second
)

// limiter counts each user's recent actions. It keeps two generations of
// users, so that those who have gone quiet cost nothing.
type limiter struct {
	mu           sync.Mutex
	young, old   map[chat.UserID][]int64 // Unix nanoseconds, which take a third of the room
	youngerSince time.Time
}

func (l *limiter) admit(user chat.UserID, now time.Time) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.young == nil || now.Sub(l.youngerSince).Abs() >= actionWindow {
		l.young, l.old, l.youngerSince = map[chat.UserID][]int64{}, l.young, now
	}
	recent, found := l.young[user]
	if !found {
		recent = l.old[user]
	}
	recent = slices.DeleteFunc(recent, func(at int64) bool { return now.Sub(time.Unix(0, at)).Abs() >= actionWindow })
	if l.young[user] = recent; len(recent) >= mostActions {
		return refusal.Limit.Say("limit.actions", mostActions, actionWindow)
	}
	l.young[user] = append(recent, now.UnixNano())
	return nil
}
