package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"slices"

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
		if err := Backup(ctx, path, fmt.Sprintf("%s.v%d.bak", path, current)); err != nil {
			return err
		}
	}
	_, err = provider.Up(ctx)
	return err
}
