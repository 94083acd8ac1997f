package command

import (
	"sync"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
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
		return refusal.Limit.Say("limit.own_queue", mostQueuedEach)
	case q.length >= mostQueued:
		return refusal.Limit.Say("limit.queue", mostQueued)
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
	q.places[user]--
	if q.places[user] == 0 {
		delete(q.places, user)
	}
}

// run calls a handler in its turn. A reply's files are in memory until they are
// sent, so such a reply keeps the turn until it is settled.
func (q *queue) run(r *request, h handler) (reply chat.Reply, err error) {
	if err := q.join(r.User.ID); err != nil {
		return chat.Reply{}, err
	}
	q.turn.Lock()
	done := sync.OnceFunc(func() {
		q.leave(r.User.ID)
		q.turn.Unlock()
	})
	defer func() {
		if err == nil && len(reply.Message.Files) > 0 && reply.OnSent == nil {
			reply.OnSent = func(bool) { done() }
		} else {
			done()
		}
	}()
	return h(r)
}

// heavy is for a handler that moves a file or a whole table.
func heavy(h handler) handler {
	return func(r *request) (chat.Reply, error) { return r.transfers.run(r, h) }
}

// wiping is heavy for a handler that removes records. The wait for their wipe
// comes after its turn.
func wiping(h handler) handler {
	return func(r *request) (chat.Reply, error) {
		reply, err := heavy(h)(r)
		if err == nil {
			r.Referee.AwaitWipe(r.ctx)
		}
		return reply, err
	}
}

// reading is for a handler that reads much of a log.
func reading(h handler) handler {
	return func(r *request) (chat.Reply, error) { return r.logs.run(r, h) }
}
