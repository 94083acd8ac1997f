package command

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

func TestOneUserCannotFillTheQueue(t *testing.T) {
	q := newQueue(1)
	admitted := func(user func(int) chat.UserID) (n int) {
		for i := range 50 {
			if _, err := q.join(user(i)); err == nil {
				n++
			} else if refusal.As(err) == nil {
				t.Fatal(err)
			}
		}
		return n
	}
	dom := func(int) chat.UserID { return "dom" }
	if n := admitted(dom); n != 2 {
		t.Errorf("one user got %d places", n)
	}
	if n := admitted(func(i int) chat.UserID { return chat.UserID(fmt.Sprint(i)) }); n != 10 {
		t.Errorf("the others got %d places", n)
	}
	q.leave("dom")
	if n := admitted(dom); n != 1 {
		t.Errorf("leaving freed %d places", n)
	}
}

func TestFilesKeepTheTurnUntilTheyAreSent(t *testing.T) {
	q := newQueue(1)
	files := chat.Reply{Message: chat.Message{Files: make([]chat.File, 1)}}
	if _, err := q.run(new(request), func(*request) (chat.Reply, error) { return files, errors.New("failed") }); err == nil || q.length != 0 {
		t.Fatalf("a failure gave %v, and kept %d places", err, q.length)
	}
	reply, err := q.run(new(request), func(*request) (chat.Reply, error) { return files, nil })
	if err != nil || len(q.turns) == 0 {
		t.Fatalf("the turn ended before the files were sent: %v", err)
	}
	reply.OnSent(true)
	if q.length != 0 || len(q.turns) != 0 {
		t.Error("the turn outlasted the files")
	}
}

func TestOneUserHoldsOnlyOneOfTwoTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, finish, began := newQueue(2), make(chan struct{}), make(chan chat.UserID, 3)
		ask := func(user chat.UserID) {
			_, _ = q.run(&request{Request: chat.Request{User: chat.User{ID: user}}}, func(*request) (chat.Reply, error) {
				began <- user
				<-finish
				return chat.Reply{}, nil
			})
		}
		var asking sync.WaitGroup
		for _, user := range []chat.UserID{"dom", "dom", "mia"} {
			asking.Go(func() { ask(user) })
			synctest.Wait()
		}
		if len(began) != 2 || <-began != "dom" || <-began != "mia" {
			t.Error("a second request of one user's kept another user waiting")
		}
		close(finish)
		asking.Wait()
	})
}
