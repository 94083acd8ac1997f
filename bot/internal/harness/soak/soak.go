// Package soak plays many scenes at once while the bot is killed again and again
// and Discord fails at random. It then holds all that anyone was shown against
// the bot's three promises.
package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	racers = 3
	// campaignTables is how many tables share a campaign, and so a GM.
	campaignTables = 5
	// calmLimit bounds the play before the first kill, and that after the last.
	// A deadline that finds posts undelivered can take over a minute to pass.
	calmLimit = 4 * time.Minute
)

// botFault is a line of the log that no trouble with Discord explains.
var botFault = regexp.MustCompile(`msg="(a request failed|could not wake a table)".*`)

// Config describes a soak.
type Config struct {
	// Binary is the built program, and Dir a folder for its database.
	Binary, Dir   string
	Tables, Kills int
	// Earlier are databases of earlier releases. The bot is killed so many times as it upgrades each.
	Earlier         []string
	KillsPerUpgrade int
	// Seed picks the faults and the lengths of the lives. Timing still varies.
	Seed uint64
}

// Run soaks. An error means that it could not finish, or never played some kind
// of scene. The report then counts what happened up to there.
func Run(ctx context.Context, cfg Config) (Report, error) {
	// Answers get a minute, so that a busy machine fails nothing.
	host, err := program.NewHost(cfg.Binary, cfg.Dir, standin.Config{AnswerWithin: time.Minute, Identifies: 1000 + 2*cfg.Kills})
	if err != nil {
		return Report{}, err
	}
	defer host.Discord.Close()
	host.Env = append(host.Env, "JEHU_LOG=debug")
	s := &storm{host: host, aimed: make(chan struct{}), random: rand.New(rand.NewPCG(cfg.Seed, 0))}
	if err := s.start(ctx); err != nil {
		return Report{}, err
	}
	tables, err := seatTables(ctx, s, cfg)
	if err == nil {
		err = play(ctx, s, tables, cfg.Kills)
	}
	s.kill()

	var ledgers []*ledger
	for _, t := range tables {
		ledgers = append(ledgers, &t.ledger)
	}
	report := audit(ledgers, host.Discord.Record(), s.log.String())
	report.Tables, report.Kills, report.Violations = cfg.Tables, s.kills, host.Discord.Violations()
	report.Splits += s.splits
	if err == nil {
		err = errors.Join(report.Played.missing(), killUpgrades(ctx, cfg, &report))
	}
	if fault := botFault.FindString(s.log.String()); fault != "" {
		err = errors.Join(err, fmt.Errorf("the bot logged a fault of its own: %s", fault))
	}
	if err != nil || !report.Clean() {
		err = errors.Join(err, keepEvidence(cfg.Dir, host.Discord.Record(), s.log.String()))
	}
	return report, err
}

// keepEvidence puts the bot's log, and all that Discord showed, beside the database.
func keepEvidence(dir string, shown []standin.Entry, log string) error {
	var record strings.Builder
	for at, entry := range shown {
		m := entry.Message
		fmt.Fprintf(&record, "%d %v message=%s channel=%s only_for=%s %q\n", at, entry.Kind, m.ID, m.ChannelID, m.OnlyFor, wording(entry))
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, "bot.log"), []byte(log), 0o600), os.WriteFile(filepath.Join(dir, "discord.log"), []byte(record.String()), 0o600))
}

// seatTables gives each table its GM and characters, and puts every other one in a campaign.
func seatTables(ctx context.Context, s *storm, cfg Config) ([]*table, error) {
	ctx, cancel := context.WithTimeout(ctx, calmLimit)
	defer cancel()
	races := program.NewRaces(s.host.Discord, cfg.Tables, racers)
	var shared []*program.Race
	var gms []standin.Client
	for i, race := range races {
		if i%2 == 0 {
			shared = append(shared, race)
		} else {
			gms = append(gms, race.GM)
		}
	}
	for i, some := range slices.Collect(slices.Chunk(shared, campaignTables)) {
		if _, err := program.Do(ctx, program.Gather(s.host.Discord, fmt.Sprint("league", i), some), "/campaign start"); err != nil {
			return nil, err
		}
	}
	for _, gm := range gms {
		if _, err := program.Do(ctx, gm, "/gm claim"); err != nil {
			return nil, err
		}
	}
	tables := make([]*table, len(races))
	seating, seatingCtx := errgroup.WithContext(ctx)
	for i, race := range races {
		tables[i] = &table{Race: race, storm: s, random: rand.New(rand.NewPCG(cfg.Seed, uint64(i)+1))}
		tables[i].ledger = ledger{number: i, channel: race.Channel.ID, gm: race.GM.User.ID}
		seating.Go(func() error { return tables[i].makeCast(seatingCtx) })
	}
	if err := seating.Wait(); err != nil {
		return tables, err
	}
	return tables, s.bot.Drain(ctx)
}

// play deals the scripts in turn to whichever table is free, until the storm is
// over and each has been dealt. It ends with every message posted.
func play(ctx context.Context, s *storm, tables []*table, kills int) error {
	limited, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	// A table that can't go on ends the storm. The others finish their scenes, so that the counts stay true.
	playing, stormy := errgroup.WithContext(limited)
	var dealt atomic.Int64
	var calm atomic.Bool
	for _, t := range tables {
		playing.Go(func() error {
			for {
				next := int(dealt.Add(1) - 1)
				if calm.Load() && next >= len(scripts) {
					return nil
				}
				if err := scripts[next%len(scripts)](t, limited); err != nil {
					return fmt.Errorf("in %s: %w", t.Channel.Name, err)
				}
			}
		})
	}
	if err := s.killRepeatedly(stormy, kills); err != nil {
		abandon(err)
	}
	calm.Store(true)
	defer time.AfterFunc(calmLimit, func() { abandon(errors.New("play did not end after the last kill")) }).Stop()
	return errors.Join(playing.Wait(), drain(limited, s.bot, tables), context.Cause(limited))
}

// drain waits until every message is posted, at the parked tables too.
func drain(ctx context.Context, bot *program.Process, tables []*table) error {
	for {
		var prodding errgroup.Group
		for _, t := range tables {
			prodding.Go(func() error { return errors.Join(t.prod(ctx), t.prodVisited(ctx)) })
		}
		if err := prodding.Wait(); err != nil {
			return err
		}
		waiting, cancel := context.WithTimeout(ctx, patience)
		err := bot.Drain(waiting)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
}
