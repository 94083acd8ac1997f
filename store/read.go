package store

import (
	"context"
	"time"
)

// Document is what a key holds. Its Body is nil if the key holds none.
type Document struct {
	Version int
	Body    []byte
}

// Entry is one entry of a key's journal.
type Entry struct {
	Seq    int64
	Body   []byte
	Undone bool
	// Credits, which may be nil, are stored beside the Body and are as opaque.
	Credits []byte
}

// Load reads a key's document.
func (s *Store) Load(ctx context.Context, key string) (Document, error) {
	fields := func(d *Document) []any { return []any{&d.Version, &d.Body} }
	return first(list(ctx, s.readers, fields, `SELECT version, body FROM documents WHERE key = ?`, key))
}

// Secret reads a key's secret. It is nil if there is none, as after a restore.
func (s *Store) Secret(ctx context.Context, key string) ([]byte, error) {
	return first(list(ctx, s.readers, column[[]byte], `SELECT body FROM secrets WHERE key = ?`, key))
}

// EntriesAfter reads up to limit journal entries after seq, oldest first.
func (s *Store) EntriesAfter(ctx context.Context, key string, seq int64, limit int) ([]Entry, error) {
	return list(ctx, s.readers, entryFields,
		`SELECT seq, body, undone, credits FROM journal WHERE key = ? AND seq > ? ORDER BY seq LIMIT ?`, key, seq, limit)
}

// EntriesBefore reads up to limit journal entries before seq, newest first.
func (s *Store) EntriesBefore(ctx context.Context, key string, seq int64, limit int) ([]Entry, error) {
	return list(ctx, s.readers, entryFields,
		`SELECT seq, body, undone, credits FROM journal WHERE key = ? AND seq < ? ORDER BY seq DESC LIMIT ?`, key, seq, limit)
}

func entryFields(e *Entry) []any { return []any{&e.Seq, &e.Body, &e.Undone, &e.Credits} }

// TopUndo reads the top of a key's undo stack, or nil if the stack is empty.
func (s *Store) TopUndo(ctx context.Context, key string) ([]byte, error) {
	return first(list(ctx, s.readers, column[[]byte], `SELECT body FROM undo WHERE key = ? ORDER BY height DESC LIMIT 1`, key))
}

// UndoStack reads a key's whole undo stack, from the bottom up.
func (s *Store) UndoStack(ctx context.Context, key string) ([][]byte, error) {
	return list(ctx, s.readers, column[[]byte], `SELECT body FROM undo WHERE key = ? ORDER BY height`, key)
}

// KeysAfter lists up to limit keys that hold a document and sort after the given one, in order.
func (s *Store) KeysAfter(ctx context.Context, after string, limit int) ([]string, error) {
	return list(ctx, s.readers, column[string], `SELECT key FROM documents WHERE key > ? ORDER BY key LIMIT ?`, after, limit)
}

// OlderThan lists the keys whose documents have an earlier version, in order.
func (s *Store) OlderThan(ctx context.Context, version int) ([]string, error) {
	return list(ctx, s.readers, column[string], `SELECT key FROM documents INDEXED BY documents_by_version WHERE version < ? ORDER BY key`, version)
}

// KeysOf lists the keys where a user sits, in order.
func (s *Store) KeysOf(ctx context.Context, user string) ([]string, error) {
	return list(ctx, s.readers, column[string], `SELECT key FROM seats WHERE user = ? ORDER BY key`, user)
}

// Due lists up to limit keys whose timers are at or before now, earliest
// first. A timer stays due until a commit moves or removes it.
// It gives only the keys that begin with the prefix.
func (s *Store) Due(ctx context.Context, prefix string, now time.Time, limit int) ([]string, error) {
	return list(ctx, s.readers, column[string], `SELECT key FROM timers WHERE at <= ? AND instr(key, ?) = 1 ORDER BY at LIMIT ?`, now.UnixNano(), prefix, limit)
}

// Beat durably records a heartbeat, which also shows that writing works.
func (s *Store) Beat(ctx context.Context, now time.Time) error {
	return s.writer.write(ctx, &job{apply: func(t *tx) {
		t.exec(`INSERT INTO heartbeat (id, at, beats) VALUES (1, ?, 1)
			ON CONFLICT DO UPDATE SET at = excluded.at, beats = beats + 1`, now.UnixNano())
	}})
}

// LastBeat is the time last given to Beat, or the zero time.
func (s *Store) LastBeat(ctx context.Context) (time.Time, error) {
	nanos, err := list(ctx, s.readers, column[int64], `SELECT at FROM heartbeat WHERE id = 1`)
	if len(nanos) == 0 {
		return time.Time{}, err
	}
	return time.Unix(0, nanos[0]).UTC(), err
}
