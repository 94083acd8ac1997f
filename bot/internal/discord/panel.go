package discord

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

const (
	// tokenLife is a little less than an interaction's token lasts.
	tokenLife = 15*time.Minute - 10*time.Second
	// panelsKept bounds the messages that are remembered, and so the topics too.
	panelsKept = 4096
	// panelsPerTopic bounds the edits that one change can cause.
	panelsPerTopic = 20
)

var editByToken = route{method: http.MethodPatch, template: "/webhooks/{app}/{token}/messages/{message}", byInteraction: true}

// panel is a private message that makes claims, and the way to edit it.
type panel struct {
	// id is 0 if the message was not delivered, or Discord did not say.
	id     chat.Snowflake
	claims []chat.Claim
	// dm is the channel of a lasting DM, which the bot can edit at any time.
	dm chat.ChannelID
	// Any other message is edited with an interaction's token, until that expires.
	// name is what the token calls the message.
	app, token, name string
	expires          time.Time
}

// topic is the latest state that was claimed of something, and the messages that show it.
type topic struct {
	state  string
	since  chat.Snowflake
	panels []chat.Snowflake
}

// outdatedPanel is a panel, with what must take its place.
type outdatedPanel struct {
	panel
	instead chat.Message
}

// panels remembers which private messages claim what. It is in memory only,
// which is one reason why such a message also says when it was true.
type panels struct {
	mu     sync.Mutex
	byID   *simplelru.LRU[chat.Snowflake, panel]
	topics *simplelru.LRU[string, topic]
}

func newPanels() *panels {
	// These fail only for a size below 1.
	byID, _ := simplelru.NewLRU[chat.Snowflake, panel](panelsKept, nil)
	topics, _ := simplelru.NewLRU[string, topic](panelsKept, nil)
	return &panels{byID: byID, topics: topics}
}

// note records what a message now shows, and returns the panels that are no
// longer true. The message is one of them if a later state has overtaken it.
func (ps *panels) note(shown panel) (outdated []outdatedPanel) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.byID.Remove(shown.id)
	if shown.id != 0 && len(shown.claims) > 0 {
		ps.byID.Add(shown.id, shown)
	}
	for _, claim := range shown.claims {
		t, _ := ps.topics.Get(claim.Topic)
		if claim.Since == 0 || claim.Since >= t.since {
			t.state, t.since = claim.State, claim.Since
		}
		if !slices.Contains(t.panels, shown.id) {
			t.panels = append(t.panels, shown.id)
		}
		var stillTrue []chat.Snowflake
		for _, id := range t.panels {
			p, _ := ps.byID.Peek(id)
			at := slices.IndexFunc(p.claims, func(c chat.Claim) bool { return c.Topic == claim.Topic })
			switch {
			case at < 0: // The message has since become something else.
			case p.claims[at].State == t.state:
				stillTrue = append(stillTrue, id)
			default:
				ps.byID.Remove(id)
				outdated = append(outdated, outdatedPanel{panel: p, instead: p.claims[at].Outdated})
			}
		}
		t.panels = stillTrue[max(0, len(stillTrue)-panelsPerTopic):]
		ps.topics.Add(claim.Topic, t)
	}
	return outdated
}

// showed is told of every private message that is sent or rewritten, and edits
// those that it makes untrue. An edit may fail, as it does for a panel that was dismissed.
func (c *Client) showed(ctx context.Context, shown panel) {
	for _, p := range c.panels.note(shown) {
		body := newMessage(p.instead, 0)
		if p.dm != "" {
			_ = c.retry(ctx, call{route: editMessage, args: []string{string(p.dm), p.id.String()}, body: body})
		} else if c.Now().Before(p.expires) {
			_ = c.retry(ctx, call{route: editByToken, limits: &limits{}, args: []string{p.app, p.token, p.name}, body: body})
		}
	}
}

// original is the panel that this interaction's first response made or rewrote.
func (x *exchange) original(id chat.Snowflake, m chat.Message) panel {
	return panel{id: id, claims: m.Claims, app: x.in.App, token: x.in.Token, name: "@original", expires: x.in.ID.Time().Add(tokenLife)}
}

// followedUp is the panel that a follow-up to this interaction made.
func (x *exchange) followedUp(id chat.Snowflake, m chat.Message) panel {
	p := x.original(id, m)
	p.name = id.String()
	return p
}

// updated is the panel whose button was pressed, once m has replaced it.
func (x *exchange) updated(m chat.Message) panel {
	p := x.original(x.in.Message.ID, m)
	if x.in.Message.Flags&ephemeral == 0 {
		p.dm = cmp.Or(x.in.Channel.ID, x.in.ChannelID)
	}
	return p
}
