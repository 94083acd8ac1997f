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

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/cmd/internal/program"
	"github.com/jehu/jehu/bot/internal/standin"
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
}

// launch starts a bot whose tables are yet to be opened. The caller closes it.
func (b *bench) launch(name, binary string, tables int, config standin.Config) (*subject, error) {
	config.AnswerWithin = time.Minute // A slow answer is measured, not cut off.
	host, err := program.NewHost(binary, filepath.Join(b.dir, name), config)
	if err != nil {
		return nil, err
	}
	s := &subject{Host: host, ctx: b.ctx, races: program.NewRaces(host.Discord, tables, racers)}
	if s.Process, err = host.Start(b.ctx); err != nil {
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
	if err = program.Open(b.ctx, s.races...); err == nil {
		err = s.Drain(b.ctx)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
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

// memory reads VmRSS or its peak, VmHWM, in megabytes.
func (s *subject) memory(field string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.PID()))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), field+":")
	var kibibytes float64
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6, err
}

// A script is the seats that give an order at each table, in turn.
type script []int

// rest waits until a script would take no racer past the limit on actions.
func (s *subject) rest(seats script) (done func()) {
	most, count := 0, map[int]int{}
	for _, seat := range seats {
		count[seat]++
		most = max(most, count[seat])
	}
	if over := len(s.played) + most - mostActions; over > 0 {
		time.Sleep(time.Until(s.played[over-1].Add(actionWindow)))
		s.played = s.played[over:]
	}
	return func() {
		for range most {
			s.played = append(s.played, time.Now())
		}
	}
}

// order seals one order, and fails unless it is acknowledged. Spending nothing
// keeps the pools full, and costs the bot the same as any other spend.
func (s *subject) order(racer standin.Client) (standin.Reply, error) {
	reply, err := program.Do(s.ctx, racer, "/spend points:0 narration:flat out through the night market, sparks off the kerb")
	if text := program.Text(reply); err == nil && !program.ReadReceipt(text).Sealed {
		err = fmt.Errorf("an order was not sealed in its first answer: %q", text)
	}
	if err != nil {
		return reply, fmt.Errorf("%s: %w\n%s", filepath.Base(s.Binary), err, s.Output())
	}
	return reply, nil
}

// tally gathers the turns of one kind.
type tally struct {
	latencies []time.Duration
	elapsed   time.Duration
}

func (t tally) perSecond() float64 { return float64(len(t.latencies)) / t.elapsed.Seconds() }

// play runs a script at every table, with so many orders in flight, each at a
// different table.
func (s *subject) play(seats script, inFlight int, into *tally) error {
	type step struct {
		race *program.Race
		rest script
	}
	// A table goes to the back of the queue after each order.
	queue := make(chan step, len(s.races))
	for _, race := range s.races {
		queue <- step{race, seats}
	}
	var mu sync.Mutex
	players, ctx := errgroup.WithContext(s.ctx)
	began, left := time.Now(), len(s.races)*len(seats)
	for range inFlight {
		players.Go(func() error {
			for {
				var next step
				select {
				case next = <-queue:
				case <-ctx.Done():
					return ctx.Err()
				}
				if next.race == nil {
					return nil
				}
				reply, err := s.order(next.race.Racers[next.rest[0]])
				if err != nil {
					return err
				}
				if next.rest = next.rest[1:]; len(next.rest) > 0 {
					queue <- next
				}
				mu.Lock()
				into.latencies = append(into.latencies, reply.Arrived.Sub(reply.Dispatched))
				if left--; left == 0 {
					close(queue)
				}
				mu.Unlock()
			}
		})
	}
	err := players.Wait()
	into.elapsed += time.Since(began)
	return err
}

// turn is play, alone and within the limit on actions.
func (s *subject) turn(seats script, inFlight int, into *tally) error {
	defer s.rest(seats)()
	return s.alone(func() error { return s.play(seats, inFlight, into) })
}
