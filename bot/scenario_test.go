package bot

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/host/app"
	"github.com/jehu/jehu/bot/internal/outbox"
)

func TestScenarios(t *testing.T) {
	dirs, err := filepath.Glob("testdata/scenarios/*")
	if err != nil || len(dirs) == 0 {
		t.Fatalf("found no scenarios: %v", err)
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			scenario.Run(t, dir, startSeeded)
		})
	}
}

// startSeeded is start with the dice that a script doesn't queue made the same
// in every run, so that no script passes or fails by luck.
func startSeeded(s scenario.Setup) (scenario.Bot, error) {
	var mu sync.Mutex
	queued, seeded := s.NextDie, rand.New(rand.NewPCG(1, 2))
	s.NextDie = func(sides int) (int, bool) {
		if face, ok := queued(sides); ok {
			return face, true
		}
		mu.Lock()
		defer mu.Unlock()
		return seeded.IntN(sides) + 1, true
	}
	return start(s)
}

// start runs the real bot for a scenario, with its waits made short.
func start(s scenario.Setup) (scenario.Bot, error) {
	ctx, cancel := context.WithCancel(context.Background())
	log := slog.New(slog.NewTextHandler(s.Log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	b, err := app.Open(ctx, app.Config{
		Token: s.Token, Database: s.DBPath, APIURL: s.APIURL, Log: log, Now: s.Now, LoadedDice: s.NextDie,
		Outbox: outbox.Timing{Hold: time.Minute, Backoff: time.Millisecond, EditDelay: time.Nanosecond, PerSecond: 1_000_000},
		Gateway: discord.Timing{
			Defer: time.Minute / 2, Answer: time.Minute, Retry: time.Millisecond, Backoff: time.Millisecond, Identify: time.Millisecond,
			Steady: s.Steady,
		},
	})
	if err != nil {
		cancel()
		return scenario.Bot{}, err
	}
	var running sync.WaitGroup
	running.Go(func() {
		if err := b.Run(ctx); err != nil {
			log.Error("the bot stopped", "err", err)
		}
	})
	return scenario.Bot{Settle: b.Settle, Stop: func() {
		cancel()
		running.Wait()
	}}, nil
}
