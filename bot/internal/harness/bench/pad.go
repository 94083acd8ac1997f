//go:build linux

package main

import (
	"database/sql"
	"encoding/json"
	"errors"

	_ "github.com/mattn/go-sqlite3"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/table"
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
		INSERT INTO journal SELECT copy, seq, undone, body FROM copies CROSS JOIN
			(SELECT * FROM model JOIN journal USING (key) ORDER BY seq DESC LIMIT 1);
		INSERT INTO timers SELECT copy, (unixepoch('now', '+7 days') + n) * 1000000000 FROM copies`, total-scaleTables)
	return err
}

// lengthenLogs lengthens the log of each live table.
func lengthenLogs(tx *sql.Tx, length int) error {
	for i := range scaleTables {
		var key string
		if err := tx.QueryRow(`SELECT key FROM documents WHERE key LIKE 'table:%' ORDER BY key LIMIT 1 OFFSET ?`, i).Scan(&key); err != nil {
			return err
		}
		if err := lengthenLog(tx, key, length); err != nil {
			return err
		}
	}
	return nil
}

// lengthenLog repeats a table's latest entry, which is a reveal.
func lengthenLog(tx *sql.Tx, key string, length int) error {
	var body []byte
	if err := tx.QueryRow(`SELECT body FROM documents WHERE key = ?`, key).Scan(&body); err != nil {
		return err
	}
	t, err := table.Decode(body)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(`WITH RECURSIVE count (n) AS (SELECT ?2 + 1 UNION ALL SELECT n + 1 FROM count WHERE n < ?3)
			INSERT INTO journal SELECT key, n, undone, body FROM count CROSS JOIN journal WHERE key = ?1 AND seq = ?2`, key, t.Seq, length); err != nil {
		return err
	}
	t.Seq = int64(length)
	body, err = t.Encode()
	if err != nil {
		return err
	}
	_, err = tx.Exec(`UPDATE documents SET body = ? WHERE key = ?`, body, key)
	return err
}

// addBallast adds about 500 MB of log that belongs to no table.
func addBallast(tx *sql.Tx) error {
	_, err := tx.Exec(`WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < 500000)
		INSERT INTO journal SELECT 'ballast', n, 0, zeroblob(900) FROM count`)
	return err
}

// addRaces counts so many more five-racer races in the one campaign.
func addRaces(tx *sql.Tx, races int) error {
	var body []byte
	if err := tx.QueryRow(`SELECT body FROM documents WHERE key LIKE 'campaign:%'`).Scan(&body); err != nil {
		return err
	}
	var c campaign.Campaign
	if err := json.Unmarshal(body, &c); err != nil {
		return err
	}
	for n := range races {
		var score campaign.Score
		for place := range racers {
			member := c.Cast[(n+place)%len(c.Cast)]
			score.Finishes = append(score.Finishes, campaign.Finish{Racer: campaign.Racer{Character: member.ID, Name: member.Name}, Place: place + 1})
		}
		c.Count(score, 1)
		c.Mark(campaign.Mark{Name: "Race", Table: c.Home, End: int64(n + 1)})
	}
	body, err := json.Marshal(&c)
	if err == nil {
		_, err = tx.Exec(`UPDATE documents SET body = ? WHERE key LIKE 'campaign:%'`, body)
	}
	return err
}
