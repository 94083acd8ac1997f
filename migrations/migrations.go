// Package migrations holds the database's schema as goose migrations, named
// NNNNN_name.sql. They go forward only, and a released one is never edited.
package migrations

import (
	"embed"
	"io/fs"
)

//go:embed *.sql
var files embed.FS

// FS has every migration at its root.
func FS() fs.FS { return files }
