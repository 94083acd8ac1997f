package discord

import (
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

const (
	// panelLife is a little less than an interaction's token lasts.
	panelLife  = 14 * time.Minute
	panelsKept = 4096
)

// panel is a private message that can still be edited.
type panel struct {
	message    chat.Snowflake
	app, token string
	at         time.Time
}

// panels holds the latest panel on each topic.
type panels struct {
	mu     sync.Mutex
	latest *lru.Cache[string, panel]
}

// swap returns the panel on a topic, and keeps another in its place unless that has no message.
func (p *panels) swap(topic string, next panel) panel {
	p.mu.Lock()
	defer p.mu.Unlock()
	last, _ := p.latest.Get(topic)
	if next.message == 0 {
		p.latest.Remove(topic)
	} else {
		p.latest.Add(topic, next)
	}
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
	last := x.panels.swap(reply.Topic, this)
	if last.message != 0 && last.message != this.message && this.at.Sub(last.at) < panelLife {
		// The panel may have been dismissed, which is as good.
		_ = x.briefly(x.working, call{route: editOriginal, limits: &limits{}, args: []string{last.app, last.token}, body: newMessage(reply.Outdated(), 0)})
	}
}
