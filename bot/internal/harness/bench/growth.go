//go:build linux

package main

import (
	"database/sql"
	"fmt"
	"syscall"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	liveTables  = 20
	growthTurns = 15
)

// growth shows that costs grow with neither the number of tables, nor their
// history, nor the size of their campaign.
func (b *bench) growth() error {
	heading("Growth", "Figure", "Small", "Large", "Ratio", "Bound")
	if err := b.compare("10,000 to 100,000 stored tables", (*subject).withStoredTables, 10_000, 100_000); err != nil {
		return err
	}
	if err := b.compare("1,000 to 10,000 log entries a table", (*subject).withLongLogs, 1_000, 10_000); err != nil {
		return err
	}
	return b.campaign()
}

// withStoredTables opens the live tables, and pads the database to a total.
func (s *subject) withStoredTables(total int) error {
	if err := s.openRaces(); err != nil {
		return err
	}
	if err := s.play(wholeRound(), 1, new(tally)); err != nil {
		return err
	}
	return s.stopToPad(func(tx *sql.Tx) error { return storeTables(tx, total) })
}

// withLongLogs opens the live tables, each on a log of so many entries.
func (s *subject) withLongLogs(entries int) error {
	for _, race := range s.races {
		if err := s.importLog(race.GM, entries); err != nil {
			return err
		}
	}
	return s.openRaces()
}

// compare plays the same load on two databases, prepared at two sizes.
func (b *bench) compare(name string, prepare func(*subject, int) error, smallSize, largeSize int) error {
	var bots [2]*subject
	for i, size := range []int{smallSize, largeSize} {
		bot, err := b.launch(fmt.Sprint("growth", size), b.binary, liveTables, standin.Config{Forget: true})
		if err != nil {
			return err
		}
		defer bot.close()
		if err := prepare(bot, size); err != nil {
			return err
		}
		bots[i] = bot
	}

	var starts [2][]time.Duration
	var orders [2]tally
	var peaks [2]float64
	for range growthTurns {
		for i, bot := range bots {
			bot.Kill()
			began := time.Now()
			if err := bot.start(); err != nil {
				return err
			}
			starts[i] = append(starts[i], time.Since(began))
			bot.Signal(syscall.SIGSTOP)
		}
	}
	for range growthTurns {
		for i, bot := range bots {
			err := bot.turn(wholeRound(), 1, &orders[i])
			if err == nil {
				peaks[i], err = bot.peakMemory()
			}
			if err != nil {
				return err
			}
		}
	}

	report := func(figure, small, large string, growth float64) {
		row(name, figure, small, large, times(growth), b.bound(growth <= 1.5, "1.5 ×"))
		name = ""
	}
	small, large := median(orders[0].latencies), median(orders[1].latencies)
	report("Median latency", millis(small), millis(large), ratio(large, small))
	report("Peak memory", megabytes(peaks[0]), megabytes(peaks[1]), ratio(peaks[1], peaks[0]))
	small, large = median(starts[0]), median(starts[1])
	report("Start-up", millis(small), millis(large), ratio(large, small))
	return nil
}
