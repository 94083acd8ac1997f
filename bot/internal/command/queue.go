package command

import (
	"cmp"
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

// queue has only so many heavy requests run at a time, and only one of each user's.
type queue struct {
	turns chan struct{}

	mu     sync.Mutex
	places map[chat.UserID]*places
	length int
}

// places are one user's in a queue.
type places struct {
	count int
	// running is full while one of them has, or is next for, a turn.
	running chan struct{}
}

func newQueue(turns int) *queue {
	return &queue{turns: make(chan struct{}, turns), places: map[chat.UserID]*places{}}
}

// join takes a place, or refuses at once.
func (q *queue) join(user chat.UserID) (*places, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	own := cmp.Or(q.places[user], &places{running: make(chan struct{}, 1)})
	switch {
	case own.count >= mostQueuedEach:
		return nil, refusal.Limit.Say("limit.own_queue", mostQueuedEach)
	case q.length >= mostQueued:
		return nil, refusal.Limit.Say("limit.queue", mostQueued)
	}
	q.places[user] = own
	own.count++
	q.length++
	return own, nil
}

func (q *queue) leave(user chat.UserID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.length--
	q.places[user].count--
	if q.places[user].count == 0 {
		delete(q.places, user)
	}
}

// run calls a handler in its turn. A reply's files are in memory until they are
// sent, so such a reply keeps the turn until it is settled.
func (q *queue) run(r *request, h handler) (reply chat.Reply, err error) {
	own, err := q.join(r.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	own.running <- struct{}{}
	q.turns <- struct{}{}
	done := sync.OnceFunc(func() {
		q.leave(r.User.ID)
		<-q.turns
		<-own.running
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
