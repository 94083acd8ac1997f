package command

import (
	"errors"
	"fmt"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

func TestOneUserCannotFillTheQueue(t *testing.T) {
	var q queue
	admitted := func(user func(int) chat.UserID) (n int) {
		for i := range 50 {
			if err := q.join(user(i)); err == nil {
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
	var q queue
	files := chat.Reply{Message: chat.Message{Files: make([]chat.File, 1)}}
	if _, err := q.run(new(request), func(*request) (chat.Reply, error) { return files, errors.New("failed") }); err == nil || q.length != 0 {
		t.Fatalf("a failure gave %v, and kept %d places", err, q.length)
	}
	reply, err := q.run(new(request), func(*request) (chat.Reply, error) { return files, nil })
	if err != nil || q.turn.TryLock() {
		t.Fatalf("the turn ended before the files were sent: %v", err)
	}
	reply.OnSent(true)
	if q.length != 0 || !q.turn.TryLock() {
		t.Error("the turn outlasted the files")
	}
}
