//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	racers = 5
	// These keep every user under the bot's 60 actions in 10 seconds.
	mostActions  = 55
	actionWindow = 10 * time.Second
)

// subject is a running bot, with a Discord and tables of its own.
type subject struct {
	*program.Host
	*program.Process
	ctx   context.Context
	races []*program.Race
	// played holds, for each recent order of the busiest racer, when its turn ended.
	played []time.Time

	mu     sync.Mutex
	orders map[*standin.Channel]int
}

// launch starts a bot whose tables are yet to be opened. The caller closes it.
func (b *bench) launch(name, binary string, tables int, config standin.Config) (*subject, error) {
	config.AnswerWithin = time.Minute // A slow answer is measured, not cut off.
	host, err := program.NewHost(binary, filepath.Join(b.dir, name), config)
	if err != nil {
		return nil, err
	}
	s := &subject{Host: host, ctx: b.ctx, races: program.NewRaces(host.Discord, tables, racers), orders: map[*standin.Channel]int{}}
	s.Process, err = host.Start(b.ctx)
	if err != nil {
		host.Discord.Close()
		return nil, err
	}
	return s, nil
}

// jehu starts the real bot, with every table in round 1 and nothing left to post.
func (b *bench) jehu(name string, tables int, config standin.Config) (*subject, error) {
	s, err := b.launch(name, b.binary, tables, config)
	if err != nil {
		return nil, err
	}
	if err := s.openRaces(); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// openRaces takes every table to round 1, and waits until all is posted.
func (s *subject) openRaces() error {
	if err := program.Open(s.ctx, s.races...); err != nil {
		return err
	}
	return s.Drain(s.ctx)
}

func (s *subject) close() {
	s.Kill()
	s.Discord.Close()
	_ = os.RemoveAll(s.Dir) // The whole scratch folder goes at the end anyway.
}

// alone lets the bot run for one turn. Between turns it is frozen, so that its
// background work can't slow the bot that it is compared with.
func (s *subject) alone(turn func() error) error {
	s.Signal(syscall.SIGCONT)
	defer s.Signal(syscall.SIGSTOP)
	return turn()
}

// peakMemory is the most that the process has had resident, in megabytes.
func (s *subject) peakMemory() (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.PID()))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6, err
}
