package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	// A life is how long the bot runs between two kills. One in longEvery is
	// long enough for it to come back from trouble on the gateway.
	life      = 600 * time.Millisecond
	longLife  = 3 * time.Second
	longEvery = 20
	// aimSpan is about how long an action that changes a whole campaign takes.
	aimSpan = 8 * time.Millisecond
	// faultChance is of each kind of fault, on each request.
	faultChance = 0.015
)

// storm kills and restarts the bot, and makes Discord fail.
type storm struct {
	host   *program.Host
	random *rand.Rand
	log    strings.Builder
	splits int
	// aimed tells a life that is listening of an action to kill the bot in.
	aimed chan struct{}

	// restarting guards bot and kills, and is held from a kill until the next bot is online.
	restarting sync.RWMutex
	bot        *program.Process
	kills      int
}

// send makes an action once a bot has been started, and returns a context that
// ends with that bot. No later one can get the action.
func (s *storm) send(act func() (*standin.Action, error)) (*standin.Action, context.Context, error) {
	s.restarting.RLock()
	defer s.restarting.RUnlock()
	action, err := act()
	return action, s.bot.Alive(), err
}

// aimAt has a kill follow the action's first try within moments, while the storm lasts.
func (s *storm) aimAt(do act) act {
	var first sync.Once
	return func() (*standin.Action, error) {
		defer first.Do(func() {
			select {
			case s.aimed <- struct{}{}:
			default:
			}
		})
		return do()
	}
}

// outline reads what the database says of some channels, between two restarts.
func (s *storm) outline(ctx context.Context, channels []string) (string, error) {
	s.restarting.RLock()
	defer s.restarting.RUnlock()
	kept, err := readStored(ctx, s.host.Database(), channels...)
	return kept.outline(), err
}

func (s *storm) killsSoFar() int {
	s.restarting.RLock()
	defer s.restarting.RUnlock()
	return s.kills
}

// killRepeatedly kills the bot so many times, and leaves it running on a Discord that works.
func (s *storm) killRepeatedly(ctx context.Context, kills int) error {
	for range kills {
		s.injectFaults()
		s.live(ctx)
		if ctx.Err() != nil {
			return nil // Whoever ended the play has the reason.
		}
		if err := s.restart(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *storm) restart(ctx context.Context) error {
	s.restarting.Lock()
	defer s.restarting.Unlock()
	s.kill()
	if code := s.bot.Wait(); code != -1 {
		return fmt.Errorf("the bot ended by itself, with code %d:\n%s", code, s.bot.Output())
	}
	left, readErr := readStored(context.WithoutCancel(ctx), s.host.Database())
	split, err := left.splits()
	s.kills, s.splits = s.kills+1, s.splits+split
	s.host.Discord.SetHook(nil)
	s.host.Discord.ClearFaults()
	return errors.Join(readErr, err, s.start(ctx))
}

func (s *storm) injectFaults() {
	for _, kind := range []standin.FaultKind{
		standin.BadGateway, standin.BadGatewayAfter, standin.Limited, standin.LimitedGlobally, standin.LostReply, standin.Dropped, standin.Hang,
	} {
		s.host.Discord.Inject(standin.Fault{Kind: kind, Chance: faultChance, Seed: s.random.Uint64(), Wait: 100 * time.Millisecond})
	}
	s.host.Discord.Inject(standin.Fault{Route: standin.Send, Kind: standin.Forbidden, Chance: faultChance, Seed: s.random.Uint64()})
}

// live lets the bot run until its time is up. It may end sooner, at a worst moment:
// in every other life, during an action that is aimed at; and in two lives of three, when Discord has just
// taken a post or shown an acknowledgement, and the bot does not know it yet.
func (s *storm) live(ctx context.Context) {
	discord, bot := s.host.Discord, s.bot
	span := time.Duration(s.random.Int64N(int64(life)))
	if s.kills%longEvery == longEvery-1 {
		troubles := []standin.Trouble{standin.Drop, standin.Reconnect, standin.ResumableSession, standin.CloseWith(4000)}
		trouble := troubles[s.random.IntN(len(troubles))]
		defer time.AfterFunc(span, func() { discord.Disrupt(trouble) }).Stop()
		span = longLife
	} else if route := []standin.Route{"", standin.Send, standin.Callback}[s.kills%3]; route != "" {
		after := time.Now().Add(span)
		discord.SetHook(func(r standin.Request) (cut bool) {
			cut = r.Route == route && r.Status/100 == 2 && r.At.After(after)
			if cut {
				bot.Kill()
			}
			return cut
		})
		span += life
	}
	// Actions to aim at come so often that they would end every life, and leave no time for play.
	var aimed <-chan struct{}
	if s.kills%2 == 0 {
		aimed = s.aimed
	}
	select {
	case <-time.After(span):
	case <-aimed:
		time.Sleep(time.Duration(s.random.Int64N(int64(aimSpan))))
	case <-bot.Alive().Done():
	case <-ctx.Done():
	}
}

// start runs a bot that only kill ends.
func (s *storm) start(ctx context.Context) error {
	bot, err := s.host.Start(context.WithoutCancel(ctx))
	if err == nil {
		s.bot = bot
	}
	return err
}

func (s *storm) kill() {
	s.bot.Kill()
	s.log.WriteString(s.bot.Output())
}
