//go:build linux

package main

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"

	_ "github.com/mattn/go-sqlite3"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// rewrite changes a stopped bot's file directly, since playing so many games
// would take hours.
func rewrite(path string, change func(*sql.Tx) error) (err error) {
	db, err := sql.Open("sqlite3", path+"?_journal_mode=DELETE&_cache_size=-200000")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

// storeTables copies one table in mid-race, with its people, dice, cards and
// latest log entry, under channel ids that lie all among those of the live
// tables. Each copy also gets a deadline next week.
func storeTables(tx *sql.Tx, total int) error {
	_, err := tx.Exec(`
		CREATE TEMP TABLE model AS SELECT min(key) AS key FROM documents WHERE key LIKE 'table:%';
		CREATE TEMP TABLE copies AS WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < ?1)
			SELECT n, 'table:' || (100000000000000000 + n * (800000000000000000 / ?1)) AS copy FROM count;
		INSERT INTO documents SELECT copy, version, body, slack FROM copies CROSS JOIN model CROSS JOIN documents USING (key);
		INSERT INTO secrets SELECT copy, body FROM copies CROSS JOIN model CROSS JOIN secrets USING (key);
		INSERT INTO seats SELECT copy, user - n FROM copies CROSS JOIN model CROSS JOIN seats USING (key);
		INSERT INTO notes SELECT copy, name, body FROM copies CROSS JOIN model CROSS JOIN notes USING (key);
		INSERT INTO journal (key, seq, undone, body) SELECT copy, seq, undone, body FROM copies CROSS JOIN
			(SELECT * FROM model JOIN journal USING (key) ORDER BY seq DESC LIMIT 1);
		INSERT INTO timers SELECT copy, (unixepoch('now', '+7 days') + n) * 1000000000 FROM copies`, total-liveTables)
	return err
}

// importLog gives a person a table whose log has so many entries.
func (s *subject) importLog(gm standin.Client, entries int) error {
	log := make([]string, entries)
	for i := range log {
		log[i] = fmt.Sprintf(`{"seq":%d,"at":"2026-01-01T00:00:00Z","type":"gm","text":"%s"}`, i+1, strings.Repeat("Rain falls. ", 8))
	}
	gm.User.Upload("log.json", fmt.Appendf(nil, `{"format":1,"characters":[],"log":[%s]}`, strings.Join(log, ",")))
	if err := s.ask(gm, "/table import file:log.json"); err != nil {
		return err
	}
	reply, err := program.Do(s.ctx, gm, "/table log")
	if err == nil && !strings.Contains(program.Text(reply), "Rain falls") {
		err = fmt.Errorf("the log was not imported: %s", program.Text(reply))
	}
	return err
}

// addBallast adds about 500 MB of log that belongs to no table.
func addBallast(tx *sql.Tx) error {
	_, err := tx.Exec(`WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < 500000)
		INSERT INTO journal (key, seq, undone, body) SELECT 'ballast', n, 0, zeroblob(900) FROM count`)
	return err
}
