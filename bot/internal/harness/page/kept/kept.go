package kept

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// Scrollback is how many of a channel's newest messages outlast a run. The bot
// posts an older card again when it next changes.
const Scrollback = 300

const schema = `
CREATE TABLE IF NOT EXISTS try_threads (id TEXT NOT NULL UNIQUE, body BLOB NOT NULL) STRICT;
CREATE TABLE IF NOT EXISTS try_messages (id INTEGER PRIMARY KEY, channel TEXT NOT NULL, body BLOB NOT NULL) STRICT;
DELETE FROM try_messages WHERE id IN (
	SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY channel ORDER BY id DESC) AS age FROM try_messages) WHERE age > ?)`

// File is an open database. It is safe for concurrent use.
type File struct{ db *sql.DB }

// Thread is what it takes to make a thread again, under the same id.
type Thread struct {
	ID     string `json:"id"`
	Parent string `json:"parent"`
	Name   string `json:"name"`
	// Members are the ids of those in a private thread. A public one has none.
	Members []string `json:"members,omitempty"`
}

// message adds the files' bytes, which a Message's JSON leaves out.
type message struct {
	standin.Message
	Data [][]byte
}

// Open opens a file that Claim has accepted. The bot must have opened it first,
// which keeps a second run out.
func Open(ctx context.Context, path string) (*File, error) {
	db, err := connect(path)
	if err != nil {
		return nil, err
	}
	if _, err := db.ExecContext(ctx, schema, Scrollback); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &File{db}, nil
}

// Close releases the file.
func (f *File) Close() error { return f.db.Close() }

// Threads lists the threads, oldest first.
func (f *File) Threads(ctx context.Context) ([]Thread, error) {
	return read[Thread](ctx, f.db, `SELECT body FROM try_threads ORDER BY rowid`)
}

// Tables lists the ids of the channels in which the bot has a table.
func (f *File) Tables(ctx context.Context) ([]string, error) {
	return read[string](ctx, f.db, `SELECT json_quote(substr(key, length('table:') + 1)) FROM documents WHERE key GLOB 'table:*'`)
}

// SaveThread adds a thread, or changes one.
func (f *File) SaveThread(ctx context.Context, t Thread) error {
	body, err := json.Marshal(t)
	if err == nil {
		_, err = f.db.ExecContext(ctx, `INSERT INTO try_threads VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body`, t.ID, body)
	}
	return err
}

// Restore puts the messages back in their channels, which must exist.
func (f *File) Restore(ctx context.Context, discord *standin.Server) error {
	messages, err := read[message](ctx, f.db, `SELECT body FROM try_messages ORDER BY id`)
	if err != nil {
		return err
	}
	for _, m := range messages {
		channel := discord.ChannelByID(m.ChannelID)
		if channel == nil { // the DMs of someone who was named in a command, and can't be played
			continue
		}
		for i := range min(len(m.Files), len(m.Data)) {
			m.Files[i].Data = m.Data[i]
		}
		channel.Restore(m.Message)
	}
	return nil
}

// Follow saves each message as it is posted, edited or deleted, until ctx ends
// and all are saved. As on Discord, an ephemeral one is not kept.
func (f *File) Follow(ctx context.Context, discord *standin.Server) error {
	for version, saved := uint64(0), 0; ; version = discord.Changed(ctx, version) {
		last := ctx.Err() != nil
		for _, entry := range discord.Record()[saved:] {
			if err := f.save(context.WithoutCancel(ctx), entry.Message); err != nil {
				return fmt.Errorf("keeping a message: %w", err)
			}
			saved++
		}
		if last {
			return nil
		}
	}
}

func (f *File) save(ctx context.Context, m standin.Message) error {
	if m.ID == "" || m.Ephemeral {
		return nil
	}
	if m.Deleted {
		_, err := f.db.ExecContext(ctx, `DELETE FROM try_messages WHERE id = ?`, m.ID)
		return err
	}
	whole := message{Message: m}
	for _, file := range m.Files {
		whole.Data = append(whole.Data, file.Data)
	}
	body, err := json.Marshal(whole)
	if err == nil {
		_, err = f.db.ExecContext(ctx, `REPLACE INTO try_messages VALUES (?, ?, ?)`, m.ID, m.ChannelID, body)
	}
	return err
}

func read[T any](ctx context.Context, db *sql.DB, query string) (all []T, _ error) {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var body []byte
		var row T
		if err := rows.Scan(&body); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(body, &row); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
