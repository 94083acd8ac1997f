package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mattn/go-sqlite3"
)

// spy is a connector that notes each statement, with nulls for its arguments.
type spy struct {
	connector
	seen map[string][]any
}

type spied struct {
	*sqlite3.SQLiteConn
	seen map[string][]any
}

func (s spy) Connect(ctx context.Context) (driver.Conn, error) {
	return spied{must(s.connector.Connect(ctx)).(*sqlite3.SQLiteConn), s.seen}, nil
}

func (s spied) note(query string, args []driver.NamedValue) {
	s.seen[query] = make([]any, len(args))
}

func (s spied) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	s.note(query, args)
	return s.SQLiteConn.ExecContext(ctx, query, args)
}

func (s spied) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	s.note(query, args)
	return s.SQLiteConn.QueryContext(ctx, query, args)
}

func TestNoStatementScansOrSortsATable(t *testing.T) {
	ctx := t.Context()
	plain, path := fresh(t)
	watched := spy{connector: connector(path), seen: map[string][]any{}}
	s := &Store{writer: must(newWriter(ctx, sql.OpenDB(watched))), readers: sql.OpenDB(watched)}
	defer func() { ok(t, s.readers.Close()); ok(t, s.writer.close()) }()

	c := everything("a", "x")
	c.Action, c.Purge, c.Undone, c.PopUndo, c.Erase, c.Scrub = 1, true, []int64{1}, true, "mia", scrub
	commit(t, s, c)
	must(s.Record(ctx, Progress{Key: "a", ID: 1, Lane: "y", Notes: map[string][]byte{"a": {1}, "b": nil}}))
	must(s.Record(ctx, Progress{Key: "a", ID: 1, Done: true}))
	ok(t, s.Beat(ctx, noon))
	must(s.LastBeat(ctx))
	must(s.Load(ctx, "a"))
	must(s.Secret(ctx, "a"))
	must(s.EntriesAfter(ctx, "a", 0, 1))
	must(s.EntriesBefore(ctx, "a", 0, 1))
	must(s.TopUndo(ctx, "a"))
	must(s.KeysOf(ctx, "a"))
	must(s.Due(ctx, "", noon, 1))
	must(s.Heads(ctx, "a", ""))
	must(s.Lane(ctx, "a", "x"))
	must(s.NextPending(ctx, ""))
	must(s.Note(ctx, "a", "n"))

	harmless := map[string]bool{
		"SCAN CONSTANT ROW":                               true,
		"SCAN heads":                                      true,
		"SCAN loose_files":                                true, // which is empty between commits
		"SCAN json_each VIRTUAL TABLE INDEX 1:":           true, // which is the statement's argument
		"SCAN timers USING COVERING INDEX timers_by_time": true, // for its first row
	}
	detail := func(step *string) []any { return []any{new(int), new(int), new(int), step} }
	seeks := 0
	for query, args := range watched.seen {
		if strings.Contains(strings.ToLower(query), "pragma") || query == "VACUUM" {
			continue
		}
		for _, step := range must(list(ctx, plain.writer.conn, detail, "EXPLAIN QUERY PLAN "+query, args...)) {
			if strings.HasPrefix(step, "SEARCH") && strings.HasSuffix(step, "?)") {
				seeks++
			} else if !harmless[step] && (strings.HasPrefix(step, "SCAN") || strings.HasPrefix(step, "SEARCH") || strings.Contains(step, "TEMP")) {
				t.Errorf("%s\n\t%s", query, step)
			}
		}
	}
	if seeks < 30 {
		t.Errorf("saw only %d seeks", seeks)
	}
}

// seal is the change that sealing an order makes.
func seal(action uint64, tables int) Change {
	key := fmt.Sprint("table:", action%uint64(tables))
	return Change{
		Action: action, Key: key, Version: 1, Wake: noon,
		Body:     fmt.Appendf(make([]byte, 2980, 3000), "%20d", action),
		Messages: []Message{{Key: key, Lane: "card", Merge: true, Body: make([]byte, 150)}},
	}
}

func TestSealingWritesTwoPagesAndAGroupSharesThem(t *testing.T) {
	s, path := fresh(t)
	commit(t, s, seal(1, 1))
	pagesFor := func(changes ...Change) int64 {
		before := must(os.Stat(path + "-wal")).Size()
		for _, err := range together(t, s, changes...) {
			ok(t, err)
		}
		return (must(os.Stat(path+"-wal")).Size() - before) / 4096
	}
	equal(t, pagesFor(seal(2, 1)), 2)
	equal(t, pagesFor(seal(3, 1), seal(4, 1), seal(5, 1)), 2)
}

func TestADocumentThatGrowsAndShrinksALittleIsOverwrittenInPlace(t *testing.T) {
	s, path := fresh(t)
	save := func(size int) (pages int64) {
		before := must(os.Stat(path + "-wal")).Size()
		commit(t, s, Change{Key: "k", Body: make([]byte, size)})
		equal(t, len(must(first(list(t.Context(), s.readers, column[[]byte], `SELECT body FROM documents WHERE key = 'k'`)))), size)
		return (must(os.Stat(path+"-wal")).Size() - before) / 4096
	}
	save(9000)
	save(9100)
	for _, size := range []int{9300, 10_000, 9200} {
		equal(t, save(size), 1)
	}
	save(100)
	equal(t, must(first(list(t.Context(), s.readers, column[int], `SELECT length(slack) FROM documents WHERE key = 'k'`))), 25)
}

func TestARoundCompilesNoStatementTwice(t *testing.T) {
	ctx := t.Context()
	s, _ := fresh(t)
	s.readers.SetMaxOpenConns(1)
	// SQLite asks an authorizer about each table as it compiles a statement.
	var compiled []string
	watch := func(conn any) error {
		conn.(*sqlite3.SQLiteConn).RegisterAuthorizer(func(op int, table, _, _ string) int {
			if op == sqlite3.SQLITE_READ || op == sqlite3.SQLITE_INSERT {
				compiled = append(compiled, table)
			}
			return sqlite3.SQLITE_OK
		})
		return nil
	}
	reader := must(s.readers.Conn(ctx))
	ok(t, errors.Join(s.writer.conn.Raw(watch), reader.Raw(watch), reader.Close()))

	round := func(n int64) []string {
		compiled = nil
		sealed, revealed := seal(uint64(n), 1), everything("table:0", "x")
		revealed.Entries[0].Seq = n
		commit(t, s, sealed)
		commit(t, s, revealed)
		must(s.Load(ctx, sealed.Key))
		must(s.Secret(ctx, sealed.Key))
		must(s.Note(ctx, sealed.Key, "n"))
		must(s.Lane(ctx, sealed.Key, "post"))
		for _, head := range must(s.Heads(ctx, sealed.Key, "")) {
			must(s.Record(ctx, Progress{Key: head.Key, ID: head.ID, State: []byte("tried")}))
			must(s.Record(ctx, Progress{Key: head.Key, ID: head.ID, Done: true, Notes: map[string][]byte{"n": {1}}}))
		}
		return compiled
	}
	equal(t, len(round(1)) > 0, true)
	equal(t, round(2), nil)
}

func BenchmarkSeal(b *testing.B) {
	inFlight := func(b *testing.B, n int, write func(action uint64) error) {
		var next atomic.Uint64
		var writers sync.WaitGroup
		b.ResetTimer()
		for range n {
			writers.Go(func() {
				for i := next.Add(1); i <= uint64(b.N); i = next.Add(1) {
					if err := write(i); err != nil {
						b.Error(err)
					}
				}
			})
		}
		writers.Wait()
		b.StopTimer()
	}
	b.Run("one synced insert", func(b *testing.B) {
		db := connect(filepath.Join(b.TempDir(), "least.db"), writerOptions)
		defer func() { ok(b, db.Close()) }()
		must(db.Exec(`CREATE TABLE orders (id INTEGER PRIMARY KEY, spend)`))
		inFlight(b, 1, func(action uint64) error {
			_, err := db.Exec(`INSERT INTO orders VALUES (?, 3)`, action)
			return err
		})
	})
	const tables = 100
	for _, n := range []int{1, 64} {
		b.Run(fmt.Sprint(n, " in flight"), func(b *testing.B) {
			s, _ := fresh(b)
			for i := range uint64(tables) {
				commit(b, s, seal(1+i, tables))
			}
			inFlight(b, n, func(action uint64) error { return s.Commit(b.Context(), seal(tables+action, tables)) })
		})
	}
}
