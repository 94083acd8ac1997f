package command

import (
	"sync"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
)

// A queue holds mostQueued requests, and mostQueuedEach of one user's. Both
// count the one that has the turn.
const (
	mostQueued     = 12
	mostQueuedEach = 2
)

// queue has heavy requests run one at a time.
type queue struct {
	turn sync.Mutex

	mu     sync.Mutex
	places map[chat.UserID]int
	length int
}

// join takes a place, or refuses at once.
func (q *queue) join(user chat.UserID) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.places[user] >= mostQueuedEach:
		return refusal.Limit.Say("I'm still working on %d large requests of yours, which is the limit. Try that again once they are answered.", mostQueuedEach)
	case q.length >= mostQueued:
		return refusal.Limit.Say("I have %d large requests in line, which is the limit. Try that again in a minute.", mostQueued)
	case q.places == nil:
		q.places = map[chat.UserID]int{}
	}
	q.places[user]++
	q.length++
	return nil
}

func (q *queue) leave(user chat.UserID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.length--
	if q.places[user]--; q.places[user] == 0 {
		delete(q.places, user)
	}
}

// run calls a handler in its turn. A reply's files are in memory until they are
// sent, so such a reply keeps the turn until it is settled.
func (q *queue) run(c *call, h handler) (reply chat.Reply, err error) {
	if err := q.join(c.User.ID); err != nil {
		return chat.Reply{}, err
	}
	q.turn.Lock()
	done := sync.OnceFunc(func() {
		q.leave(c.User.ID)
		q.turn.Unlock()
	})
	defer func() {
		if err == nil && len(reply.Message.Files) > 0 && reply.Settle == nil {
			reply.Settle = func(bool) { done() }
		} else {
			done()
		}
	}()
	return h(c)
}

// heavy is for a handler that moves a file or a whole table.
func heavy(h handler) handler {
	return func(c *call) (chat.Reply, error) { return c.limiter.transfers.run(c, h) }
}

// wiping is heavy for a handler that removes records. The wait for their wipe
// comes after its turn.
func wiping(h handler) handler {
	return func(c *call) (chat.Reply, error) {
		reply, err := heavy(h)(c)
		if err == nil {
			c.Referee.AwaitWipe(c.ctx)
		}
		return reply, err
	}
}
