package discord

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// closeWait bounds the wait on discordgo's Close.
const closeWait = 5 * time.Second

// link is one gateway session, over as many connections as it is resumed on.
// Each connection has a discordgo session of its own, since the last one sleeps
// for a second with its lock held.
type link struct {
	*shard
	session *discordgo.Session
	address atomic.Pointer[url.URL]
	socket  atomic.Pointer[socket]
	stuck   bool // an Open never returned

	mu       sync.Mutex
	name     string // the session's id, from READY
	sequence int64  // of the last event taken
}

// ending is how a connection ended.
type ending struct {
	cause     string
	code      int
	resumable bool
	lasted    time.Duration
}

func (s *shard) newLink(address *url.URL) *link {
	l := &link{shard: s}
	l.address.Store(address)
	return l
}

func (l *link) sessionFor(sock *socket) *discordgo.Session {
	session := l.newSession()
	session.ShardID, session.ShardCount = l.id, l.gate.shards
	session.Identify.Intents = discordgo.IntentDirectMessages | discordgo.IntentGuilds
	session.Compress = false
	session.Client = &http.Client{Transport: placeholderGateway{}}
	session.Dialer = &websocket.Dialer{Proxy: l.aim, NetDialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return l.dial(ctx, sock)
	}}
	// Events come in order only this way. It is safe as long as the handler
	// neither blocks nor calls the session.
	session.SyncEvents = true
	session.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) { l.take(sock, e) })
	return session
}

// take ignores what an earlier connection still had to say, which a resume replays.
func (l *link) take(from *socket, e *discordgo.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if from != l.socket.Load() {
		return
	}
	l.sequence = max(l.sequence, e.Sequence)
	switch e.Type {
	case "READY":
		l.noteReady(e.RawData)
		fallthrough
	case "RESUMED":
		from.markReady()
	default:
		l.dispatch(e)
	}
}

func (l *link) noteReady(event []byte) {
	var ready struct {
		Session   string   `json:"session_id"`
		ResumeURL string   `json:"resume_gateway_url"`
		User      object   `json:"user"`
		Servers   []object `json:"guilds"`
	}
	_ = discordgo.Unmarshal(event, &ready) // each field can be done without
	for _, server := range ready.Servers {
		l.joined.Add(chat.GuildID(server.ID), membership{member: true})
	}
	if address, err := gatewayURL(ready.ResumeURL, l.api); err == nil {
		l.address.Store(address)
	}
	if ready.User.ID != "" {
		l.self.Store(&ready.User.ID)
	}
	l.name = ready.Session
}

// nextSocket replaces the link's socket with one that resumes where it stopped.
func (l *link) nextSocket() *socket {
	l.mu.Lock()
	defer l.mu.Unlock()
	var resume []byte
	if l.name != "" {
		const opResume = 6
		// Strings and numbers always marshal.
		resume, _ = json.Marshal(struct {
			Op   int            `json:"op"`
			Data map[string]any `json:"d"`
		}{opResume, map[string]any{"token": l.token, "session_id": l.name, "seq": l.sequence}})
	}
	sock := newSocket(resume, l.timing.Silence)
	l.socket.Store(sock)
	return sock
}

// open connects, and reports whether READY or RESUMED came in time.
func (l *link) open(ctx context.Context) (*socket, bool) {
	sock := l.nextSocket()
	session := l.sessionFor(sock)
	l.session = session
	opened := make(chan struct{})
	go func() {
		defer close(opened)
		if session.Open() != nil {
			sock.cut("the connection could not be opened")
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, l.timing.Open)
	defer cancel()
	select {
	case <-opened:
	case <-ctx.Done():
		l.stuck = true
	}
	select {
	case <-sock.ready:
		if !l.stuck {
			return sock, true
		}
	case <-sock.down:
	case <-ctx.Done():
	}
	sock.cut("the gateway did not get ready in time")
	return sock, false
}

// leave ends the session, so that the bot shows as offline at once.
func (l *link) leave(sock *socket) {
	sock.leaving.Store(true)
	go l.session.Close()
	select {
	case <-sock.down:
	case <-time.After(closeWait):
		sock.cut("the bot is stopping")
	}
}

// finish says how a socket that is down ended.
func (l *link) finish(sock *socket) ending {
	l.mu.Lock()
	defer l.mu.Unlock()
	end := sock.ending()
	end.resumable = end.resumable && l.name != "" && !l.stuck && fatalClose(end.code) == nil
	return end
}

// placeholderGateway answers discordgo's question of where the gateway is,
// which it asks only once a session. The address is filled in by aim.
type placeholderGateway struct{}

func (placeholderGateway) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://gateway.invalid"}`))}, nil
}

// aim points a handshake at the current address, in version 10 of the API.
// The dialer's Proxy hook is the only one that sees the request.
func (l *link) aim(handshake *http.Request) (*url.URL, error) {
	address := l.address.Load()
	query := address.Query()
	query.Set("v", "10")
	query.Set("encoding", "json")
	handshake.Host, handshake.URL.Host = address.Host, address.Host
	handshake.URL.Path, handshake.URL.RawQuery = address.Path, query.Encode()
	return nil, nil
}

// dial adds TLS itself, so that the socket sees plain frames.
func (l *link) dial(ctx context.Context, sock *socket) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, l.timing.Open)
	defer cancel()
	conn, err := dialGateway(ctx, l.address.Load(), l.transport)
	if err != nil {
		sock.cut(networkCause(err))
		return nil, err
	}
	sock.attach(conn)
	return sock, nil
}
