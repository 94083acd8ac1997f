package app

import (
	"context"
	"os"
	"path/filepath"
	"time"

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

// upgradeCopyLife is how long the copy that an upgrade makes is kept. It can't
// stay for ever, since /me forget doesn't reach it.
const upgradeCopyLife = 14 * 24 * time.Hour

// removeUpgradeCopies looks for old ones now, and every hour until ctx ends.
func (a *App) removeUpgradeCopies(ctx context.Context) {
	for {
		removed, err := a.store.RemoveUpgradeCopies(ctx, time.Now().Add(-upgradeCopyLife))
		for _, path := range removed {
			a.cfg.Log.Info("removed the copy that an upgrade made, which is over 14 days old", "path", path)
		}
		if err != nil {
			a.cfg.Log.Warn("can't remove the copy that an upgrade made: delete it yourself", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Hour):
		}
	}
}
