//go:build linux

package main

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	endureTables = 200
	// Each round has five first seals and six changes, at every table. These
	// and the burst's round stay within program.SafeRounds.
	endureRounds = 46
)

// endure plays a long run for memory, and then a burst.
func (b *bench) endure() error {
	bot, err := b.launch("endure", b.binary, endureTables, standin.Config{Forget: true})
	if err != nil {
		return err
	}
	defer bot.close()
	if err := program.Open(b.ctx, bot.races...); err != nil {
		return err
	}
	var all tally
	var sizes []float64
	for round := range endureRounds {
		// Each seat takes its turn to be last, which spreads the actions evenly.
		seats := script{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 4}
		for i := range seats {
			seats[i] = (seats[i] + round) % racers
		}
		if err := bot.turn(seats, inFlight, &all); err != nil {
			return err
		}
		size, err := bot.memory("VmRSS")
		if err != nil {
			return err
		}
		sizes = append(sizes, size)
	}
	// The first fifth is the bot warming up.
	fifth := len(sizes) / 5
	early, late := median(sizes[fifth:2*fifth]), median(sizes[len(sizes)-fifth:])

	var slowest time.Duration
	bot.rest(wholeRound())
	if err := bot.alone(func() (err error) { slowest, err = bot.burst(); return err }); err != nil {
		return err
	}
	peak, err := bot.memory("VmHWM")

	heading("Under load, at 200 tables", "Result", "Bound")
	row(fmt.Sprintf("Memory over %d orders: in the second fifth, and in the last", len(all.latencies)),
		megabytes(early)+", "+megabytes(late), b.bound(late <= 1.1*early, "1.1 ×"))
	row("A burst of 1,000 orders that end 200 rounds: from the first event to the last reply", seconds(slowest), b.bound(slowest <= 3*time.Second, "3 s"))
	row("Peak memory, with that burst", megabytes(peak), "")
	return err
}

// burst has every racer seal at once.
func (s *subject) burst() (time.Duration, error) {
	var orders errgroup.Group
	arrivals := make([]time.Time, len(s.races)*racers)
	began := time.Now()
	for i := range arrivals {
		orders.Go(func() error {
			reply, err := s.order(s.races[i/racers].Racers[i%racers])
			arrivals[i] = reply.Arrived
			return err
		})
	}
	err := orders.Wait()
	return slices.MaxFunc(arrivals, time.Time.Compare).Sub(began), err
}
