package discord

import (
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/chat"
)

var getChannel = route{method: http.MethodGet, template: "/channels/{channel}"}

const (
	threadsKept = 4096
	// outsideFor is how long a refusal is believed: less than it takes to add
	// the bot and try again, and enough that nobody can make it collect refusals.
	outsideFor = 3 * time.Second
)

// outside reports whether a request came from a private thread that the bot is
// not in. The event doesn't say, and shows the permissions of the thread's parent.
func (x *exchange) outside(p chat.Place) bool {
	if x.in.Channel.Type != discordgo.ChannelTypeGuildPrivateThread || len(p.Missing) > 0 {
		return false
	}
	now := x.Now()
	if known, ok := x.threads.get(p.Channel); ok && (known.member || now.Sub(known.at) < outsideFor) {
		return !known.member
	}
	f := x.briefly(x.working, call{route: getChannel, args: []string{string(p.Channel)}})
	if f != nil && f.Cause != chat.NoAccess {
		return false
	}
	x.threads.set(p.Channel, membership{member: f == nil, at: now})
	return f != nil
}

type membership struct {
	member bool
	at     time.Time // by Discord's clock
}

// threads remembers which private threads the bot is in, until a post is refused.
type threads struct {
	mu    sync.Mutex
	known map[chat.ChannelID]membership
}

func (t *threads) get(id chat.ChannelID) (membership, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	m, ok := t.known[id]
	return m, ok
}

func (t *threads) set(id chat.ChannelID, m membership) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.known == nil || len(t.known) >= threadsKept {
		t.known = map[chat.ChannelID]membership{}
	}
	t.known[id] = m
}

func (t *threads) doubt(id chat.ChannelID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.known[id].member {
		delete(t.known, id)
	}
}
