//go:build linux

package main

import (
	"errors"
	"fmt"
	"slices"
	"syscall"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	sealTables  = 100
	calmCycles  = 6
	floodCycles = 6
	inFlight    = 64
)

func allButLast() script { return script{0, 1, 2, 3} }
func theLast() script    { return script{4} }
func wholeRound() script { return script{0, 1, 2, 3, 4} }

// seal compares Jehu with the baseline, turn and turn about.
func (b *bench) seal() error {
	binary, err := program.Build(b.ctx, program.Jehu+"/bot/internal/harness/bench/baseline", b.dir)
	if err != nil {
		return err
	}
	jehu, err := b.jehu("seal", sealTables, standin.Config{Forget: true})
	if err != nil {
		return err
	}
	defer jehu.close()
	baseline, err := b.launch("baseline", binary, sealTables, standin.Config{Forget: true})
	if err != nil {
		return err
	}
	defer baseline.close()
	jehu.Signal(syscall.SIGSTOP)
	bots := [2]*subject{jehu, baseline}

	// In each list, the loads of one cycle add up to whole rounds.
	calm := []*load{
		{name: "First seals", seats: allButLast(), slowest: 2.5},
		{name: "Last seals, each resolving its round", seats: theLast()},
	}
	flooded := []*load{{name: "Whole rounds, with the outbox flooded", seats: slices.Repeat(wholeRound(), 2)}}
	for cycle := range calmCycles {
		if err := jehu.alone(func() error { return jehu.Drain(b.ctx) }); err != nil {
			return err
		}
		if err := alternate(bots, calm, cycle); err != nil {
			return err
		}
	}
	for cycle := range floodCycles {
		if err := alternate(bots, flooded, cycle); err != nil {
			return err
		}
	}

	heading("Orders", "Median latency", "Baseline", "Ratio", "Orders a second", "Baseline", "Ratio")
	for _, l := range slices.Concat(calm, flooded) {
		b.versus(l)
	}
	peak, err := jehu.peakMemory()
	basePeak, baseErr := baseline.peakMemory()
	heading("Memory", "Jehu", "Baseline", "Bound")
	row("Peak, over all those orders", megabytes(peak), megabytes(basePeak), b.bound(peak <= 70, "70 MB"))
	return errors.Join(err, baseErr)
}

// load is one kind of order, with a tally for each of two bots.
type load struct {
	name  string
	seats script
	// slowest bounds its latency, as a multiple of the baseline's. 0 is no bound.
	slowest float64
	// single is one order at a time, and loaded is many at once.
	single, loaded [2]tally
}

// versus prints the row of Jehu's tallies against the baseline's.
func (b *bench) versus(l *load) {
	const bot, other = 0, 1
	ours, theirs := median(l.single[bot].latencies), median(l.single[other].latencies)
	rate, otherRate := l.loaded[bot].perSecond(), l.loaded[other].perSecond()
	slower, faster := times(ratio(ours, theirs)), times(rate/otherRate)
	if l.slowest > 0 {
		slower = b.bound(ratio(ours, theirs) <= l.slowest, fmt.Sprintf("%s (at most %g)", slower, l.slowest))
	}
	row(l.name, millis(ours), millis(theirs), slower, fmt.Sprintf("%.0f", rate), fmt.Sprintf("%.0f", otherRate), faster)
}

// alternate gives each bot a turn at each load: one order at a time in even
// cycles, and many at once in odd ones.
func alternate(bots [2]*subject, loads []*load, cycle int) error {
	for _, l := range loads {
		tallies, flying := &l.single, 1
		if cycle%2 == 1 {
			tallies, flying = &l.loaded, inFlight
		}
		for i, bot := range bots {
			if err := bot.turn(l.seats, flying, &tallies[i]); err != nil {
				return err
			}
		}
	}
	return nil
}
