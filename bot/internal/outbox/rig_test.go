package outbox

import (
	"bytes"
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// rig is an Outbox on a real store, with a scripted Discord and referee. A key
// is also the name of its channel.
type rig struct {
	*Outbox
	t    *testing.T
	path string
	db   *store.Store
	stop func()
	tune func(*Config)

	mu      sync.Mutex
	calls   []call
	script  func(*call) error // runs before each call to Discord takes effect
	point   func() bool       // runs around each call out; false means the bot is dead
	posts   []*posted
	looks   map[string]string
	notices []string
	log     bytes.Buffer
}

type call struct {
	name    string
	channel chat.ChannelID
	message chat.Message
	nonce   string
	at      time.Time
	lost    bool // set by a script: the call works and its reply is lost
}

type posted struct {
	id      chat.Snowflake
	channel chat.ChannelID
	message chat.Message
	nonce   string
	answers chat.Snowflake
	deleted bool
}

// scenario runs a test on fake time. Content that has "hush" must not be logged.
func scenario(t *testing.T, test func(r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, 12, 25, 0, 0, 0, 0, time.UTC)))
		r := &rig{t: t, path: filepath.Join(t.TempDir(), "jehu.db"), looks: map[string]string{}}
		r.start()
		defer func() { r.stop() }()
		test(r)
		r.stop()
		if strings.Contains(r.log.String(), "hush") {
			t.Errorf("content reached the log:\n%s", &r.log)
		}
	})
}

func (r *rig) start() {
	db, err := store.Open(r.t.Context(), r.path)
	r.ok(err)
	cfg := Config{
		Store: db, Sender: r, Tables: r,
		Say: func(_ context.Context, _ string, line words.Key) string { return string(line) },
		Log: slog.New(slog.NewTextHandler(&r.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
		Draw: func(_ context.Context, picture []byte) (chat.File, error) {
			return chat.File{Name: string(picture)}, nil
		},
	}
	if r.tune != nil {
		r.tune(&cfg)
	}
	r.db, r.Outbox = db, New(cfg)
	ctx, cancel := context.WithCancel(r.t.Context())
	var running sync.WaitGroup
	running.Go(func() { r.Run(ctx) })
	r.stop = func() {
		cancel()
		running.Wait()
		r.ok(db.Close())
	}
	synctest.Wait()
}

func (r *rig) restart(after time.Duration) {
	r.stop()
	time.Sleep(after)
	r.start()
}

func (r *rig) retune(tune func(*Config)) {
	r.tune = tune
	r.restart(0)
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) equal(got, want any) {
	r.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		r.t.Fatalf("-want +got:\n%s", diff)
	}
}

func (r *rig) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

func (r *rig) commit(key string, letters ...chat.Letter) {
	r.ok(r.db.Commit(r.t.Context(), store.Change{Key: key, Messages: new(Outbox).Pack(key, chat.ChannelID(key), r.cfg.Now(), letters)}))
	r.Kick(key)
}

// idle waits until all is delivered, for less time than a parked channel waits.
func (r *rig) idle() {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), 9*time.Minute)
	defer cancel()
	r.ok(r.Idle(ctx))
}

func (r *rig) deliver(key string, letters ...chat.Letter) {
	r.t.Helper()
	r.commit(key, letters...)
	r.idle()
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func say(text string) chat.Letter { return chat.Letter{Message: chat.Message{Content: text}} }

func withButton(text string) chat.Message {
	return chat.Message{Content: text, Rows: []chat.Row{{Buttons: []chat.Button{{ID: "order", Label: "Order"}}}}}
}

func card(text string) chat.Letter { return chat.Letter{Card: "round", Message: withButton(text)} }

func whisper(user chat.UserID, text string) chat.Letter {
	return chat.Letter{Errand: chat.Whisper, User: user, Message: chat.Message{Content: text}}
}

// change gives a key's card a new look, and returns the letter that shows it.
func (r *rig) change(key, text string) chat.Letter {
	r.locked(func() { r.looks[key] = text })
	return chat.Letter{Errand: chat.Refresh, Card: "round"}
}

func (r *rig) Parked(_ context.Context, key string, cause chat.Cause) {
	r.notice("parked", key, causeName(cause))
}

func (r *rig) Mended(_ context.Context, key string) { r.notice("mended", key) }

func (r *rig) Late(_ context.Context, key, card string, by time.Duration) {
	r.notice("late", key, card, by.Round(time.Minute).String())
}

func (r *rig) DMClosed(_ context.Context, key string, user chat.UserID) {
	r.notice("closed", key, string(user))
}

func (r *rig) Card(_ context.Context, key, _ string) (look chat.Message, live bool, _ error) {
	r.locked(func() { look, live = withButton(r.looks[key]), r.looks[key] != "" })
	return look, live, nil
}

func (r *rig) notice(words ...string) {
	if r.alive() {
		r.locked(func() { r.notices = append(r.notices, strings.Join(words, " ")) })
	}
	r.alive()
}

func (r *rig) alive() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.point == nil || r.point()
}

func (r *rig) on(script func(*call) error) { r.locked(func() { r.script = script }) }

// fail answers every call of one name with a failure.
func (r *rig) fail(name string, cause chat.Cause) {
	r.on(func(c *call) error {
		if c.name != name {
			return nil
		}
		return &chat.Failure{Cause: cause}
	})
}

// once scripts only the next call of one name.
func (r *rig) once(name string, script func(*call) error) {
	r.on(func(c *call) error {
		if c.name != name {
			return nil
		}
		r.on(nil)
		return script(c)
	})
}

func lose(c *call) error {
	c.lost = true
	return nil
}

func shown(m chat.Message) string {
	text := m.Content
	if len(m.Rows) > 0 {
		text += " [buttons]"
	}
	for _, file := range m.Files {
		text += " [" + file.Name + "]"
	}
	return text
}

// shows checks what a channel has in it.
func (r *rig) shows(channel chat.ChannelID, want ...string) {
	r.t.Helper()
	var got []string
	r.locked(func() {
		for _, p := range r.posts {
			if p.channel == channel && !p.deleted {
				got = append(got, shown(p.message))
			}
		}
	})
	r.equal(got, want)
}

func (r *rig) noticed(want ...string) {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.equal(r.notices, want)
}

func (r *rig) made(names ...string) (calls []call) {
	r.locked(func() {
		calls = slices.DeleteFunc(slices.Clone(r.calls), func(c call) bool { return !slices.Contains(names, c.name) })
	})
	return calls
}

func (r *rig) pending(want int) {
	r.t.Helper()
	got, err := r.Pending(r.t.Context())
	r.ok(err)
	r.equal(got, want)
}

// tables is a rig with one of its answers replaced.
type tables struct {
	*rig
	card   func(ctx context.Context, key, name string) (chat.Message, bool, error)
	mended func(ctx context.Context, key string)
}

func (t tables) Card(ctx context.Context, key, name string) (chat.Message, bool, error) {
	if t.card == nil {
		return t.rig.Card(ctx, key, name)
	}
	return t.card(ctx, key, name)
}

func (t tables) Mended(ctx context.Context, key string) {
	if t.mended == nil {
		t.mended = t.rig.Mended
	}
	t.mended(ctx, key)
}
