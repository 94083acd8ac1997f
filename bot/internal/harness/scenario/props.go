package scenario

import (
	"bytes"
	"fmt"
	"sync"
	"time"
)

// props hold the state that a script sets and the bot's goroutines read, such as
// the clock and the queued dice.
type props struct {
	mu      sync.Mutex
	now     time.Time     // Discord's
	skew    time.Duration // how far the host's clock is ahead
	dice    []int
	badDice error
	log     bytes.Buffer
}

func (p *props) with(use func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	use()
}

func (p *props) time() (now time.Time) {
	p.with(func() { now = p.now })
	return now
}

func (p *props) hostTime() (now time.Time) {
	p.with(func() { now = p.now.Add(p.skew) })
	return now
}

func (p *props) logged() (log string) {
	p.with(func() { log = p.log.String() })
	return log
}

func (p *props) Write(line []byte) (n int, err error) {
	p.with(func() { n, err = p.log.Write(line) })
	return n, err
}

func (p *props) nextDie(sides int) (face int, ok bool) {
	p.with(func() {
		if len(p.dice) == 0 {
			return
		}
		face, p.dice = p.dice[0], p.dice[1:]
		ok = face <= sides
		if !ok {
			p.badDice = fmt.Errorf("%d was queued for a die of %d sides", face, sides)
		}
	})
	return face, ok
}
