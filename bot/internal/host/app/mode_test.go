package app

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/outbox"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

// A drag is a fourth kind of scene: a race of exactly two, on a Track of 3.
type (
	dragMode struct{ scene.RaceMode }
	dragLook struct{ view.RaceLook }
)

var dragTraits = func() scene.Traits {
	t := *scene.RaceMode{}.Traits()
	t.Kind, t.Standard.Length, t.Options = "drag", 3, []scene.Option{scene.NameOption, scene.DifficultyOption}
	return t
}()

func (dragMode) Traits() *scene.Traits { return &dragTraits }

func (dragMode) CheckStart(f scene.Field) error {
	return refusal.RangeOf(words.Text("The number of cars"), len(f.Drivers()), 2, 2)
}

func (dragLook) Emblem() string { return "🚦" }

func init() {
	scene.Modes = append(scene.Modes, dragMode{})
	view.Looks["drag"] = dragLook{}
}

func TestAFourthKindOfSceneNeedsOnlyALineInEachRegistry(t *testing.T) {
	d := scenario.NewDriver(t, func(s scenario.Setup) (scenario.Bot, error) {
		ctx, cancel := context.WithCancel(context.Background())
		b, err := Open(ctx, Config{
			Token: s.Token, Database: s.DBPath, APIURL: s.APIURL, Log: slog.New(slog.NewTextHandler(s.Log, nil)), Now: s.Now, Loaded: s.NextDie,
			Outbox: outbox.Timing{Hold: time.Minute, EditDelay: time.Nanosecond}, Gateway: discord.Timing{Defer: time.Minute / 2, Answer: time.Minute},
		})
		if err != nil {
			cancel()
			return scenario.Bot{}, err
		}
		var running sync.WaitGroup
		running.Go(func() { _ = b.Run(ctx) })
		return scenario.Bot{Settle: b.Settle, Stop: func() { cancel(); running.Wait() }}, nil
	})
	d.As("mia", "/drag name:Quarter Mile")
	d.Do("card", "🚦 Quarter Mile · lobby\nTrack 3")
	d.As("dom", "press", "Join")
	d.As("mia", "press", "Start")
	d.Do("refused", "The number of cars must be from 2 to 2")
	d.As("letty", "press", "Join")
	d.As("mia", "press", "Start")
	for range 2 {
		d.Do("dice", "6", "1")
		d.As("dom", "/spend points:1")
		d.As("letty", "/spend points:0")
	}
	d.Do("said", "Dom wins")
	d.As("mia", "/table export")
	d.Do("download", "table.json")
	d.Do("in", "other")
	d.As("mia", "/table import file:table.json")
	d.As("mia", "/scene rematch")
	d.Do("card", "🚦 Quarter Mile · lobby")
}
