//go:build linux

package main

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"syscall"
	"time"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	campaignThreads = 200
	// campaignRaces of them are racing, which takes the whole cast.
	campaignRaces  = campaign.MaxCast / racers
	campaignCycles = 16
)

// campaign compares seals in a large campaign with the same outside one, and its
// reports after a short history and a long one.
func (b *bench) campaign() error {
	var bots [2]*subject
	var gm standin.Client
	for i, name := range []string{"threads", "campaign"} {
		bot, err := b.launch(name, b.binary, campaignRaces, standin.Config{Forget: true})
		if err != nil {
			return err
		}
		defer bot.close()
		gm = program.Gather(bot.Discord, "home", bot.races)
		if i == 1 {
			err = bot.ask(gm, "/campaign start")
		}
		for n := range campaignThreads - campaignRaces {
			err = errors.Join(err, bot.ask(bot.Discord.User(fmt.Sprint("extra", n)).In(gm.Channel.Thread(fmt.Sprint("idle-", n))), "/say text:Hello"))
		}
		if err := errors.Join(err, program.Open(b.ctx, bot.races...), bot.Drain(b.ctx)); err != nil {
			return err
		}
		bot.Signal(syscall.SIGSTOP)
		bots[i] = bot
	}
	loads := []*load{{name: "First seals", seats: allButLast(), slowest: 1.25, leastRate: 0.8}, {name: "Changes", seats: allButLast(), slowest: 1.25, leastRate: 0.8}, {name: "Last seals", seats: theLast()}}
	for cycle := range campaignCycles {
		for _, bot := range bots {
			if err := bot.alone(func() error { return bot.Drain(b.ctx) }); err != nil {
				return err
			}
		}
		if err := alternate(bots, loads, cycle); err != nil {
			return err
		}
	}
	heading("200 threads, 100 characters", "Median latency", "With no campaign", "Ratio", "Orders a second", "With no campaign", "Ratio")
	for _, l := range loads {
		b.versus(l, 1, 0)
	}
	return b.reports(bots[1], gm.Channel)
}

func (b *bench) reports(bot *subject, home *standin.Channel) error {
	commands, took := []string{"/campaign standings", "/campaign show"}, map[string][]time.Duration{}
	// proof tells a report from a refusal.
	proof := map[string]string{commands[0]: "Racer", commands[1]: "Season"}
	for _, races := range []int{100, 10_000 - 100} {
		bot.Kill()
		if err := rewrite(bot.Database(), func(tx *sql.Tx) error { return addRaces(tx, races) }); err != nil {
			return err
		}
		if err := bot.start(); err != nil {
			return err
		}
		for _, command := range commands {
			var all []time.Duration
			for i := range 40 {
				reply, err := program.Do(b.ctx, bot.Discord.User(fmt.Sprint("reader", i)).In(home), command)
				if err != nil || !strings.Contains(program.Text(reply), proof[command]) {
					return errors.Join(fmt.Errorf("%s lacks %q", command, proof[command]), err)
				}
				all = append(all, reply.Arrived.Sub(reply.Dispatched))
				time.Sleep(20 * time.Millisecond) // for the rest of the reply to go
			}
			took[command] = append(took[command], median(all))
		}
	}
	heading("Report", "After 100 races", "After 10,000", "Ratio", "Bound")
	for _, command := range commands {
		short, long := took[command][0], took[command][1]
		row("`"+command+"`", millis(short), millis(long), times(ratio(long, short)), b.bound(ratio(long, short) <= 1.5, "1.5 ×"))
	}
	return nil
}
