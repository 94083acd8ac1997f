package discord

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// closeWait bounds the waits on discordgo's Close, which sleeps for a second.
const closeWait = 5 * time.Second

// link is one gateway session, over as many connections as it is resumed on.
type link struct {
	*Client
	session *discordgo.Session
	address atomic.Pointer[url.URL]
	started atomic.Bool // READY has come
	socket  atomic.Pointer[socket]
	// stuck is set when a call into the session never returned. Its lock may
	// be held for good, so the session can't be used again.
	stuck bool
}

// ending is how a connection ended.
type ending struct {
	cause     string
	code      int
	resumable bool
	lasted    time.Duration
}

func (s *shard) newLink(address *url.URL) *link {
	l := &link{Client: s.Client, session: s.newSession()}
	l.address.Store(address)
	l.session.ShardID, l.session.ShardCount = s.id, s.gate.shards
	l.session.Identify.Intents = discordgo.IntentDirectMessages
	l.session.Compress = false
	l.session.Client = &http.Client{Transport: placeholderGateway{}}
	l.session.Dialer = &websocket.Dialer{Proxy: l.aim, NetDialContext: l.dial}
	// Events come in order only this way. It is safe as long as the handler
	// neither blocks nor calls the session.
	l.session.SyncEvents = true
	l.session.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		switch e.Type {
		case "READY":
			l.noteReady(e.RawData)
			fallthrough
		case "RESUMED":
			l.socket.Load().markReady()
		default:
			s.dispatch(e)
		}
	})
	return l
}

func (l *link) noteReady(event []byte) {
	var ready struct {
		ResumeURL string `json:"resume_gateway_url"`
		User      object `json:"user"`
	}
	_ = discordgo.Unmarshal(event, &ready) // both fields can be done without
	if address, err := gatewayURL(ready.ResumeURL, l.api); err == nil {
		l.address.Store(address)
	}
	if ready.User.ID != "" {
		l.self.Store(&ready.User.ID)
	}
	l.started.Store(true)
}

// open connects, and reports whether READY or RESUMED came in time.
func (l *link) open(ctx context.Context) (*socket, bool) {
	sock := newSocket(!l.started.Load(), l.timing.Silence)
	l.socket.Store(sock)
	opened := make(chan struct{})
	go func() {
		defer close(opened)
		if l.session.Open() != nil {
			sock.cut("the connection could not be opened")
			_ = sock.Close()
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

// finish waits for discordgo to let go of a socket that is down.
func (l *link) finish(ctx context.Context, sock *socket) ending {
	end := sock.ending()
	end.resumable = end.resumable && l.started.Load() && !l.stuck && fatalClose(end.code) == nil
	if end.resumable {
		select {
		case <-sock.released:
		case <-ctx.Done():
		case <-time.After(closeWait):
			end.resumable = false
		}
	}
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
func (l *link) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	sock := l.socket.Load()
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
