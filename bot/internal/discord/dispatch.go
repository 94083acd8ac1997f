package discord

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/host/fault"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// The lines that the connector says by itself.
const (
	apology      words.Key = "delivery.apology"
	onItsWay     words.Key = "delivery.on_its_way"
	formLate     words.Key = "delivery.form_late"
	uploadFailed words.Key = "delivery.upload_failed"
)

func (c *Client) line(locale string, key words.Key) chat.Message {
	return chat.Message{Content: c.say(locale, key)}
}

// dispatcher turns the events of every shard into requests, and answers them.
type dispatcher struct {
	*Client
	handler chat.Handler
	// taking ends when no more events are wanted. Requests run under
	// working, which outlives it.
	taking, working context.Context
	seen            *lru.Cache[chat.Snowflake, struct{}] // events, which Discord may send again
	wordings        *lru.Cache[chat.Snowflake, uint64]   // a hash of each DM's text
	turns           turns
	askingDate      sync.Mutex // so that a replay of many events asks once
}

// recentEvents is how many events' ids are remembered.
const recentEvents = 8192

func (c *Client) newDispatcher(taking, working context.Context, h chat.Handler) *dispatcher {
	return &dispatcher{
		Client: c, handler: h, taking: taking, working: working,
		seen: newCache[chat.Snowflake, struct{}](recentEvents), wordings: newCache[chat.Snowflake, uint64](recentEvents),
	}
}

// dispatch is called in the order of a shard's events, and must not block.
func (d *dispatcher) dispatch(e *discordgo.Event) {
	switch e.Type {
	case "INTERACTION_CREATE":
		d.takeInteraction(e.RawData)
	case "MESSAGE_CREATE", "MESSAGE_UPDATE":
		d.takeMessage(e.RawData, e.Type == "MESSAGE_UPDATE")
	case "CHANNEL_DELETE", "THREAD_DELETE", "GUILD_DELETE":
		d.takeDeletion(e.RawData)
	}
}

func (d *dispatcher) takeInteraction(event []byte) {
	arrived := time.Now()
	taken := d.inFlight.enter(d.taking)
	if !taken {
		return
	}
	go func() {
		defer d.inFlight.leave()
		d.interact(event, arrived)
	}()
}

func (d *dispatcher) takeMessage(event []byte, updated bool) {
	var m incomingMessage
	if err := json.Unmarshal(event, &m); err != nil {
		return
	}
	r, isNew := d.newText(m, updated)
	if !isNew {
		return
	}
	taken := d.inFlight.enter(d.taking)
	if !taken {
		return
	}
	d.clock.noteEvent(r.ID.Time())
	t := d.turns.take(r.User.ID)
	go func() {
		defer d.inFlight.leave()
		d.converse(r, t)
	}()
}

func (d *dispatcher) handle(r chat.Request) (reply chat.Reply) {
	handled := false
	d.guard(func() { reply, handled = d.handler.Handle(d.working, r), true })
	if !handled {
		reply.Message = d.line(r.Locale, apology)
	}
	return reply
}

func (d *dispatcher) reportSent(reply chat.Reply, posted bool) {
	if reply.OnSent != nil {
		d.guard(func() { reply.OnSent(posted) })
	}
}

// guard survives a panic in f.
func (d *dispatcher) guard(f func()) {
	defer func() {
		if value := recover(); value != nil {
			d.log.Error("a handler panicked", "error", fault.FromPanic(value))
		}
	}()
	f()
}

// sendOrSimplify sends m. If Discord refuses it, it tries without files, then
// without users' words, and at last an apology. It reports whether m itself went.
func (d *dispatcher) sendOrSimplify(m chat.Message, locale string, send func(chat.Message) *failure) bool {
	f := send(m)
	if f == nil {
		return true
	}
	d.undelivered(f)
	if f.passes() && size(m.Files) > slowUpload {
		// Without this line, the asker would be left at "thinking…".
		if f := send(d.line(locale, uploadFailed)); f != nil {
			d.undelivered(f)
		}
		return false
	}
	fallbacks := []chat.Message{d.line(locale, apology)}
	if m.Plain != "" {
		fallbacks = []chat.Message{{Content: m.Plain, Rows: m.Rows}, {Content: m.Plain}, d.line(locale, apology)}
		if len(m.Files) > 0 {
			m.Files = nil
			fallbacks = append([]chat.Message{m}, fallbacks...)
		}
	}
	for _, fallback := range fallbacks {
		if f == nil || (f.Cause != chat.Rejected && f.Cause != chat.Unexplained) || f.spent() {
			break
		}
		f = send(fallback)
	}
	return false
}

func (d *dispatcher) undelivered(f *failure) {
	if f.code == codeAcknowledged {
		d.log.Warn("an interaction was already answered: is a second bot running with this token?")
		return
	}
	d.log.Warn("a reply was not delivered", "error", f.Detail)
}
