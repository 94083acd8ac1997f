//go:build linux

package main

import (
	"database/sql"
	"errors"
	"fmt"
	"syscall"
	"time"

	_ "github.com/mattn/go-sqlite3"

	"github.com/jehu/jehu/bot/internal/standin"
	"github.com/jehu/jehu/bot/internal/table"
)

const (
	scaleTables = 20
	scaleTurns  = 15
)

// scale shows that costs grow with neither the number of tables nor their history.
func (b *bench) scale() error {
	heading("Growth", "Figure", "Small", "Large", "Ratio", "Bound")
	if err := b.compare("10,000 to 100,000 stored tables", storeTables, 10_000, 100_000); err != nil {
		return err
	}
	return b.compare("1,000 to 10,000 log entries a table", lengthenLogs, 1_000, 10_000)
}

// compare plays the same load on two databases, padded to two sizes.
func (b *bench) compare(name string, pad func(*sql.Tx, int) error, sizes ...int) error {
	var bots [2]*subject
	for i, size := range sizes {
		bot, err := b.jehu(fmt.Sprint("scale", size), scaleTables, standin.Config{Forget: true})
		if err != nil {
			return err
		}
		defer bot.close()
		if err := bot.play(wholeRound(), 1, new(tally)); err != nil {
			return err
		}
		if code := bot.Stop(); code != 0 {
			return errors.New(bot.Output())
		}
		if err := rewrite(bot.Database(), func(tx *sql.Tx) error { return pad(tx, size) }); err != nil {
			return err
		}
		bots[i] = bot
	}

	var starts [2][]time.Duration
	var orders [2]tally
	var peaks [2]float64
	for range scaleTurns {
		for i, bot := range bots {
			bot.Kill()
			began := time.Now()
			process, err := bot.Start(b.ctx)
			if err != nil {
				return err
			}
			bot.Process, starts[i] = process, append(starts[i], time.Since(began))
			bot.Signal(syscall.SIGSTOP)
		}
	}
	for range scaleTurns {
		for i, bot := range bots {
			err := bot.turn(wholeRound(), 1, &orders[i])
			if err == nil {
				peaks[i], err = bot.memory("VmHWM")
			}
			if err != nil {
				return err
			}
		}
	}

	report := func(figure, small, large string, growth float64) {
		row(name, figure, small, large, times(growth), b.bound(growth <= 1.5, "1.5 ×"))
		name = ""
	}
	small, large := median(orders[0].latencies), median(orders[1].latencies)
	report("Median latency", millis(small), millis(large), ratio(large, small))
	report("Peak memory", megabytes(peaks[0]), megabytes(peaks[1]), ratio(peaks[1], peaks[0]))
	small, large = median(starts[0]), median(starts[1])
	report("Start-up", millis(small), millis(large), ratio(large, small))
	return nil
}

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
	if body, err = t.Encode(); err != nil {
		return err
	}
	_, err = tx.Exec(`UPDATE documents SET body = ? WHERE key = ?`, body, key)
	return err
}
