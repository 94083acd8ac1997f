package table

import (
	"bytes"
	"maps"
	"slices"
	"sync"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table/sheet"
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

// Encode is t.Encode, remembered.
func (m *Memo) Encode(t *Table) ([]byte, error) {
	doc, err := t.Encode()
	if err != nil {
		return nil, err
	}
	kept := memo{doc, t.clone()}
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
		return kept.table.clone(), nil
	}
	return Decode(doc)
}

// clone gives what encoding and decoding would.
func (t *Table) clone() *Table {
	c := *t
	c.Cast, c.Scene = cloneEach(t.Cast, (*sheet.Character).Clone), t.Scene.Clone()
	c.Tags, c.GMs, c.Sealed, c.Quiet.Days = slices.Clone(t.Tags), slices.Clone(t.GMs), slices.Clone(t.Sealed), slices.Clone(t.Quiet.Days)
	c.Acted = slices.Clone(t.Acted)
	c.Trackers = cloneEach(t.Trackers, clonePointer)
	c.Asks = cloneEach(t.Asks, func(ask *Ask) *Ask {
		ask = new(*ask)
		ask.Players = slices.Clone(ask.Players)
		return ask
	})
	if c.Initiative = clonePointer(t.Initiative); c.Initiative != nil {
		c.Initiative.Declared = slices.Clone(t.Initiative.Declared)
	}
	c.secrets = secrets{Orders: maps.Clone(t.secrets.Orders), Builders: maps.Clone(t.secrets.Builders)}
	for id, e := range t.secrets.Orders {
		e = new(*e)
		e.Order, e.Standing = clonePointer(e.Order), clonePointer(e.Standing)
		c.secrets.Orders[id] = e
	}
	for user, b := range t.secrets.Builders {
		b = new(*b)
		for _, list := range []*[]string{&b.Locked.Action, &b.Locked.Danger, &b.Trademarks, &b.Edges, &b.Helps, &b.Hinders, &b.Burdens, &b.Advantages, &b.Dangers} {
			*list = slices.Clone(*list)
		}
		b.Dropped, b.Locked.Moxie = nil, false
		c.secrets.Builders[user] = b
	}
	return &c
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

func cloneEach[S ~[]E, E any](list S, clone func(E) E) S {
	list = slices.Clone(list)
	for i := range list {
		list[i] = clone(list[i])
	}
	return list
}
