//go:build linux

package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	campaignThreads = 200
	campaignCast    = 100
	campaignRounds  = 8
)

// campaign times seals in a large campaign, whose whole cast is racing.
func (b *bench) campaign() error {
	bot, err := b.launch("campaign", b.binary, campaignCast/racers, standin.Config{Forget: true})
	if err != nil {
		return err
	}
	defer bot.close()
	if err := bot.openCampaign(); err != nil {
		return err
	}
	var first, last tally
	for range campaignRounds {
		if err := bot.Drain(b.ctx); err != nil {
			return err
		}
		if err := bot.play(allButLast(), 1, &first); err != nil {
			return err
		}
		if err := bot.play(theLast(), 1, &last); err != nil {
			return err
		}
	}
	heading("A campaign of 200 threads and 100 characters", "Median latency", "Bound")
	seal := median(first.latencies)
	row("First seals", millis(seal), b.bound(seal < 10*time.Millisecond, "10 ms"))
	row("Last seals, each resolving its round", millis(median(last.latencies)), "")
	return nil
}

// openCampaign starts a campaign, and uses each of its threads once.
func (s *subject) openCampaign() error {
	gm := program.Gather(s.Discord, "home", s.races)
	if err := s.ask(gm, "/campaign start"); err != nil {
		return err
	}
	for n := range campaignThreads - len(s.races) {
		extra := s.Discord.User(fmt.Sprint("extra", n)).In(gm.Channel.Thread(fmt.Sprint("idle-", n)))
		if err := s.ask(extra, "/say text:Hello"); err != nil {
			return err
		}
	}
	if err := program.Open(s.ctx, s.races...); err != nil {
		return err
	}
	// Threads that stayed out of the campaign would be timed all the same.
	racer := s.races[len(s.races)-1].Racers[0].User
	reply, err := program.Do(s.ctx, racer.In(gm.Channel), "/character show")
	if err == nil && !strings.Contains(program.Text(reply), racer.Name) {
		err = fmt.Errorf("a racer is not in the campaign's cast: %s", program.Text(reply))
	}
	return err
}
