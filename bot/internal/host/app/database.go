package app

import (
	"context"
	"os"
	"path/filepath"

	"github.com/jehu/jehu/store"
)

// openDatabase logs which file it opens, since a mistyped path would otherwise
// start the bot on an empty database without a sign.
func openDatabase(ctx context.Context, cfg Config) (*store.Store, error) {
	path, err := filepath.Abs(cfg.Database)
	if err != nil {
		return nil, err
	}
	file, err := os.Stat(path)
	isNew := err != nil || file.Size() == 0
	s, err := store.Open(ctx, cfg.Database)
	if err == nil {
		cfg.Log.Info("the database is open", "path", path, "new", isNew)
	}
	return s, err
}
