// Package standin is a strict local Discord on loopback: REST and a gateway
// for the bot, and a Client for each person who talks to it.
//
// What Discord would refuse is refused with Discord's status and code. Where
// the bot is to blame, as with a limit passed or a second answer, that is also
// kept in Violations. Mishaps of the world, such as closed DMs, lost
// permissions, a wrong token or an injected Fault, are not violations.
//
//	s, _ := standin.Start(standin.Config{})
//	defer s.Close()
//	// Run the bot with s.URL() and s.Token().
//	_ = s.WaitReady(ctx)
//	spend, _ := s.User("dom").In(s.Channel("table")).Slash("/spend points:3")
//	reply, _ := spend.Wait(ctx)
//
// Not modelled: the daily limit on new commands, buckets that routes share, the
// gateway's limit on sends, guild commands, and the events of any intent but
// DIRECT_MESSAGES. A route that is not served is a violation.
//
// Everything is safe for concurrent use.
package standin

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// BotID is the id of the bot's user and of its application.
const BotID = "900000000000000001"

// Config adjusts a Server. Its zero value is Discord as documented.
type Config struct {
	// Now drives ids, dates, nonces, the life of tokens and the daily identify limit.
	Now   func() time.Time
	Token string
	// AnswerWithin is the real time allowed for a first answer, from the
	// event's delivery. The default is 3 seconds.
	AnswerWithin time.Duration
	NonceWindow  time.Duration // default 2 minutes
	Heartbeat    time.Duration // default 41.25 seconds
	Shards       int           // the recommended count; default 1
	Identifies   int           // allowed in a day; default 1000
	// IdentifyGap is the real time required between identifies. Discord's is
	// 5 seconds, and the default is none.
	IdentifyGap time.Duration
	// Locale is the language of every user and guild that has not set its own.
	// The default is en-US.
	Locale string
	// Inspect, if set, judges each request too. Its error is a violation.
	Inspect func(Request) error
	// RateLimit enforces 50 requests a second of real time.
	RateLimit bool
	// Forget keeps memory flat: no Record or Requests, none of the bytes of
	// the bot's files, and only recent messages and interactions.
	Forget bool
}

// Server is one Discord, with one bot.
type Server struct {
	config Config
	host   string
	http   *http.Server
	closed chan struct{}

	mu          sync.Mutex
	lastID      uint64
	users       map[string]*User // by id
	guilds      map[string]*Guild
	channels    map[string]*Channel
	app         Application
	actions     *lru.Cache[string, *Action] // by token
	nonces      *lru.Cache[string, nonce]
	hosted      map[string][]byte // files, by id
	record      []Entry
	requests    []Request
	violations  []string
	faults      []*pendingFault
	hook        Hook
	second      window // of the global rate limit
	routeLimits routeLimits
	gateway     gateway
	version     uint64
	changed     chan struct{}
}

// Start listens on a free loopback port.
func Start(config Config) (*Server, error) {
	if config.Now == nil {
		config.Now = time.Now
	}
	config.Token = cmp.Or(config.Token, "stand-in.bot.token")
	config.AnswerWithin = cmp.Or(config.AnswerWithin, 3*time.Second)
	config.NonceWindow = cmp.Or(config.NonceWindow, 2*time.Minute)
	config.Heartbeat = cmp.Or(config.Heartbeat, 41250*time.Millisecond)
	config.Locale = cmp.Or(config.Locale, "en-US")
	config.Shards = cmp.Or(config.Shards, 1)
	config.Identifies = cmp.Or(config.Identifies, 1000)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("starting the stand-in: %w", err)
	}
	s := &Server{
		config:   config,
		host:     listener.Addr().String(),
		closed:   make(chan struct{}),
		second:   window{length: time.Second},
		users:    map[string]*User{},
		guilds:   map[string]*Guild{},
		channels: map[string]*Channel{},
		hosted:   map[string][]byte{},
	}
	s.gateway = gateway{server: s, links: map[*link]bool{}, sessions: map[int]*session{}}
	s.app = Application{server: s, settings: Settings{UserInstalls: true, Public: true}}
	kept := math.MaxInt
	if config.Forget {
		kept = recentLimit
	}
	s.actions, s.nonces = newRecent[*Action](kept), newRecent[nonce](kept)
	s.users[BotID] = &User{server: s, ID: BotID, Name: "Jehu"}
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // Serve ends only at Close.
	return s, nil
}

// Close cuts every connection. It can be called more than once.
func (s *Server) Close() {
	s.mu.Lock()
	select {
	case <-s.closed:
	default:
		close(s.closed)
	}
	s.mu.Unlock()
	_ = s.http.Close()
	s.Disrupt(Drop)
}

// URL is the base of the REST API, ending in /api/v10.
func (s *Server) URL() string { return "http://" + s.host + apiPath }

// Token is the only bot token that the server accepts, without "Bot ".
func (s *Server) Token() string { return s.config.Token }

// Violations lists what the bot has done wrong, oldest first.
func (s *Server) Violations() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.violations)
}

func (s *Server) violate(format string, args ...any) {
	s.violations = append(s.violations, fmt.Sprintf(format, args...))
}

// Changed waits until anything has changed since a version that it returned
// earlier, or until ctx ends, and returns the current version. Begin with 0.
func (s *Server) Changed(ctx context.Context, since uint64) uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.version == since {
		if s.changed == nil {
			s.changed = make(chan struct{})
		}
		changed := s.changed
		s.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		case <-s.closed:
		}
		s.mu.Lock()
	}
	return s.version
}

// Await tries done after every change, until it is true or ctx ends.
func (s *Server) Await(ctx context.Context, done func() bool) error {
	for version := uint64(0); !done(); version = s.Changed(ctx, version) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.closed:
			return net.ErrClosed
		default:
		}
	}
	return nil
}

// WaitReady waits until the bot is Online and has registered its commands.
func (s *Server) WaitReady(ctx context.Context) error {
	return s.Await(ctx, func() bool { return s.Online() && len(s.Commands()) > 0 })
}

func (s *Server) touch() {
	s.version++
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// change makes a change from outside the lock.
func (s *Server) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	s.touch()
}
