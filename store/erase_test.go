package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func scrub(body []byte, user string) []byte {
	if bytes.HasPrefix(body, []byte("to "+user)) {
		return nil
	}
	return bytes.ReplaceAll(body, []byte(user), []byte("someone"))
}

func TestAPurgeLeavesNoTrace(t *testing.T) {
	ctx := t.Context()
	s, path := fresh(t)
	commit(t, s, everything("doomed-key", strings.Repeat("doomed-text", 1000)))
	commit(t, s, everything("other", "spared"))
	must(s.Record(ctx, Progress{Key: "doomed-key", ID: 1, Notes: map[string][]byte{"n": []byte("doomed-note")}}))
	equal(t, onDisk(t, path, "doomed"), true)

	commit(t, s, Change{Key: "doomed-key", Purge: true})
	equal(t, onDisk(t, path, "doomed"), false)
	equal(t, body(t, s, "other"), "spared")
}

func TestAPurgeComesBeforeTheRestOfItsChange(t *testing.T) {
	s, _ := fresh(t)
	commit(t, s, everything("a", "old"))
	c := everything("a", "new")
	c.Purge = true
	commit(t, s, c)
	equal(t, body(t, s, "a"), "new")
	equal(t, bodies(must(s.Lane(t.Context(), "a", "post"))), []string{"new"})
}

func TestAnErasedUserLeavesNoTrace(t *testing.T) {
	const user = "314159265358979323"
	s, path := fresh(t)
	commit(t, s, Change{Key: "a", Body: []byte(user), Users: []string{user}, PushUndo: []byte(user)})
	post(t, s, "a", "dm:"+user, "to "+user, false)
	post(t, s, "a", "post", user+" wins", false)
	must(s.Record(t.Context(), Progress{Key: "a", ID: 1, Notes: map[string][]byte{"posted:" + user: []byte("7")}}))

	commit(t, s, Change{Key: "a", Body: []byte("nobody"), Erase: user, Scrub: scrub,
		Messages: []Message{{Key: "a", Lane: "post", Body: []byte(user + " left")}}})
	equal(t, onDisk(t, path, user), false)
	equal(t, bodies(must(s.Lane(t.Context(), "a", "post"))), []string{"someone wins", "someone left"})
	equal(t, must(s.Backlog(t.Context())), 2)
}

// busy fills a database in such a way that rows move between its pages.
func busy(t testing.TB, s *Store, keys int) {
	ok(t, s.writer.exec(`PRAGMA synchronous = OFF`))
	random := rand.New(rand.NewPCG(1, 2))
	for seq := range int64(10 * keys) {
		i := random.IntN(keys)
		c := everything(mark(i), mark(i)+strings.Repeat(".", random.IntN(900)))
		c.Users, c.Entries[0].Seq, c.PopUndo = []string{mark(i)}, seq, random.IntN(2) == 0
		commit(t, s, c)
	}
}

func mark(i int) string { return fmt.Sprintf("<%018d>", i*7919) }

func TestNoTraceIsLeftOfRowsThatHaveMoved(t *testing.T) {
	t.Parallel()
	synctest.Test(t, purgeMovedRows) // Its clock skips the rests between wipes.
}

func purgeMovedRows(t *testing.T) {
	const keys = 120
	s, path := fresh(t)
	busy(t, s, keys)
	large := bytes.Repeat([]byte("overflow"), 4000)
	for i := range keys / 2 {
		var others sync.WaitGroup
		others.Go(func() {
			for range 3 {
				if err := s.Commit(t.Context(), Change{Key: mark(keys - 1 - i), Body: large, PushUndo: []byte("x")}); err != nil {
					t.Error(err)
				}
			}
		})
		commit(t, s, Change{Key: mark(i), Purge: true})
		others.Wait()
		if onDisk(t, path, mark(i)) {
			t.Errorf("key %d left a trace", i)
		}
	}
	ok(t, s.Close())
	s = openAt(t, path)
	equal(t, must(list(t.Context(), s.readers, column[string], `PRAGMA integrity_check`)), []string{"ok"})
	for i := keys / 2; i < keys; i++ {
		equal(t, body(t, s, mark(i)) == string(large), true)
		for _, e := range must(s.EntriesAfter(t.Context(), mark(i), -1, 99)) {
			equal(t, strings.TrimRight(string(e.Body), "."), mark(i))
		}
	}
}

func TestAWipeThatIsCutShortIsFinishedLater(t *testing.T) {
	t.Parallel()
	s, path := fresh(t)
	commit(t, s, everything("a", "doomed"))
	backup := connect(path, readerOptions)
	reading := must(backup.Begin())
	must(list(t.Context(), reading, column[string], `SELECT key FROM documents`))
	commit(t, s, Change{Key: "a", Purge: true})
	ok(t, s.Close())
	s = openAt(t, path)
	equal(t, onDisk(t, path, "doomed"), true)

	ok(t, reading.Rollback())
	for state := s.writer.wiper.now(); state.served == 0; state = s.writer.wiper.now() {
		<-state.changed
	}
	equal(t, onDisk(t, path, "doomed"), false)
	equal(t, unwiped(t, s), false)
	ok(t, backup.Close())
}

func unwiped(t *testing.T, s *Store) bool {
	return must(first(list(t.Context(), s.readers, column[bool], `SELECT true FROM unwiped`)))
}

func TestNoCommitDoesTheWorkOfAWipe(t *testing.T) {
	s, path := fresh(t)
	s.writer.wiper.stop()
	commit(t, s, everything("a", "doomed"))
	commit(t, s, Change{Key: "a", Purge: true, Wipe: WipeSoon})
	commit(t, s, everything("b", "other"))
	equal(t, onDisk(t, path, "doomed"), true)

	ok(t, s.Close())
	s = openAt(t, path)
	equal(t, onDisk(t, path, "doomed"), false)
	equal(t, unwiped(t, s), false)
}

func TestAPurgeCanDoWithoutAWipe(t *testing.T) {
	s, _ := fresh(t)
	commit(t, s, everything("a", "blank"))
	commit(t, s, Change{Key: "a", Purge: true, Wipe: WipeNever})
	equal(t, body(t, s, "a"), "")
	equal(t, s.writer.wiper.now().owed, 0)
	equal(t, unwiped(t, s), false)
}

// fill makes a database just too large to count as small.
func fill(t testing.TB, s *Store) {
	ok(t, s.writer.inTurn(func() error {
		return s.writer.exec(fmt.Sprintf(`WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < %d)
			INSERT INTO journal (key, seq, undone, body) SELECT 'filler', n, 0, randomblob(900) FROM count`, smallFile/1024))
	}))
}

func TestALargeFileIsRebuiltOnlyWhenIdleOrAtTheNextOpen(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s, path := fresh(t)
		fill(t, s)
		purge := func() {
			commit(t, s, everything("a", "doomed"))
			commit(t, s, Change{Key: "a", Purge: true})
			equal(t, onDisk(t, path, "doomed"), false)
			equal(t, unwiped(t, s), true)
		}
		purge()
		time.Sleep(idleAfter - time.Minute)
		commit(t, s, everything("b", "still playing"))
		time.Sleep(idleAfter - time.Minute)
		equal(t, unwiped(t, s), true)
		ok(t, s.Beat(t.Context(), noon)) // which is not play
		time.Sleep(2 * time.Minute)
		equal(t, unwiped(t, s), false)

		purge()
		ok(t, s.Close())
		equal(t, unwiped(t, openAt(t, path)), false)
	})
}

// BenchmarkRebuild is the longest that a wipe holds commits up while people play.
func BenchmarkRebuild(b *testing.B) {
	s, _ := fresh(b)
	fill(b, s)
	for b.Loop() {
		ok(b, s.writer.inTurn(func() error { return errors.Join(s.writer.vacuum(b.Context()), s.writer.checkpoint()) }))
	}
}
