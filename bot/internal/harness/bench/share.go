//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	shareTables = 20
	// A case lasts shareDeadline, in which the other tables play shareRounds.
	// All the cases together stay within program.SafeRounds.
	shareRounds   = 4
	shareDeadline = 10 * time.Second
)

// share shows what one user's heaviest requests cost everyone else.
func (b *bench) share() error {
	bot, err := b.jehu("share", shareTables, standin.Config{Forget: true})
	if err != nil {
		return err
	}
	defer bot.close()
	hogs, err := bot.prepareHogs()
	if err != nil {
		return err
	}
	heading("One user", "Peak memory", "Others' median seal", "Others' slowest log", "A deadline is late by")
	var quiet time.Duration
	for i, h := range append([]hog{{name: "Does nothing"}}, hogs...) {
		// Each case has a process of its own, and so its own peak.
		bot.Kill()
		if err := bot.start(); err != nil {
			return err
		}
		seal, log, late, err := bot.beside(h, i)
		peak, peakErr := bot.peakMemory()
		if err := errors.Join(err, peakErr); err != nil {
			return fmt.Errorf("%s: %w", h.name, err)
		}
		if i == 0 {
			quiet = seal
		}
		row(h.name, b.bound(peak <= 150, megabytes(peak)),
			b.bound(seal <= 3*quiet, millis(seal)+", "+times(ratio(seal, quiet))), b.bound(log <= time.Second, seconds(log)), b.bound(late <= time.Second, seconds(late)))
	}
	return nil
}

// beside times the other tables' seals, their slowest page of the log and one deadline, while a hog is at work.
func (s *subject) beside(h hog, number int) (seal, log, late time.Duration, err error) {
	channel := s.Discord.Channel(fmt.Sprint("timed-", number))
	timed := program.Race{Channel: channel}
	first, second := s.Discord.User("first").In(channel), s.Discord.User("second").In(channel)
	if err := errors.Join(s.ask(first, fmt.Sprintf("/race deadline:%s", shareDeadline)), s.ask(first, "/scene join"), s.ask(second, "/scene join")); err != nil {
		return 0, 0, 0, err
	}
	due := time.Now().Add(shareDeadline)
	if err := errors.Join(s.ask(first, "/scene start"), s.ask(first, "/spend points:0")); err != nil {
		return 0, 0, 0, err
	}

	var all errgroup.Group
	for i := range h.times {
		all.Go(func() error {
			time.Sleep(time.Duration(i/h.atOnce*h.atOnce) * shareDeadline / time.Duration(h.times))
			return h.do(i)
		})
	}
	all.Go(func() error {
		waiting, cancel := context.WithTimeout(s.ctx, 2*time.Minute)
		defer cancel()
		if err := program.Until(waiting, func() bool { return len(timed.Reveals(1)) > 0 }); err != nil {
			return fmt.Errorf("waiting for the deadline: %w", err)
		}
		late = timed.Reveals(1)[0].At.Sub(due)
		return nil
	})
	all.Go(func() error {
		latencies := make([]time.Duration, shareRounds*racers*shareTables)
		pace := time.NewTicker(shareDeadline / time.Duration(len(latencies)))
		defer pace.Stop()
		for i := range latencies {
			<-pace.C
			reply, err := s.order(s.races[i%shareTables].Racers[i/shareTables%racers])
			if err != nil {
				return err
			}
			latencies[i] = reply.Arrived.Sub(reply.Dispatched)
		}
		seal = median(latencies)
		return nil
	})
	all.Go(func() error {
		for time.Now().Before(due) {
			began := time.Now()
			if err := s.ask(s.Discord.User("reader").In(channel), "/table log"); err != nil {
				return err
			}
			log = max(log, time.Since(began))
			time.Sleep(shareDeadline / 25)
		}
		return nil
	})
	err = all.Wait()
	return seal, log, late, err
}
