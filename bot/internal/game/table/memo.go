package table

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/jehu/jehu/bot/internal/cache"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// memoBytes is how much JSON a Memo stands for: about 200 five-racer tables.
const memoBytes = 1 << 20

// Memo spares a busy table being decoded for every action, which is most of a
// seal's cost after its sync. It decodes only the very bytes that it has seen.
// Its zero value is ready, and safe for concurrent use.
type Memo struct {
	kept cache.Map[chat.ChannelID, memo]
}

// memo is never changed.
type memo struct {
	doc, cast []byte // cast is a part of doc
	table     *Table
}

// Encode is t.Encode, remembered. It keeps t, which nobody may change again.
func (m *Memo) Encode(t *Table) (doc []byte, err error) {
	stored := *t
	stored.Cast, stored.campaign = t.Cast.Onstage(), nil
	// The sheets are most of a table, and most actions change none.
	last, found := m.kept.Get(t.Channel)
	cast := last.cast
	if !found || !sameCast(stored.Cast, last.table.Cast) {
		if cast, err = json.Marshal(stored.Cast); err != nil {
			return nil, err
		}
	}
	if doc, err = stored.encodeAround(cast); err != nil {
		return nil, err
	}
	m.kept.Put(t.Channel, memo{doc, doc[len(castKey):][:len(cast)], &stored}, len(doc), memoBytes)
	return doc, nil
}

// sameCast takes one sheet at a time, which reflect can do with no allocation.
func sameCast(a, b sheet.Cast) bool {
	return (a == nil) == (b == nil) && slices.EqualFunc(a, b, func(a, b *sheet.Character) bool { return reflect.DeepEqual(a, b) })
}

// Decode is the function Decode. Its table is the caller's to change.
func (m *Memo) Decode(channel chat.ChannelID, doc []byte) (*Table, error) {
	if kept, found := m.kept.Get(channel); found && bytes.Equal(kept.doc, doc) {
		return kept.table.Clone(), nil
	}
	return Decode(doc)
}

// Last is the document that Encode last gave for a channel, or nil. It may never have been stored.
func (m *Memo) Last(channel chat.ChannelID) []byte {
	kept, _ := m.kept.Get(channel)
	return kept.doc
}
