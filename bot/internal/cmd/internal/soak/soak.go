// Package soak plays many races at once while the bot is killed again and again
// and Discord fails at random. It then holds all that anyone was shown against
// the bot's three promises.
package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jehu/jehu/bot/internal/cmd/internal/program"
	"github.com/jehu/jehu/bot/internal/standin"
)

const (
	racers = 3
	// A race outlasts this many kills. A fresh one then takes its place.
	killsPerRace = 50
	// A life is how long the bot runs between two kills. One in longEvery is
	// long enough for it to come back from trouble on the gateway.
	life      = 600 * time.Millisecond
	longLife  = 3 * time.Second
	longEvery = 20
	// faultChance is of each kind of fault, on each request.
	faultChance = 0.015
)

// Config describes a soak.
type Config struct {
	// Binary is the built program, and Dir a folder for its database.
	Binary, Dir   string
	Tables, Kills int
	// Seed picks the faults and the lengths of the lives. Timing still varies.
	Seed uint64
}

type soak struct {
	Config
	host   *program.Host
	random *rand.Rand
	bot    atomic.Pointer[program.Process]
	log    strings.Builder
	kills  int
	splits int
}

// Run soaks. An error means that it could not finish, and the report then
// counts what happened up to there.
func Run(ctx context.Context, cfg Config) (Report, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute+time.Duration(cfg.Kills*(20+cfg.Tables))*50*time.Millisecond)
	defer cancel()
	// Answers get a minute, so that a busy machine fails nothing.
	host, err := program.NewHost(cfg.Binary, cfg.Dir, standin.Config{AnswerWithin: time.Minute, Identifies: 1000 + 2*cfg.Kills})
	if err != nil {
		return Report{}, err
	}
	defer host.Discord.Close()
	host.Env = append(host.Env, "JEHU_LOG=debug")
	s := &soak{Config: cfg, host: host, random: rand.New(rand.NewPCG(cfg.Seed, 0))}
	if err := s.start(ctx); err != nil {
		return Report{}, err
	}
	races := program.NewRaces(host.Discord, cfg.Tables*(1+cfg.Kills/killsPerRace), racers)
	if err := s.startCampaigns(ctx, races); err != nil {
		s.kill()
		return Report{}, err
	}
	tables := make([]*table, len(races))
	for i, race := range races {
		tables[i] = &table{soak: s, Race: race, random: rand.New(rand.NewPCG(cfg.Seed, uint64(i)+1))}
	}
	if err = program.Open(ctx, races...); err == nil {
		err = s.play(ctx, tables)
	}
	s.kill()

	var orders []*order
	for _, t := range tables {
		orders = append(orders, t.orders...)
	}
	report := audit(orders, host.Discord.Record(), s.log.String())
	report.Tables, report.Kills, report.Splits, report.Violations = cfg.Tables, s.kills, s.splits, host.Discord.Violations()
	return report, err
}

// play ends with every order revealed and every message posted.
func (s *soak) play(ctx context.Context, tables []*table) error {
	if err := s.bot.Load().Drain(ctx); err != nil {
		return err
	}
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	storm, calm := context.WithCancel(ctx)
	var playing sync.WaitGroup
	var ranOut atomic.Bool
	for some := range slices.Chunk(tables, len(tables)/s.Tables) {
		playing.Go(func() {
			finished := true
			for _, t := range some {
				finished = t.play(ctx, storm) && finished
			}
			ranOut.CompareAndSwap(false, finished)
		})
	}
	err := s.storm(ctx)
	if calm(); err != nil {
		abandon()
	}
	playing.Wait()
	if err == nil && ranOut.Load() {
		err = errors.New("the races ran out before the kills did, so the last kills tested too little")
	}
	for _, t := range tables {
		if err == nil && len(t.orders) > 0 {
			_, err = program.Do(ctx, t.GM, "/gm resolve")
		}
	}
	if err != nil {
		return err
	}
	return s.bot.Load().Drain(ctx)
}

// storm kills the bot until that has been done often enough, and leaves it
// running on a Discord that works.
func (s *soak) storm(ctx context.Context) error {
	discord := s.host.Discord
	for s.kills < s.Kills {
		s.injectFaults()
		s.live(ctx)
		bot := s.bot.Load()
		s.kill()
		if code := bot.Wait(); code != -1 {
			return fmt.Errorf("the bot ended by itself, with code %d:\n%s", code, bot.Output())
		}
		split, err := splits(ctx, s.host.Database())
		s.kills, s.splits = s.kills+1, s.splits+split
		discord.SetHook(nil)
		discord.ClearFaults()
		if err := errors.Join(err, ctx.Err(), s.start(ctx)); err != nil {
			return err
		}
	}
	return nil
}

func (s *soak) injectFaults() {
	for _, kind := range []standin.FaultKind{
		standin.BadGateway, standin.BadGatewayAfter, standin.Limited, standin.LimitedGlobally, standin.LostReply, standin.Dropped, standin.Hang,
	} {
		s.host.Discord.Inject(standin.Fault{Kind: kind, Chance: faultChance, Seed: s.random.Uint64(), Wait: 100 * time.Millisecond})
	}
	s.host.Discord.Inject(standin.Fault{Route: standin.Send, Kind: standin.Forbidden, Chance: faultChance, Seed: s.random.Uint64()})
}

// live lets the bot run until its time is up. Two lives in three may end
// sooner, at a worst moment: Discord has just taken a post, or shown an
// acknowledgement, and the bot does not know it yet.
func (s *soak) live(ctx context.Context) {
	discord, bot := s.host.Discord, s.bot.Load()
	span := time.Duration(s.random.Int64N(int64(life)))
	if s.kills%longEvery == longEvery-1 {
		troubles := []standin.Trouble{standin.Drop, standin.Reconnect, standin.ResumableSession, standin.CloseWith(4000)}
		trouble := troubles[s.random.IntN(len(troubles))]
		defer time.AfterFunc(span, func() { discord.Disrupt(trouble) }).Stop()
		span = longLife
	} else if route := []standin.Route{"", standin.Send, standin.Callback}[s.kills%3]; route != "" {
		after := time.Now().Add(span)
		discord.SetHook(func(r standin.Request) (cut bool) {
			if cut = r.Route == route && r.Status/100 == 2 && r.At.After(after); cut {
				bot.Kill()
			}
			return cut
		})
		span += life
	}
	select {
	case <-time.After(span):
	case <-bot.Alive().Done():
	case <-ctx.Done():
	}
}

func (s *soak) start(ctx context.Context) error {
	bot, err := s.host.Start(ctx)
	if err == nil {
		s.bot.Store(bot)
	}
	return err
}

func (s *soak) kill() {
	bot := s.bot.Load()
	bot.Kill()
	s.log.WriteString(bot.Output())
}
