package discord

import (
	"cmp"
	"sync"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

const (
	// panelLife is a little less than an interaction's token lasts.
	panelLife  = 14 * time.Minute
	panelsKept = 2048
)

// panel is a private message that can still be edited.
type panel struct {
	message    chat.Snowflake
	app, token string
	at         time.Time
}

// panels holds the latest panel on each topic, in two generations.
type panels struct {
	mu           sync.Mutex
	newer, older map[string]panel
}

// swap returns the panel on a topic, and keeps another in its place unless that has no message.
func (p *panels) swap(topic string, next panel) panel {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := cmp.Or(p.newer[topic], p.older[topic])
	delete(p.newer, topic)
	delete(p.older, topic)
	if next.message == 0 {
		return last
	}
	if p.newer == nil || len(p.newer) == panelsKept {
		p.newer, p.older = map[string]panel{}, p.newer
	}
	p.newer[topic] = next
	return last
}

// outdate replaces the last panel on a reply's topic, unless the reply went into that very one.
func (x *exchange) outdate(r chat.Request, reply chat.Reply) {
	if reply.Topic == "" {
		return
	}
	this := panel{app: x.in.App, token: x.in.Token, at: x.Now()}
	if reply.Kind == chat.Update && r.OnPanel {
		this.message = r.Shown
	}
	if last := x.panels.swap(reply.Topic, this); last.message != 0 && last.message != this.message && this.at.Sub(last.at) < panelLife {
		// The panel may have been dismissed, which is as good.
		_ = x.briefly(x.working, call{route: editOriginal, limits: &limits{}, args: []string{last.app, last.token}, body: newMessage(reply.Outdated(), 0)})
	}
}
