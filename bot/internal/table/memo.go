package table

import (
	"bytes"
	"encoding/json"
	"reflect"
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
	doc, cast []byte // cast is a part of doc
	table     *Table
}

func (m *Memo) recall(channel chat.ChannelID) (kept memo, found bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if kept, found = m.young[channel]; !found {
		kept, found = m.old[channel]
	}
	return kept, found
}

// Encode is t.Encode, remembered. It keeps t, which nobody may change again.
func (m *Memo) Encode(t *Table) (doc []byte, err error) {
	stored := *t
	stored.Cast, stored.campaign = t.Cast.Onstage(), nil
	// The sheets are most of a table, and most actions change none.
	last, found := m.recall(t.Channel)
	cast := last.cast
	if !found || !reflect.DeepEqual(stored.Cast, last.table.Cast) {
		if cast, err = json.Marshal(stored.Cast); err != nil {
			return nil, err
		}
	}
	if doc, err = stored.encodeAround(cast); err != nil {
		return nil, err
	}
	kept := memo{doc, doc[len(castKey):][:len(cast)], &stored}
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
	if kept, found := m.recall(channel); found && bytes.Equal(kept.doc, doc) {
		return kept.table.Clone(), nil
	}
	return Decode(doc)
}
