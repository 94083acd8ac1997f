package referee

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/clock"
	"github.com/jehu/jehu/store"
)

var christmas = time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC)

func thousandUsers() (users []chat.UserID) {
	for i := range 1000 {
		users = append(users, chat.UserID(fmt.Sprint(1300000000000000000+i<<22)))
	}
	return users
}

func TestAThousandDigestsAreSpreadOutAndMissTheNight(t *testing.T) {
	for _, night := range []clock.Quiet{{}, {Zone: "Europe/Berlin", From: 23 * 60, To: 8 * 60}} {
		perMinute := map[time.Time]int{}
		for _, user := range thousandUsers() {
			p := Person{Digest: true}
			p.Night = night
			first := nextDigest(user, p, christmas)
			p.LastDigest = first
			second := nextDigest(user, p, first)
			if night.At(first) || !first.After(christmas) || first.Sub(christmas) > day || second.Sub(first) != day {
				t.Fatalf("with the night %v, %s has digests at %v and %v", night, user, first, second)
			}
			perMinute[first.Truncate(time.Minute)]++
		}
		for minute, digests := range perMinute {
			if digests > 15 {
				t.Errorf("with the night %v, %d digests fall at %v", night, digests, minute)
			}
		}
	}
}

// silentOutbox stands in where no letter is written.
type silentOutbox struct{ Outbox }

func (silentOutbox) Kick(string) {}

func TestADeadlineDoesNotQueueBehindOverdueDigests(t *testing.T) {
	ctx := t.Context()
	s, err := store.Open(ctx, filepath.Join(t.TempDir(), "jehu.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	// A table that can't be read is rested, which shows that it was woken.
	changes := []store.Change{{Key: "table:1", Body: []byte("damaged"), Wake: christmas}}
	for _, user := range thousandUsers() {
		changes = append(changes, store.Change{Key: personKey(user), Version: 3, Body: []byte(`{"digest":true}`), Wake: christmas.Add(-time.Hour)})
	}
	if err := s.CommitAll(ctx, changes...); err != nil {
		t.Fatal(err)
	}
	r := New(Config{Store: s, Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return christmas }}, func(*Referee) Outbox { return silentOutbox{} })
	timers := NewTimers(r)
	timers.Reachable(true)
	overdue := func(want int) {
		t.Helper()
		if keys, err := s.Due(ctx, personPrefix, christmas, 2000); err != nil || len(keys) != want {
			t.Errorf("%d digests are overdue, want %d: %v", len(keys), want, err)
		}
	}
	bounded, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := timers.Tick(bounded); err != nil || len(timers.ticking.resting) != 1 {
		t.Fatalf("got %v, with %d keys woken", err, len(timers.ticking.resting))
	}
	overdue(1000)
	if found, err := NewDigests(r, timers).SendNext(ctx); !found || err != nil {
		t.Fatalf("got %v, %v", found, err)
	}
	overdue(999)
}
