package discord

import (
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// exportOver answers a command with a large file, over a line that holds each
// upload up as slow does, and returns what the asker is left with.
func exportOver(t *testing.T, timing Timing, slow func(*http.Request) (lost bool)) standin.Message {
	r := online(t, setup{timing: timing, front: func(_ http.ResponseWriter, req *http.Request) bool {
		return req.ContentLength > slowUpload && slow(req)
	}})
	r.replyWith(chat.Reply{Message: chat.Message{Content: "Here", Files: []chat.File{{Name: "table.json", Data: make([]byte, 1<<20)}}}})
	action := must(r.dom.Slash("/spend"))
	must(action.Wait(r.ctx))
	ok(t, r.Idle(r.ctx))
	return action.Reply().Messages[0]
}

func TestALargeFileGetsLongerThanOtherCalls(t *testing.T) {
	t.Parallel()
	left := exportOver(t, Timing{Request: time.Second}, func(*http.Request) bool {
		time.Sleep(1200 * time.Millisecond)
		return false
	})
	equal(t, []any{left.Content, len(left.Files)}, []any{"Here", 1})
}

func TestAnUploadThatNeverEndsIsOwnedUpTo(t *testing.T) {
	t.Parallel()
	left := exportOver(t, Timing{Request: time.Second, PerMiB: time.Millisecond}, func(req *http.Request) bool {
		_, _ = io.Copy(io.Discard, req.Body) // The server notices a hang-up only after the body.
		<-req.Context().Done()
		return true
	})
	equal(t, []any{left.Content, left.Loading}, []any{worded("en-US", uploadFailed), false})
}
