package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/pressly/goose/v3"
)

func migrate(ctx context.Context, db *sql.DB, path string, schema fs.FS) error {
	tables, err := list(ctx, db, column[string], `SELECT name FROM sqlite_schema`)
	if err != nil {
		return err
	}
	if len(tables) > 0 && !slices.Contains(tables, goose.DefaultTablename) {
		return fmt.Errorf("%w (it holds another program's tables)", ErrDamaged)
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, schema, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, target, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current == target:
		return nil
	case current > target:
		return fmt.Errorf("%w (it has version %d, and this program knows %d)", ErrNewer, current, target)
	case current > 0:
		if err := backup(ctx, path, upgradeCopy(path, int(current))); err != nil {
			return fmt.Errorf("copying it before the upgrade: %w", err)
		}
	}
	_, err = provider.Up(ctx)
	return err
}

// upgradeCopy names the backup that is made before a database leaves a version.
func upgradeCopy(path string, version int) string { return fmt.Sprintf("%s.v%d.bak", path, version) }

// RemoveUpgradeCopies deletes the backups that upgrades made before a time, and
// returns their paths. It spares any other file that has such a name.
func (s *Store) RemoveUpgradeCopies(ctx context.Context, before time.Time) (removed []string, err error) {
	for version := 1; version < latestVersion(); version++ {
		path := upgradeCopy(s.path, version)
		info, statErr := os.Lstat(path)
		if statErr != nil || !info.Mode().IsRegular() || !info.ModTime().Before(before) || !isBackup(ctx, path) {
			continue
		}
		if removeErr := os.Remove(path); removeErr != nil {
			err = errors.Join(err, removeErr)
			continue
		}
		removed = append(removed, path)
	}
	return removed, err
}
