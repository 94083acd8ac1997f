package discord

import (
	"context"
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// It is not parallel, since it weighs the whole heap.
func TestInteractionsLeaveNothingBehind(t *testing.T) {
	const interactions = 5000
	c := must(New(Config{Token: "t", APIURL: "http://localhost", Timing: Timing{Defer: never}}))
	calls := 0
	c.transport.RegisterProtocol("http", roundTripFunc(func(*http.Request) (*http.Response, error) {
		calls++
		header := http.Header{"X-Ratelimit-Remaining": {"0"}, resetAfterHeader: {"600"}}
		return &http.Response{StatusCode: http.StatusNoContent, Header: header, Body: http.NoBody}, nil
	}))
	d := c.newDispatcher(t.Context(), t.Context(), handlerFunc(func(context.Context, chat.Request) chat.Reply {
		return chat.Reply{Message: hello, Asides: []chat.Message{hello}}
	}))
	before := liveHeap()
	for i := range interactions {
		id := strconv.Itoa(i + 1)
		event := strings.NewReplacer(`"7"`, `"`+id+`"`, "interaction-token", "token-"+id).Replace(wholeEvent)
		d.dispatch(&discordgo.Event{Type: "INTERACTION_CREATE", RawData: []byte(event)})
		ok(t, c.Idle(t.Context()))
	}
	// A recent id takes about 110 bytes, and one of discordgo's buckets 500.
	if each := (liveHeap() - before) / interactions; each > 250 {
		t.Errorf("each interaction left %.0f bytes", each)
	}
	equal(t, calls, 2*interactions)
	runtime.KeepAlive(d)
}

// BenchmarkResume is how long the bot is deaf when Discord asks it to reconnect.
func BenchmarkResume(b *testing.B) {
	r := online(b, setup{timing: Timing{Lasted: time.Nanosecond}})
	for b.Loop() {
		r.discord.Disrupt(standin.Reconnect)
		r.done(r.dom.Slash("/spend"))
	}
}
