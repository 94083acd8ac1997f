// Package discord connects the bot to Discord. It is the only importer of
// discordgo, and speaks to the rest of the bot in package chat's types.
//
// No token, URL or user's text leaves it in an error or a log line.
package discord

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// DefaultAPIURL is Discord's own address.
const DefaultAPIURL = "https://discord.com/api/v10"

// ErrBadToken means that Discord does not know the bot's token.
var ErrBadToken = errors.New("the bot's token was refused by Discord: open your application at " +
	"https://discord.com/developers/applications, choose Bot, then Reset Token, and put the new token in DISCORD_TOKEN")

// Config says whom to connect as, and where.
type Config struct {
	// Token is the bot's token, without a "Bot " prefix.
	Token string
	// APIURL is the base of every REST route, such as DefaultAPIURL. It has
	// no default, so that a test can't reach Discord by leaving it out.
	APIURL string
	Log    *slog.Logger
	// Say words the few lines that the connector says by itself, for a user's
	// locale or for "". Listen needs it.
	Say func(locale string, key words.Key) string
	// OnGateway, if set, is told when every shard has become connected, and
	// when that stops being so. Calls alternate, start with true, never
	// overlap, and end before Listen returns.
	OnGateway func(up bool)
	// OnGone, if set, is told the id of a channel or thread that has been deleted,
	// or of a server that has removed the bot.
	OnGone func(ctx context.Context, id string)
	// Now measures the time that has passed since Discord last showed its own.
	// Nil means time.Now, whose monotonic reading no setting of the clock moves.
	Now    func() time.Time
	Timing Timing
}

// Timing holds the waits that tests shrink. A zero field takes its default.
type Timing struct {
	Defer      time.Duration // a handler's time before its interaction is deferred
	Answer     time.Duration // Discord's time for a first response
	Request    time.Duration // for one REST call or download
	PerMiB     time.Duration // added to Request for each MiB of files that a call uploads
	Retry      time.Duration // before a reply's second attempt
	Open       time.Duration // from dialling the gateway to its READY
	Silence    time.Duration // after a heartbeat, before the link counts as dead
	Backoff    time.Duration // before reconnecting or registering again, when it doubles; and between lookups
	MaxBackoff time.Duration
	Lasted     time.Duration // the age at which a connection resets the backoff
	Identify   time.Duration // between two identifies of one bucket
	// Steady replaces Config.Now in a test that sets its clock back and forth,
	// and so has no monotonic reading.
	Steady func() time.Time
}

func (t Timing) withDefaults() Timing {
	return Timing{
		Defer:      cmp.Or(t.Defer, 2*time.Second),
		Answer:     cmp.Or(t.Answer, 3*time.Second),
		Request:    cmp.Or(t.Request, 15*time.Second),
		PerMiB:     cmp.Or(t.PerMiB, 30*time.Second), // so that 24 MiB end within a token's 15 minutes
		Retry:      cmp.Or(t.Retry, 100*time.Millisecond),
		Open:       cmp.Or(t.Open, 20*time.Second),
		Silence:    cmp.Or(t.Silence, 15*time.Second),
		Backoff:    cmp.Or(t.Backoff, time.Second),
		MaxBackoff: cmp.Or(t.MaxBackoff, 2*time.Minute),
		Lasted:     cmp.Or(t.Lasted, 2*time.Minute),
		Identify:   cmp.Or(t.Identify, 5*time.Second),
	}
}

// Client is one bot's connection. Its methods may be called concurrently.
type Client struct {
	token     string
	api       *url.URL
	log       *slog.Logger
	timing    Timing
	onGone    func(context.Context, string)
	say       func(locale string, key words.Key) string
	transport *http.Transport
	// rest is apart from the shards' sessions, whose locks can hang.
	rest     *discordgo.Session
	limits   limits
	clock    clock
	servers  *lru.Cache[chat.GuildID, serverName]
	self     atomic.Pointer[string] // the bot's user id
	app      atomic.Pointer[string] // its application's id
	commands atomic.Pointer[runnable]
	dms      *lru.Cache[chat.ChannelID, struct{}] // those that OpenDM gave
	panels   *panels
	emoji    *lru.Cache[chat.GuildID, emojiList]
	threads  memberships[chat.ChannelID]
	joined   memberships[chat.GuildID]
	// lookups keeps those of servers within what the outbox leaves of the global limit.
	lookups  *rate.Limiter
	presence presence
	inFlight inFlight
}

// idleConnections keeps a burst of calls from opening new connections.
const idleConnections = 256

// New checks cfg and makes a client. It contacts nobody.
func New(cfg Config) (*Client, error) {
	api, err := url.Parse(strings.TrimRight(strings.TrimSpace(cfg.APIURL), "/"))
	if err != nil || api.Hostname() == "" || api.RawQuery != "" || (api.Scheme != "http" && api.Scheme != "https") {
		return nil, errors.New("DISCORD_API_URL is not a web address: leave it unset, or write it like " + DefaultAPIURL)
	}
	if cfg.Token == "" || strings.ContainsFunc(cfg.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("DISCORD_TOKEN is empty, or holds a space or another character that no token has: copy it again")
	}
	c := &Client{
		token:  "Bot " + cfg.Token,
		panels: newPanels(),
		emoji:  newCache[chat.GuildID, emojiList](emojiListsKept),
		api:    api,
		say:    cfg.Say,
		onGone: cfg.OnGone,
		log:    cmp.Or(cfg.Log, slog.New(slog.DiscardHandler)),
		timing: cfg.Timing.withDefaults(),

		servers: newCache[chat.GuildID, serverName](serverNamesKept),
		dms:     newCache[chat.ChannelID, struct{}](membershipsKept),
		threads: newMemberships[chat.ChannelID](),
		joined:  newMemberships[chat.GuildID](),

		transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			MaxIdleConnsPerHost: idleConnections,
			IdleConnTimeout:     90 * time.Second,
			TLSHandshakeTimeout: 10 * time.Second,
			ForceAttemptHTTP2:   true,
			// Without pings, a dead HTTP/2 connection would swallow every call.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 20 * time.Second, PingTimeout: 5 * time.Second},
		},
	}
	switch {
	case cfg.Timing.Steady != nil:
		c.clock.host = cfg.Timing.Steady
	case cfg.Now != nil:
		c.clock.host = cfg.Now
	default:
		c.clock.host = time.Now
	}
	c.lookups = rate.NewLimiter(rate.Every(c.timing.Backoff), 2)
	c.presence.changed = cfg.OnGateway
	c.rest = c.newSession()
	return c, nil
}

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // It fails only for a size below 1.
	return cache
}

// newSession makes a session that never retries, reconnects, caches or logs.
// Even discordgo's errors can quote an event.
func (c *Client) newSession() *discordgo.Session {
	s, _ := discordgo.New(c.token) // it has no way to fail
	s.LogLevel = discordgo.LogError - 1
	s.MaxRestRetries = 0
	s.ShouldRetryOnRateLimit = false
	s.ShouldReconnectOnError = false
	s.StateEnabled = false
	return s
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
