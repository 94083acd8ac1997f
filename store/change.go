package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

const (
	undoDepth = 20
	// mostSlack is the most padding that a document's row gets when it outgrows
	// its size. SQLite overwrites a row in place only if its size stays the same.
	mostSlack = 1024

	// actionMemory is a day, as a difference between two requests' ids. An id
	// counts milliseconds above its low 22 bits.
	actionMemory = int64(24*time.Hour/time.Millisecond) << 22
	pruneEvery   = 256
)

// Change is all that one action does to one key. Its fields are applied in
// the order in which they stand.
type Change struct {
	// Action is the snowflake of the request, or 0 for a timer. It is
	// remembered until the actions that arrive are a day younger than it.
	Action uint64
	Key    string
	// Purge deletes everything under Key.
	Purge bool

	// Body, unless nil, replaces the document, together with its Version and
	// its one timer. A zero Wake means no timer.
	Body    []byte
	Version int
	Wake    time.Time
	// Secret, unless nil, replaces the key's secret. No backup holds it.
	Secret []byte

	// Uses go with Body: they are the ids of all the files that it refers to.
	// Files are those of them that may be new. A file lasts for as long as some
	// document or undo step uses it.
	Uses  []string
	Files map[string][]byte

	// Users are added to those who sit at Key.
	Users []string

	// Entries join the journal, and each needs a Seq that is new to it.
	Entries []Entry
	// Rewritten replace the Body and the Credits of entries that are there.
	Rewritten []Entry
	// Undone are the Seqs of entries to flag.
	Undone []int64

	// ClearUndo empties the undo stack.
	ClearUndo bool
	PopUndo   bool
	// PushUndo, unless nil, goes on the undo stack, which keeps the last 20.
	PushUndo []byte
	// UndoUses are the ids of the files that PushUndo would bring back.
	UndoUses []string

	// Notes are set under Key. A nil note is removed.
	Notes    map[string][]byte
	Messages []Message

	// Erase is a user to forget. They lose their seat, the undo stack is
	// cleared, notes with their id in the name are removed, and every pending
	// message goes through Scrub. Keeping them out of the document and the
	// journal is up to the caller.
	Erase string
	// Scrub returns a message's body without the user, or nil to drop the
	// message. Erase needs it. It must not call the Store.
	Scrub func(body []byte, user string) []byte

	// Wipe says when what Purge, Rewritten and Erase remove is overwritten.
	Wipe WipeTime
}

// WipeTime is when removed bytes are overwritten in the database and its log.
type WipeTime int

const (
	// WipeNow has Commit wait for the wipe.
	WipeNow WipeTime = iota
	// WipeSoon leaves it to the background, where changes that come close
	// together share one. [Store.AwaitWipe] waits for it.
	WipeSoon
	// WipeNever is for a change that removes nothing worth hiding.
	WipeNever
)

// Commit saves all of c durably, or none of it. It returns [ErrRepeat] if
// c.Action was committed before. Commits that are waiting share one sync.
//
// Unless c.Wipe says otherwise, Commit then waits, as [Store.AwaitWipe] does, until
// what Purge, Rewritten and Erase remove is overwritten.
func (s *Store) Commit(ctx context.Context, c Change) error { return s.CommitAll(ctx, c) }

// CommitAll is Commit for changes to several keys: it saves all of them, or none.
// At most one of them carries the Action.
func (s *Store) CommitAll(ctx context.Context, changes ...Change) error {
	var wipes, waits bool
	for _, c := range changes {
		if c.Key == "" {
			return errors.New("a change needs a Key")
		}
		if c.Erase != "" && c.Scrub == nil {
			return errors.New("a change with Erase needs Scrub")
		}
		if (c.Purge || c.Erase != "" || len(c.Rewritten) > 0) && c.Wipe != WipeNever {
			wipes, waits = true, waits || c.Wipe != WipeSoon
		}
	}
	s.writer.markActive()
	err := s.writer.write(ctx, &job{wipes: wipes, apply: func(t *tx) {
		for i := range changes {
			s.apply(t, &changes[i])
		}
		t.dropLooseFiles()
	}})
	if err == nil && waits {
		s.AwaitWipe(ctx)
	}
	return err
}

func (s *Store) apply(t *tx, c *Change) {
	if c.Action != 0 {
		s.remember(t, int64(c.Action))
	}
	if c.Purge {
		t.purge(c.Key)
	}
	t.saveDocument(c)
	t.saveFiles(c)
	t.saveSeats(c)
	t.saveHistory(c)
	t.saveNotes(c.Key, c.Notes)
	t.enqueue(c.Messages)
	if c.Erase != "" {
		t.erase(c)
	}
}

func (s *Store) remember(t *tx, action int64) {
	t.need(ErrRepeat, `INSERT OR IGNORE INTO actions (id) VALUES (?)`, action)
	if t.err != nil {
		return
	}
	// Pruning in batches keeps most commits off the table's oldest page.
	if s.actions%pruneEvery == 0 {
		t.exec(`DELETE FROM actions WHERE id IN (SELECT id FROM actions WHERE id < ? ORDER BY id LIMIT ?)`,
			action-actionMemory, 4*pruneEvery)
	}
	s.actions++
}

func (t *tx) purge(key string) {
	for _, table := range []string{"documents", "secrets", "timers", "seats", "journal", "undo", "outbox", "notes", "file_uses"} {
		t.exec(`DELETE FROM `+table+` WHERE key = ?`, key)
	}
}

func (t *tx) saveDocument(c *Change) {
	if c.Secret != nil {
		t.exec(`INSERT OR REPLACE INTO secrets (key, body) VALUES (?, ?)`, c.Key, c.Secret)
	}
	if c.Body == nil {
		return
	}
	// A row keeps its size for as long as the body fits, with not too much to spare.
	const (
		spare   = `length(body) + length(slack) - length(?3)`
		replace = `SET body = ?3, slack = zeroblob(iif(` + spare + ` BETWEEN 0 AND 2 * ?4, ` + spare + `, ?4))`
	)
	slack := min(len(c.Body)/4, mostSlack)
	t.exec(`INSERT INTO documents (key, version, body) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE `+replace, c.Key, c.Version, c.Body, slack)
	// Setting the version writes a page of its index, so that is done only if it changes.
	t.exec(`UPDATE documents SET version = ?2 WHERE key = ?1 AND version != ?2`, c.Key, c.Version)
	if c.Wake.IsZero() {
		t.exec(`DELETE FROM timers WHERE key = ?`, c.Key)
		return
	}
	t.exec(`INSERT INTO timers (key, at) VALUES (?, ?)
		ON CONFLICT DO UPDATE SET at = excluded.at WHERE at != excluded.at`, c.Key, c.Wake.UnixNano())
}

func (t *tx) saveSeats(c *Change) {
	if len(c.Users) > 0 {
		users, _ := json.Marshal(c.Users) // Strings always encode.
		t.exec(`INSERT OR IGNORE INTO seats (key, user) SELECT ?, value FROM json_each(?)`, c.Key, string(users))
	}
}

func (t *tx) saveHistory(c *Change) {
	for _, e := range c.Entries {
		t.exec(`INSERT INTO journal (key, seq, undone, body, credits) VALUES (?, ?, ?, ?, ?)`, c.Key, e.Seq, e.Undone, e.Body, e.Credits)
	}
	for _, e := range c.Rewritten {
		t.exec(`UPDATE journal SET body = ?, credits = ? WHERE key = ? AND seq = ?`, e.Body, e.Credits, c.Key, e.Seq)
	}
	for _, seq := range c.Undone {
		t.exec(`UPDATE journal SET undone = 1 WHERE key = ? AND seq = ?`, c.Key, seq)
	}
	const top = `(SELECT ifnull(max(height), 0) FROM undo WHERE key = +?1)`
	if c.ClearUndo {
		t.exec(`DELETE FROM undo WHERE key = ?`, c.Key)
	}
	if c.PopUndo {
		t.exec(`DELETE FROM undo WHERE key = +?1 AND height = `+top, c.Key)
	}
	if c.PushUndo != nil {
		t.exec(`INSERT INTO undo (key, height, body) VALUES (?1, `+top+` + 1, ?2)`, c.Key, c.PushUndo)
		for _, id := range c.UndoUses {
			t.exec(`INSERT INTO file_uses (key, height, id) VALUES (?1, `+top+`, ?2)`, c.Key, id)
		}
		t.exec(`DELETE FROM undo WHERE key = +?1 AND height <= `+top+` - ?2`, c.Key, undoDepth)
	}
}

func (t *tx) erase(c *Change) {
	t.exec(`DELETE FROM seats WHERE key = ? AND user = ?`, c.Key, c.Erase)
	t.exec(`DELETE FROM undo WHERE key = ?`, c.Key)
	t.exec(`DELETE FROM notes WHERE key = ? AND instr(name, ?)`, c.Key, c.Erase)
	if t.err != nil {
		return
	}
	var pending []Pending
	pending, t.err = list(context.Background(), t.conn, pendingFields, selectPending+`WHERE key = ?`, c.Key)
	for _, p := range pending {
		if body := c.Scrub(p.Body, c.Erase); body == nil {
			t.exec(`DELETE FROM outbox WHERE id = ?`, p.ID)
		} else {
			t.exec(`UPDATE outbox SET body = ? WHERE id = ?`, body, p.ID)
		}
	}
}
