package store

import "context"

// WithoutSecret lists the keys that have a document and no secret, as every
// key of a restored backup does.
func (s *Store) WithoutSecret(ctx context.Context) ([]string, error) {
	return list(ctx, s.readers, column[string], `SELECT key FROM documents EXCEPT SELECT key FROM secrets`)
}
