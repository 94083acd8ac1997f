package referee

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/jehu/jehu/store"
)

func TestATickGoesOnWithoutATableThatIsHeld(t *testing.T) {
	ctx := t.Context()
	s, err := store.Open(ctx, filepath.Join(t.TempDir(), "jehu.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	// A table that can't be read is rested, which shows that it was woken.
	if err := s.Commit(ctx, store.Change{Key: "table:1", Body: []byte("damaged"), Wake: time.Unix(1, 0)}); err != nil {
		t.Fatal(err)
	}
	r := NewTimers(New(Config{Store: s, Log: slog.New(slog.DiscardHandler), Now: time.Now}, func(*Referee) Outbox { return nil }))
	r.Reachable(true)
	unlock := r.referee.locks.lock("table:1")
	for range 2 {
		if err := r.tick(ctx, time.Millisecond); err != nil || len(r.ticking.slow) != 1 {
			t.Fatalf("got %v, with %d slow tables", err, len(r.ticking.slow))
		}
	}
	unlock()
	if err := r.Tick(ctx); err != nil || len(r.ticking.slow) != 0 || len(r.ticking.resting) != 1 {
		t.Errorf("got %v, with %d slow tables and %d resting", err, len(r.ticking.slow), len(r.ticking.resting))
	}
}
