package discord

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/host/fault"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// The lines that the connector says by itself.
const (
	apology  words.Key = "delivery.apology"
	onItsWay words.Key = "delivery.on_its_way"
	formLate words.Key = "delivery.form_late"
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
	seen            recent[struct{}] // events, which Discord may send again
	wordings        recent[uint64]   // a hash of each DM's text
	turns           turns
	askingDate      sync.Mutex // so that a replay of many events asks once
}

// dispatch is called in the order of a shard's events, and must not block.
func (d *dispatcher) dispatch(e *discordgo.Event) {
	switch name := strings.ToUpper(e.Type); name { // as it was before passOver
	case "INTERACTION_CREATE":
		arrived := time.Now()
		if d.inFlight.enter(d.taking) {
			go func() {
				defer d.inFlight.leave()
				growStack(0)
				d.interact(e.RawData, arrived)
			}()
		}
	case "MESSAGE_CREATE", "MESSAGE_UPDATE":
		var m incomingMessage
		if decodeEvent(e.RawData, &m) != nil {
			return
		}
		if r, ok := d.newText(m, name == "MESSAGE_UPDATE"); ok && d.inFlight.enter(d.taking) {
			d.clock.noteEvent(r.ID.Time())
			t := d.turns.take(r.User.ID)
			go func() {
				defer d.inFlight.leave()
				d.converse(r, t)
			}()
		}
	}
}

// first reports whether an event has not come before.
func (d *dispatcher) first(id chat.Snowflake) bool { return d.seen.changes(id, struct{}{}) }

// growStack gives a new goroutine the stack that a request needs, while there
// is nothing on it to copy. Growing it on the way costs a twentieth of a seal.
//
//go:noinline
func growStack(at int) byte {
	var room [20 << 10]byte
	return room[at]
}

func (d *dispatcher) handle(r chat.Request) (reply chat.Reply) {
	handled := false
	d.guard(func() { reply, handled = d.handler.Handle(d.working, r), true })
	if !handled {
		reply.Message = d.line(r.Locale, apology)
	}
	return reply
}

func (d *dispatcher) settle(reply chat.Reply, posted bool) {
	if reply.Settle != nil {
		d.guard(func() { reply.Settle(posted) })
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

// plainly sends m, and if Discord refuses it, what is left without files, then
// without users' words, or else an apology. It reports whether m itself went.
func (d *dispatcher) plainly(m chat.Message, locale string, send func(chat.Message) *failure) bool {
	f := send(m)
	if f == nil {
		return true
	}
	d.undelivered(f)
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
