package table

import (
	"bytes"
	"sync"

	"github.com/jehu/jehu/bot/internal/chat"
)

// memoBytes is how much JSON each of a Memo's two generations stands for: about
// 200 five-racer tables.
const memoBytes = 512 << 10

// Memo spares a busy table being decoded for every action, which is most of a
// seal's cost after its sync. It answers only for the very bytes that it has
// seen, so it is never stale. Its zero value is ready, and safe for concurrent use.
type Memo struct {
	mu         sync.Mutex
	young, old map[chat.ChannelID]memo
	youngBytes int
}

// memo is never changed.
type memo struct {
	doc   []byte
	table *Table
}

// Encode is t.Encode, remembered. It keeps t, which nobody may change again.
func (m *Memo) Encode(t *Table) ([]byte, error) {
	doc, err := t.Encode()
	if err != nil {
		return nil, err
	}
	stored := *t
	stored.Cast, stored.campaign = t.Cast.Onstage(), nil
	kept := memo{doc, &stored}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.youngBytes += len(doc) - len(m.young[t.Channel].doc)
	if m.young == nil || m.youngBytes > memoBytes {
		m.young, m.old, m.youngBytes = map[chat.ChannelID]memo{}, m.young, len(doc)
	}
	m.young[t.Channel] = kept
	return doc, nil
}

// Decode is the function Decode. Its table shares nothing with any other.
func (m *Memo) Decode(channel chat.ChannelID, doc []byte) (*Table, error) {
	m.mu.Lock()
	kept, found := m.young[channel]
	if !found {
		kept, found = m.old[channel]
	}
	m.mu.Unlock()
	if found && bytes.Equal(kept.doc, doc) {
		return kept.table.Clone(), nil
	}
	return Decode(doc)
}
