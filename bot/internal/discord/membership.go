package discord

import (
	"net/http"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

var getChannel = route{method: http.MethodGet, template: "/channels/{channel}"}

const (
	membershipsKept = 1 << 14
	// outsideFor is how long a refusal is believed: less than it takes to add
	// the bot and try again, and enough that nobody can make it collect refusals.
	outsideFor = 3 * time.Second
)

// outside reports whether a request came from a private thread that the bot is
// not in. The event doesn't say, and shows the permissions of the thread's parent.
func (x *exchange) outside(p chat.Place) bool {
	if !p.Private || p.Foreign || p.CommandsOnly || len(p.Missing) > 0 {
		return false
	}
	now := x.Now()
	if known, ok := x.threads.Get(p.Channel); ok && known.holds(now) {
		return !known.member
	}
	f := x.briefly(x.working, call{route: getChannel, args: []string{string(p.Channel)}})
	if f != nil && f.Cause != chat.NoAccess {
		return false
	}
	x.threads.Add(p.Channel, membership{member: f == nil, at: now})
	return f != nil
}

// commandsOnly reports whether a request came from a server that the bot is not
// in. The event doesn't say, so a server that was not listed at login is looked
// up. That is rationed, and until its turn comes the last finding stands.
func (x *exchange) commandsOnly(p chat.Place) bool {
	if p.Guild == "" || p.Foreign {
		return false
	}
	now := x.Now()
	known, ok := x.joined.Get(p.Guild)
	if ok && known.holds(now) {
		return !known.member
	}
	mayLookUp := x.lookups.Allow()
	if !mayLookUp {
		return ok && !known.member
	}
	f := x.lookUpServer(x.working, p.Guild)
	if f != nil && f.Cause != chat.ChannelGone && f.Cause != chat.NoAccess {
		return ok && !known.member
	}
	x.joined.Add(p.Guild, membership{member: f == nil, at: now})
	return f != nil
}

type membership struct {
	member bool
	at     time.Time // by Discord's clock
}

// holds reports whether the finding can still be believed.
func (m membership) holds(now time.Time) bool { return m.member || now.Sub(m.at) < outsideFor }

// memberships remembers which threads, or which servers, the bot is in.
type memberships[ID comparable] struct {
	*lru.Cache[ID, membership]
}

func newMemberships[ID comparable]() memberships[ID] {
	return memberships[ID]{newCache[ID, membership](membershipsKept)}
}

// forgetMember has the next request ask again, once a call has been refused.
func (m memberships[ID]) forgetMember(id ID) {
	if known, _ := m.Get(id); known.member {
		m.Remove(id)
	}
}
