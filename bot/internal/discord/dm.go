package discord

import (
	"fmt"
	"hash/crc32"
	"hash/maphash"
	"strconv"
	"sync"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

var wordingSeed = maphash.MakeSeed()

// newText reports false for anything but words that have not been heard before.
// A DM is also updated when it is pinned, or when a link in it gets its preview.
func (d *dispatcher) newText(m incomingMessage, updated bool) (chat.Request, bool) {
	r, ok := m.request()
	if !ok || updated && (m.Edited.IsZero() || m.Content == "") {
		return r, false
	}
	if updated {
		r.ID, r.Shown, r.Edited = m.editID(), m.ID, true
	}
	repeated, _ := d.seen.ContainsOrAdd(r.ID, struct{}{})
	if repeated {
		return r, false
	}
	wording := maphash.String(wordingSeed, m.Content)
	before, known := d.wordings.Get(m.ID)
	d.wordings.Add(m.ID, wording)
	return r, !known || before != wording
}

// editID stands in for the id that Discord doesn't give an edit. It has the edit's
// time, and is the same for a replay, even after a restart.
func (m *incomingMessage) editID() chat.Snowflake {
	const belowTime = 1<<22 - 1
	sum := crc32.ChecksumIEEE(fmt.Appendf(nil, "%d %d", m.ID, m.Edited.UnixMicro()))
	return chat.SnowflakeAt(m.Edited) | chat.Snowflake(sum)&belowTime
}

// turns keeps each user's texts in order, so that the last order typed is
// the one that stands.
type turns struct {
	mu     sync.Mutex
	latest map[chat.UserID]*turn
}

// turn is one text's place in line. Handling and answering queue apart, so
// that a slow answer never holds up the next order.
type turn struct {
	mayHandle, mayAnswer <-chan struct{} // nil for the first in line
	handled, answered    chan struct{}
}

func (ts *turns) take(user chat.UserID) *turn {
	t := &turn{handled: make(chan struct{}), answered: make(chan struct{})}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if before := ts.latest[user]; before != nil {
		t.mayHandle, t.mayAnswer = before.handled, before.answered
	}
	if ts.latest == nil {
		ts.latest = map[chat.UserID]*turn{}
	}
	ts.latest[user] = t
	return t
}

func (ts *turns) end(user chat.UserID, t *turn) {
	close(t.answered)
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.latest[user] == t {
		delete(ts.latest, user)
	}
}

func waitFor(before <-chan struct{}) {
	if before != nil {
		<-before
	}
}

// converse handles plain DM text, and answers by DM.
func (d *dispatcher) converse(r chat.Request, t *turn) {
	defer d.turns.end(r.User.ID, t)
	waitFor(t.mayHandle)
	reply := d.handle(r)
	close(t.handled)
	waitFor(t.mayAnswer)

	sent := 0
	send := func(m chat.Message) *failure {
		sent++
		var posted sentMessage
		q := post(r.Place.Channel, d.clickable(m, r.Place), r.ID.String()+"-"+strconv.Itoa(sent))
		q.into, q.optional = &posted, true
		f := d.retry(d.working, q)
		d.showed(d.working, panel{id: posted.ID, claims: m.Claims, dm: r.Place.Channel})
		return f
	}
	silent := reply.Message.Content == "" && len(reply.Message.Files) == 0
	posted := !silent && d.sendOrSimplify(reply.Message, r.Locale, send)
	// A DM is not the channel, which still needs its copy of a public reply.
	d.reportSent(reply, posted && reply.Kind != chat.Public)
	for _, aside := range reply.Asides {
		d.sendOrSimplify(aside, r.Locale, send)
	}
}
