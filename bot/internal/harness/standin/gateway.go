package standin

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	gatewayPath = "/gateway"
	resumePath  = "/resume"
)

// The gateway's opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11
)

// gateway is the websocket side of a Server, and is under its lock.
type gateway struct {
	server   *Server
	links    map[*link]bool
	sessions map[int]*session // the newest of each shard
	shards   int              // as the bot last identified
	trouble  []Trouble        // for the next connections
	stats    GatewayStats
	revoked  bool

	dayStart     time.Time
	today        int // identifies since dayStart
	lastIdentify time.Time
}

// link is one websocket. Its fields are under the server's lock.
type link struct {
	socket  *websocket.Conn
	queue   []frame
	wake    chan struct{}
	session *session
	trouble Trouble // in answer to its Identify or Resume
	pings   int     // unanswered
	mute    bool    // silent or closing: it neither hears nor sends
}

func (l *link) send(f frame) {
	if l.mute {
		return
	}
	l.queue, l.mute = append(l.queue, f), f.closeCode != 0
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (g *gateway) serve(w http.ResponseWriter, r *http.Request) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	l := &link{socket: socket, wake: make(chan struct{}, 1)}
	done := make(chan struct{})
	defer close(done)
	socket.SetPongHandler(func(string) error {
		g.server.change(func() { l.pings-- })
		return nil
	})
	go g.write(l, done)
	g.server.change(func() { g.greet(l, r.URL.Query().Get("v")) })
	for {
		_, data, err := socket.ReadMessage()
		if err != nil {
			g.server.change(func() { g.hangUp(l, err) })
			return
		}
		g.server.change(func() { g.hear(l, data) })
	}
}

func (g *gateway) write(l *link, done <-chan struct{}) {
	defer func() { _ = l.socket.Close() }()
	for {
		select {
		case <-l.wake:
		case <-done:
			return
		case <-g.server.closed:
			return
		}
		g.server.mu.Lock()
		queue := l.queue
		l.queue = nil
		g.server.mu.Unlock()
		for _, f := range queue {
			if l.write(f) != nil {
				return
			}
		}
	}
}

func (l *link) write(f frame) error {
	switch {
	case f.ping:
		return l.socket.WriteMessage(websocket.PingMessage, nil)
	case f.closeCode != 0:
		// Closing at once could reset the connection before the code is read.
		_ = l.socket.NetConn().SetReadDeadline(time.Now().Add(5 * time.Second))
		return l.socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(f.closeCode, ""))
	}
	return l.socket.WriteJSON(f)
}

// Flush waits until the bot has read every event sent so far. It is for events
// that rightly get no answer, such as a replay.
func (s *Server) Flush(ctx context.Context) error {
	s.change(func() {
		for l := range s.gateway.links {
			l.pings++
			l.send(frame{ping: true})
		}
	})
	return s.Await(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		for l := range s.gateway.links {
			if l.pings > 0 && !l.mute {
				return false
			}
		}
		return true
	})
}

func (g *gateway) greet(l *link, version string) {
	g.links[l] = true
	g.stats.Connections++
	if version != "9" && version != "10" {
		g.breach(l, 4012, "the gateway's version is "+version)
		return
	}
	if len(g.trouble) > 0 {
		l.trouble, g.trouble = g.trouble[0], g.trouble[1:]
	}
	if l.trouble.early {
		g.cause(l, l.trouble)
		return
	}
	l.send(frame{Op: opHello, Data: object{"heartbeat_interval": g.server.config.Heartbeat.Milliseconds()}})
}

func (g *gateway) hangUp(l *link, err error) {
	delete(g.links, l)
	var closed *websocket.CloseError
	if errors.As(err, &closed) && !l.mute && (closed.Code == websocket.CloseNormalClosure || closed.Code == websocket.CloseGoingAway) {
		g.endSession(l)
	}
	l.detach()
}

func (l *link) detach() {
	if l.session != nil && l.session.link == l {
		l.session.link = nil
	}
	l.session = nil
}

func (g *gateway) breach(l *link, code int, what string) {
	g.server.violate("gateway: %s (%d)", what, code)
	g.cause(l, CloseWith(code))
}

func (g *gateway) hear(l *link, data []byte) {
	var in incoming
	var login login
	err := json.Unmarshal(data, &in)
	logsIn := in.Op == opIdentify || in.Op == opResume
	if logsIn {
		err = json.Unmarshal(in.Data, &login)
	}
	switch {
	case l.mute:
	case err != nil || len(data) > 4096:
		g.breach(l, 4002, "a payload can't be decoded")
	case in.Op == opHeartbeat:
		g.stats.Heartbeats++
		l.send(frame{Op: opAck})
	case logsIn && l.session != nil:
		g.breach(l, 4005, "identified twice")
	case logsIn && (strings.TrimPrefix(login.Token, "Bot ") != g.server.config.Token || g.revoked):
		g.cause(l, CloseWith(4004))
	case in.Op == opIdentify:
		g.identify(l, login)
	case in.Op == opResume:
		g.resume(l, login)
	case in.Op != opPresence:
		g.breach(l, 4001, "an unknown opcode")
	case l.session == nil:
		g.breach(l, 4003, "a payload came before Identify")
	}
}

func (g *gateway) getAddress(c *call) (any, *apiError) {
	body := object{"url": "ws://" + g.server.host + gatewayPath}
	if c.Path == "/gateway/bot" {
		left := g.identifiesLeft()
		body["shards"] = g.server.config.Shards
		body["session_start_limit"] = object{
			"total": max(1000, g.server.config.Identifies), "remaining": left, "max_concurrency": 1,
			"reset_after": g.dayStart.Add(day).Sub(g.server.config.Now()).Milliseconds(),
		}
	}
	return body, nil
}
