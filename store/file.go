package store

import (
	"context"
	"slices"
)

// File reads a file that some document or undo step uses. It is nil if none does.
func (s *Store) File(ctx context.Context, id string) ([]byte, error) {
	return first(list(ctx, s.readers, column[[]byte], `SELECT body FROM files WHERE id = ?`, id))
}

// saveFiles adds a change's files, and brings its document's uses up to date.
func (t *tx) saveFiles(c *Change) {
	for id, body := range c.Files {
		t.exec(`INSERT OR IGNORE INTO files (id, body) VALUES (?, ?)`, id, body)
		t.exec(`INSERT INTO loose_files (id) VALUES (?)`, id)
	}
	if c.Body == nil || t.err != nil {
		return
	}
	var had []string
	had, t.err = list(context.Background(), t.conn, column[string], `SELECT id FROM file_uses WHERE key = +? AND height IS NULL`, c.Key)
	for _, id := range had {
		if !slices.Contains(c.Uses, id) {
			t.exec(`DELETE FROM file_uses WHERE key = ? AND height IS NULL AND id = ?`, c.Key, id)
		}
	}
	for _, id := range c.Uses {
		if !slices.Contains(had, id) {
			t.exec(`INSERT INTO file_uses (key, id) VALUES (?, ?)`, c.Key, id)
			had = append(had, id)
		}
	}
}

// dropLooseFiles ends a commit by removing the files that nothing uses any more.
func (t *tx) dropLooseFiles() {
	if t.err != nil {
		return
	}
	var loose []string
	loose, t.err = list(context.Background(), t.conn, column[string], `SELECT id FROM loose_files`)
	for _, id := range loose {
		t.exec(`DELETE FROM files WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM file_uses WHERE id = ?1)`, id)
	}
	if len(loose) > 0 {
		t.exec(`DELETE FROM loose_files`)
	}
}
