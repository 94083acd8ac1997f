package discord

import (
	"context"
	"net/http"
	"net/url"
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
	d := &dispatcher{Client: c, taking: t.Context(), working: t.Context(), handler: handlerFunc(func(context.Context, chat.Request) chat.Reply {
		return chat.Reply{Message: hello, Asides: []chat.Message{hello}}
	})}
	before := liveHeap()
	for i := range interactions {
		id := strconv.Itoa(i + 1)
		event := strings.NewReplacer(`"7"`, `"`+id+`"`, "interaction-token", "token-"+id).Replace(wholeEvent)
		d.dispatch(&discordgo.Event{Type: "INTERACTION_CREATE", RawData: []byte(event)})
		ok(t, c.Idle(t.Context()))
	}
	// A recent id takes about 30 bytes, and one of discordgo's buckets 500.
	if each := (liveHeap() - before) / interactions; each > 100 {
		t.Errorf("each interaction left %.0f bytes", each)
	}
	equal(t, calls, 2*interactions)
	runtime.KeepAlive(d)
}

func TestOnlyRecentIDsAreKept(t *testing.T) {
	t.Parallel()
	var ids dispatcher
	for id := range chat.Snowflake(100_000) {
		if !ids.first(id) || (id >= recentEvents && ids.first(id-recentEvents)) {
			t.Fatalf("wrong at %d", id)
		}
	}
	if kept := len(ids.seen.newer) + len(ids.seen.older); kept > 2*recentEvents {
		t.Errorf("%d ids are kept", kept)
	}
}

// BenchmarkInteraction times a command from its gateway event to its callback,
// the stand-in's work included, and weighs what the run leaves behind.
// The stand-in keeps a fixed share of that.
func BenchmarkInteraction(b *testing.B) {
	run := func(b *testing.B, connect func(*rig)) {
		r := newRig(b, setup{discord: standin.Config{Forget: true}, timing: Timing{}.withDefaults()})
		ok(b, r.Register(r.ctx, testCommands))
		connect(r)
		ok(b, r.discord.WaitReady(r.ctx))
		before := liveHeap()
		b.ReportAllocs()
		for b.Loop() {
			must(must(r.dom.Slash("/spend points:3 raise:true")).Wait(b.Context()))
		}
		b.ReportMetric((liveHeap()-before)/(1<<20), "MiB-kept")
	}
	b.Run("connector", func(b *testing.B) {
		run(b, func(r *rig) {
			sealed := handlerFunc(func(context.Context, chat.Request) chat.Reply { return saying(chat.Private, "Sealed.") })
			go func() { _ = r.Listen(b.Context(), sealed) }()
		})
	})
	b.Run("bare discordgo", func(b *testing.B) {
		run(b, func(r *rig) {
			s := must(discordgo.New("Bot " + r.discord.Token()))
			s.Identify.Intents, s.ShouldReconnectOnError = discordgo.IntentDirectMessages, false
			s.Client.Transport = roundTripFunc(func(req *http.Request) (*http.Response, error) {
				req.URL = must(url.Parse(r.discord.URL() + strings.TrimPrefix(req.URL.Path, "/api/v9")))
				return r.transport.RoundTrip(req)
			})
			s.AddHandler(func(s *discordgo.Session, i *discordgo.InteractionCreate) {
				_ = s.InteractionRespond(i.Interaction, &discordgo.InteractionResponse{
					Type: discordgo.InteractionResponseChannelMessageWithSource,
					Data: &discordgo.InteractionResponseData{
						Content: "Sealed.", Flags: ephemeral, AllowedMentions: &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
					},
				})
			})
			ok(b, s.Open())
			b.Cleanup(func() { s.Close() })
		})
	})
}

// BenchmarkResume is how long the bot is deaf when Discord asks it to reconnect.
func BenchmarkResume(b *testing.B) {
	r := online(b, setup{timing: Timing{Lasted: time.Nanosecond}})
	for b.Loop() {
		r.discord.Disrupt(standin.Reconnect)
		r.done(r.dom.Slash("/spend"))
	}
}
