package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

var getGateway = route{method: http.MethodGet, template: "/gateway/bot"}

// reserve is how many of the day's identifies are never used. At none left,
// Discord resets the bot's token.
const reserve = 20

// gate rations identifies, which are the gateway's logins. Discord allows only so
// many at once, and so many a day.
type gate struct {
	*Client
	shards int
	// Each bucket holds a token while one of its shards may not identify.
	buckets []chan struct{}

	mu      sync.Mutex
	url     *url.URL
	budget  discordgo.SessionInformation
	checked time.Time
}

func (c *Client) newGate(ctx context.Context) (*gate, error) {
	g := &gate{Client: c}
	shards, err := g.ask(ctx)
	if err != nil {
		return nil, err
	}
	g.shards = max(shards, 1)
	for range max(g.budget.MaxConcurrency, 1) {
		g.buckets = append(g.buckets, make(chan struct{}, 1))
	}
	return g, nil
}

// ask renews the address and the budget, and returns the advised shard count.
func (g *gate) ask(ctx context.Context) (int, error) {
	var plan discordgo.GatewayBotResponse
	if f := g.untilAnswered(ctx, call{route: getGateway, into: &plan}); f != nil {
		return 0, startError(ctx, "finding the gateway", f)
	}
	address, err := gatewayURL(plan.URL, g.api)
	if err != nil {
		return 0, err
	}
	g.url, g.budget, g.checked = address, plan.SessionStartLimit, time.Now()
	return plan.Shards, nil
}

// awaitTurn waits until a shard may identify, and returns where. The shard calls
// done once its attempt is over.
func (g *gate) awaitTurn(ctx context.Context, shard int) (address *url.URL, done func(), err error) {
	bucket := g.buckets[shard%len(g.buckets)]
	select {
	case bucket <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	done = func() { time.AfterFunc(g.timing.Identify, func() { <-bucket }) }
	address, err = g.spend(ctx)
	if err != nil {
		done()
	}
	return address, done, err
}

// spend takes one identify from the day's budget. Discord keeps the count, so
// it holds across restarts too.
func (g *gate) spend(ctx context.Context) (*url.URL, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for {
		if time.Since(g.checked) >= g.timing.Identify {
			if _, err := g.ask(ctx); errors.Is(err, ErrBadToken) || ctx.Err() != nil {
				return nil, cmp.Or(err, ctx.Err())
			} else if err != nil {
				// This call worked at the start, so its failure may be temporary.
				g.log.Error("the gateway can't be found; trying again", "error", err)
				_ = sleep(ctx, g.timing.MaxBackoff) // the next ask sees if ctx has ended
				continue
			}
		}
		if g.budget.Total == 0 || g.budget.Remaining > reserve {
			g.budget.Remaining--
			return g.url, nil
		}
		reset := time.Duration(g.budget.ResetAfter) * time.Millisecond
		g.log.Error("the bot has nearly used up the day's logins, and waits so that Discord won't reset its token; "+
			"look for a crash loop or a second bot with this token", "left", g.budget.Remaining, "reset_in", reset)
		if err := sleep(ctx, max(g.timing.Identify, min(reset, g.timing.MaxBackoff))); err != nil {
			return nil, err
		}
	}
}

// gatewayURL checks an address that the token will be sent to. If the API
// is at a loopback address, the gateway must be too.
func gatewayURL(raw string, api *url.URL) (*url.URL, error) {
	u, err := url.Parse(raw)
	switch {
	case err != nil || u.Hostname() == "" || (u.Scheme != "ws" && u.Scheme != "wss"):
		return nil, errors.New("the API named no usable gateway: check DISCORD_API_URL")
	case isLoopback(api.Hostname()) && !isLoopback(u.Hostname()):
		return nil, errors.New("DISCORD_API_URL is on this machine, but the gateway that it names is not: " +
			"have it name a local gateway, or unset it to reach Discord")
	}
	return u, nil
}
