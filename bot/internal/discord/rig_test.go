package discord

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
	"github.com/jehu/jehu/bot/internal/harness/standin/spec"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// never is a wait that no test should see the end of.
const never = 2 * time.Minute

// secret is what a player might seal. No log may hold it.
const secret = "through-the-fish-market"

var testCommands = []chat.Command{
	{Name: "spend", Description: "Seal an order", InDM: true, Options: []chat.Option{
		{Name: "points", Description: "How many", Type: chat.IntegerOption, Suggested: true},
		{Name: "raise", Description: "Whether to raise", Type: chat.BooleanOption},
		{Name: "narration", Description: "What happens", Suggested: true},
		{Name: "gear", Description: "Which gear", Type: chat.IntegerOption, Choices: []chat.Choice{{Label: "Top", Value: "6"}}},
	}},
	{Name: "roll", Description: "Roll dice", Descriptions: map[string]string{"fr": "Lancer des dés"}, Anywhere: true, Options: []chat.Option{
		{Name: "dice", Description: "Which", Descriptions: map[string]string{"pt-BR": "Quais"}},
	}},
	{Name: "table", Description: "This table", Subcommands: []chat.Command{
		{Name: "give", Description: "Hand over", Options: []chat.Option{
			{Name: "user", Description: "To whom", Type: chat.UserOption, Required: true},
			{Name: "file", Description: "What", Type: chat.FileOption},
		}},
	}},
}

var testRows = []chat.Row{
	{Buttons: []chat.Button{{ID: "order", Label: "Order", Style: chat.Green}, {ID: "off", Label: "Off", Disabled: true}}},
	{Menu: &chat.Menu{ID: "tags", Many: true, Choices: []chat.Choice{{Label: "A", Value: "a", Note: "first", Chosen: true}, {Label: "B", Value: "b"}}}},
}

var testForm = chat.Form{ID: "narrate", Title: "Narrate", Fields: []chat.Field{{Name: "words", Label: "Words", Paragraph: true, MaxLength: 300}}}

// worded stands in for the catalogue.
func worded(locale string, key words.Key) string { return locale + "/" + string(key) }

type handlerFunc func(context.Context, chat.Request) chat.Reply

func (f handlerFunc) Handle(ctx context.Context, r chat.Request) chat.Reply { return f(ctx, r) }

// setup adjusts a rig. Waits that are left out are either tiny or never.
type setup struct {
	discord standin.Config
	timing  Timing
	token   string
	now     func() time.Time
	// front, if set, sees each REST call first, and says if it has answered.
	front func(http.ResponseWriter, *http.Request) bool
}

// rig is a Client against the stand-in. At its end, nothing may have been
// done wrong and no secret logged.
type rig struct {
	*Client
	t       testing.TB
	ctx     context.Context
	discord *standin.Server
	table   *standin.Channel
	dom     standin.Client
	logged  logBuffer

	stop    context.CancelFunc
	stopped chan struct{}
	err     error // Listen's, once stopped

	mu       sync.Mutex
	handler  handlerFunc
	requests []chat.Request
	settled  []bool
	changes  []bool
}

func newRig(t testing.TB, s setup) *rig {
	t.Helper()
	s.discord.AnswerWithin = cmp.Or(s.discord.AnswerWithin, never)
	s.discord.Inspect = spec.Check
	ctx, cancel := context.WithTimeout(context.Background(), never)
	r := &rig{t: t, ctx: ctx, discord: must(standin.Start(s.discord))}
	r.table = r.discord.Channel("table")
	r.dom = r.discord.User("dom").In(r.table)
	t.Cleanup(func() {
		cancel()
		r.discord.Close()
		equal(t, r.discord.Violations(), nil)
		for _, leak := range []string{r.discord.Token(), "interaction-token", secret} {
			if strings.Contains(r.logged.String(), leak) {
				t.Errorf("the log holds %q:\n%s", leak, &r.logged)
			}
		}
	})
	api := r.discord.URL()
	if s.front != nil {
		behind := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: must(url.Parse(api)).Host})
		api = serve(t, func(w http.ResponseWriter, req *http.Request) {
			if !s.front(w, req) {
				behind.ServeHTTP(w, req)
			}
		}) + "/api/v10"
	}
	const tiny = time.Millisecond
	w := s.timing
	r.Client = must(New(Config{
		Token: cmp.Or(s.token, r.discord.Token()), APIURL: api, Now: s.now, Say: worded,
		Log: slog.New(slog.NewTextHandler(&r.logged, &slog.HandlerOptions{Level: slog.LevelDebug})),
		OnGateway: func(up bool) {
			r.locked(func() { r.changes = append(r.changes, up) })
		},
		Timing: Timing{
			Defer: cmp.Or(w.Defer, never), Answer: cmp.Or(w.Answer, never), Request: cmp.Or(w.Request, never),
			Open: cmp.Or(w.Open, never), Silence: cmp.Or(w.Silence, never), Lasted: cmp.Or(w.Lasted, never),
			PerMiB: w.PerMiB, Retry: tiny, Backoff: tiny, MaxBackoff: cmp.Or(w.MaxBackoff, 20*tiny), Identify: cmp.Or(w.Identify, tiny),
		},
	}))
	r.replyWith(chat.Reply{Message: chat.Message{Content: "Sealed."}})
	return r
}

// online is a rig that is registered and connected.
func online(t testing.TB, s setup) *rig {
	t.Helper()
	r := newRig(t, s)
	r.listen()
	r.until("connected", r.Connected)
	return r
}

func (r *rig) listen() {
	r.t.Helper()
	ok(r.t, r.Register(r.ctx, testCommands))
	ctx, stop := context.WithCancel(r.ctx)
	r.stop, r.stopped = stop, make(chan struct{})
	go func() {
		defer close(r.stopped)
		r.err = r.Listen(ctx, r)
	}()
	r.t.Cleanup(func() { stop(); <-r.stopped })
}

func (r *rig) Handle(ctx context.Context, request chat.Request) chat.Reply {
	var handler handlerFunc
	r.locked(func() { handler, r.requests = r.handler, append(r.requests, request) })
	reply := handler(ctx, request)
	if reply.OnSent == nil {
		reply.OnSent = func(posted bool) { r.locked(func() { r.settled = append(r.settled, posted) }) }
	}
	return reply
}

func (r *rig) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

// take returns what one of the rig's lists has gathered, and empties it.
func take[T any](r *rig, list *[]T) (taken []T) {
	r.locked(func() { taken, *list = *list, nil })
	return taken
}

func (r *rig) handleWith(h handlerFunc) { r.locked(func() { r.handler = h }) }

func (r *rig) replyWith(reply chat.Reply) {
	r.handleWith(func(context.Context, chat.Request) chat.Reply { return reply })
}

// done waits until an action has been answered in full.
func (r *rig) done(a *standin.Action, err error) standin.Reply {
	r.t.Helper()
	ok(r.t, err)
	_, err = a.Wait(r.ctx)
	ok(r.t, err)
	ok(r.t, r.Idle(r.ctx))
	return a.Reply()
}

func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	for !holds() {
		if sleep(r.ctx, 2*time.Millisecond) != nil {
			r.t.Fatalf("never %s; the log:\n%s", what, &r.logged)
		}
	}
}

func (r *rig) untilLogged(text string, times int) {
	r.t.Helper()
	r.until("logged "+text, func() bool { return strings.Count(r.logged.String(), text) >= times })
}

func (r *rig) inDM() standin.Client { return r.dom.User.In(r.dom.User.DM()) }

func (r *rig) send(to *standin.Channel, m chat.Message, nonce string) (chat.MessageID, error) {
	return r.Send(r.ctx, chat.ChannelID(to.ID), m, nonce)
}

func (r *rig) calls(route standin.Route) (calls []standin.Request) {
	for _, request := range r.discord.Requests() {
		if request.Route == route {
			calls = append(calls, request)
		}
	}
	return calls
}

// shown words each message as "private: text" or "public: text".
func shown(messages []standin.Message) (lines []string) {
	for _, m := range messages {
		if m.OnlyFor == "" {
			lines = append(lines, "public: "+m.Content)
		} else {
			lines = append(lines, "private: "+m.Content)
		}
	}
	return lines
}

func serve(t testing.TB, h http.HandlerFunc) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

// respond reports true, as a front that has answered does.
func respond(w http.ResponseWriter, status int, body string) bool {
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
	return true
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func says(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error that says %q", err, words)
	}
}
