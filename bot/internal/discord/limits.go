package discord

import (
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

const resetAfterHeader = "X-Ratelimit-Reset-After"

// limits remembers the rate limits that are used up, and no others, so that
// a call which would get a 429 is not made. A nil one holds nothing back.
type limits struct {
	mu     sync.Mutex
	global time.Time
	status int // of the response that began the global limit
	until  map[allowance]time.Time
	swept  time.Time
}

// allowance is what Discord counts separately: a route in one channel.
type allowance struct {
	route   route
	channel string
}

func allowanceOf(q call) allowance {
	a := allowance{route: q.route}
	if len(q.args) > 0 {
		a.channel = q.args[0]
	}
	return a
}

func (l *limits) check(q call) *failure {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	global, own := time.Until(l.global), time.Until(l.until[allowanceOf(q)])
	if global <= 0 && own <= 0 {
		return nil
	}
	f := failed(chat.Limited, q.route, "held back by a rate limit")
	f.Wait, f.Global = own, global > 0
	if f.Global {
		f.Wait, f.status = global, l.status
	}
	return f
}

// note learns from a response, and from its failure if it is one.
func (l *limits) note(q call, header http.Header, f *failure) {
	var wait time.Duration
	switch {
	case l == nil:
	case f != nil && f.Cause == chat.Limited:
		wait = f.Wait
	case header.Get("X-Ratelimit-Remaining") == "0":
		wait = headerWait(header, resetAfterHeader)
	}
	if wait == 0 {
		return
	}
	now := time.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	if f != nil && f.Global {
		l.global, l.status = now.Add(wait), f.status
		return
	}
	if l.until == nil {
		l.until = map[allowance]time.Time{}
	}
	if now.Sub(l.swept) > time.Minute {
		maps.DeleteFunc(l.until, func(_ allowance, until time.Time) bool { return until.Before(now) })
		l.swept = now
	}
	l.until[allowanceOf(q)] = now.Add(wait)
}
