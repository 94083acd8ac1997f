//go:build linux

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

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

// order seals one order, and fails unless it is acknowledged. Every sixth order
// spends a point, so that most rounds change a sheet and no pool runs dry. A
// reply that was deferred arrives when its text does.
func (s *subject) order(racer standin.Client) (reply standin.Reply, err error) {
	points := 0
	if s.count(racer.Channel)%6 == 0 {
		points = 1
	}
	action, err := racer.Slash(fmt.Sprintf("/spend points:%d narration:flat out through the night market, sparks off the kerb", points))
	if err == nil {
		reply, err = action.Wait(s.ctx)
	}
	if err == nil && slices.ContainsFunc(reply.Messages, func(m standin.Message) bool { return m.Loading }) {
		filling, cancel := context.WithTimeout(s.ctx, time.Minute)
		defer cancel()
		err = program.Until(filling, func() bool { return !action.Reply().Messages[0].Loading })
		reply = action.Reply()
		reply.Arrived = time.Now()
	}
	if text := program.Text(reply); err == nil && !program.ReadReceipt(text).Sealed {
		err = fmt.Errorf("an order was not sealed: %q", text)
	}
	if err != nil {
		return reply, fmt.Errorf("%s: %w\n%s", filepath.Base(s.Binary), err, s.Output())
	}
	return reply, nil
}

// count counts an order at a table, and returns how many it has had.
func (s *subject) count(table *standin.Channel) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.orders[table]++
	return s.orders[table]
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
				next.rest = next.rest[1:]
				if len(next.rest) > 0 {
					queue <- next
				}
				mu.Lock()
				into.latencies = append(into.latencies, reply.Arrived.Sub(reply.Dispatched))
				left--
				if left == 0 {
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
