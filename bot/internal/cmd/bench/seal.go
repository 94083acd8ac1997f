//go:build linux

package main

import (
	"errors"
	"fmt"
	"slices"
	"syscall"

	"github.com/jehu/jehu/bot/internal/cmd/internal/program"
	"github.com/jehu/jehu/bot/internal/standin"
)

const (
	sealTables = 100
	sealCycles = 5
	inFlight   = 64
)

func allButLast() script { return script{0, 1, 2, 3} }
func theLast() script    { return script{4} }
func wholeRound() script { return script{0, 1, 2, 3, 4} }

// seal compares Jehu with the baseline, turn and turn about.
func (b *bench) seal() error {
	binary, err := program.Build(b.ctx, program.Jehu+"/bot/internal/cmd/bench/baseline", b.dir)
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

	// The last three make one round between them.
	loads := []struct {
		name           string
		seats          script
		single, loaded [2]tally // Jehu's, then the baseline's
	}{
		{name: "Whole rounds", seats: slices.Repeat(wholeRound(), 2)},
		{name: "First seals only", seats: allButLast()},
		{name: "Changes only", seats: allButLast()},
		{name: "Last seals only, each resolving its round", seats: theLast()},
	}
	for cycle := range 2 * sealCycles {
		for i := range loads {
			load := &loads[i]
			tallies, flying := &load.single, 1
			if cycle%2 == 1 {
				tallies, flying = &load.loaded, inFlight
			}
			for j, bot := range []*subject{jehu, baseline} {
				if err := bot.turn(load.seats, flying, &tallies[j]); err != nil {
					return err
				}
			}
		}
	}

	heading("Orders", "Median latency", "Baseline", "Ratio", "Orders a second", "Baseline", "Ratio")
	for i, load := range loads {
		ours, theirs := median(load.single[0].latencies), median(load.single[1].latencies)
		rate, baseRate := load.loaded[0].perSecond(), load.loaded[1].perSecond()
		slower, faster := times(ratio(ours, theirs)), times(rate/baseRate)
		if i == 0 {
			slower, faster = b.bound(ours <= 2*theirs, slower+" (at most 2)"), b.bound(rate >= 0.6*baseRate, faster+" (at least 0.6)")
		}
		row(load.name, millis(ours), millis(theirs), slower, fmt.Sprintf("%.0f", rate), fmt.Sprintf("%.0f", baseRate), faster)
	}
	peak, err := jehu.memory("VmHWM")
	basePeak, baseErr := baseline.memory("VmHWM")
	heading("Memory", "Jehu", "Baseline", "Bound")
	row("Peak, over all those orders", megabytes(peak), megabytes(basePeak), b.bound(peak <= 60, "60 MB"))
	return errors.Join(err, baseErr)
}
