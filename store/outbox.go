package store

import "context"

// Message is something to deliver after a commit.
type Message struct {
	// Key owns the message, and Lane is the queue that it joins there.
	Key  string
	Lane string
	// Merge marks a message that a waiting one can stand in for, such as "edit the
	// card". It is dropped if its lane ends in another Merge that has no State yet.
	Merge bool
	Body  []byte
}

// Pending is a message that is not yet delivered.
type Pending struct {
	Message
	// ID orders a lane, and is never reused.
	ID int64
	// State is what was last recorded about it, at first nil.
	State []byte
}

// Progress is a step in the delivery of one pending message.
type Progress struct {
	Key string
	ID  int64
	// Done removes the message. Otherwise it takes State, and moves to Lane
	// unless that is empty.
	Done  bool
	State []byte
	Lane  string
	// Notes are set under Key. A nil note is removed.
	Notes map[string][]byte
	// Then are further messages.
	Then []Message
}

const selectPending = `SELECT id, key, lane, merges, state, body FROM outbox `

func pendingFields(p *Pending) []any {
	return []any{&p.ID, &p.Key, &p.Lane, &p.Merge, &p.State, &p.Body}
}

// Record saves p durably. If the message is no longer pending, as after a
// purge, it saves nothing and reports false.
func (s *Store) Record(ctx context.Context, p Progress) (bool, error) {
	var found bool
	err := s.writer.write(ctx, &job{apply: func(t *tx) {
		if p.Done {
			found = t.exec(`DELETE FROM outbox WHERE id = ? AND key = +?`, p.ID, p.Key) > 0
		} else {
			found = t.exec(`UPDATE outbox SET state = ? WHERE id = ? AND key = +?`, p.State, p.ID, p.Key) > 0
		}
		if !found {
			return
		}
		if p.Lane != "" {
			t.exec(`UPDATE outbox SET lane = ? WHERE id = ?`, p.Lane, p.ID)
		}
		t.saveNotes(p.Key, p.Notes)
		t.enqueue(p.Then)
	}})
	return found && err == nil, err
}

func (t *tx) saveNotes(key string, notes map[string][]byte) {
	for name, body := range notes {
		if body == nil {
			t.exec(`DELETE FROM notes WHERE key = ? AND name = ?`, key, name)
		} else {
			t.exec(`INSERT OR REPLACE INTO notes (key, name, body) VALUES (?, ?, ?)`, key, name, body)
		}
	}
}

func (t *tx) enqueue(messages []Message) {
	for _, m := range messages {
		// One statement that both read and wrote the table would need a temporary one.
		var merged bool
		if m.Merge && t.err == nil {
			merged, t.err = first(list(context.Background(), t.conn, column[bool],
				`SELECT merges AND state IS NULL FROM outbox WHERE key = +? AND lane = +? ORDER BY id DESC LIMIT 1`, m.Key, m.Lane))
		}
		if !merged {
			t.exec(`INSERT INTO outbox (key, lane, merges, body) VALUES (?, ?, ?, ?)`, m.Key, m.Lane, m.Merge, m.Body)
		}
	}
}

// Heads reads the oldest pending message in each of a key's lanes, leaving out
// the lanes whose names sort before the given one.
func (s *Store) Heads(ctx context.Context, key, lane string) ([]Pending, error) {
	// Hopping from lane to lane costs the same however long the lanes are.
	return list(ctx, s.readers, pendingFields, `WITH RECURSIVE heads (head) AS (
			SELECT (SELECT id FROM outbox WHERE key = +?1 AND lane >= +?2 ORDER BY lane, id LIMIT 1)
			UNION ALL
			SELECT (SELECT id FROM outbox WHERE key = +?1 AND lane > previous.lane ORDER BY lane, id LIMIT 1)
			FROM heads CROSS JOIN outbox AS previous ON previous.id = head
		) SELECT id, key, lane, merges, state, body FROM heads CROSS JOIN outbox ON id = head`, key, lane)
}

// Lane reads the pending messages of one lane, oldest first.
func (s *Store) Lane(ctx context.Context, key, lane string) ([]Pending, error) {
	return list(ctx, s.readers, pendingFields, selectPending+`WHERE key = +? AND lane = +? ORDER BY id`, key, lane)
}

// NextPending is the first key after the given one that has pending messages,
// or "" if there is none.
func (s *Store) NextPending(ctx context.Context, after string) (string, error) {
	return first(list(ctx, s.readers, column[string], `SELECT key FROM outbox WHERE key > ? ORDER BY key LIMIT 1`, after))
}

// Backlog counts the pending messages of all keys.
func (s *Store) Backlog(ctx context.Context) (int, error) {
	return first(list(ctx, s.readers, column[int], `SELECT count(*) FROM outbox`))
}

// Note reads what was noted under a key, or nil.
func (s *Store) Note(ctx context.Context, key, name string) ([]byte, error) {
	return first(list(ctx, s.readers, column[[]byte], `SELECT body FROM notes WHERE key = ? AND name = ?`, key, name))
}
