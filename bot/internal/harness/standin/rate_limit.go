package standin

import (
	"fmt"
	"hash/crc32"
	"math"
	"net/http"
	"strconv"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// excusedRefusals is how many 429s a bucket gives in one span without blame,
// since calls that were already on their way can't have known.
const excusedRefusals = 2

// routeLimits counts each route apart for each channel, guild and token.
type routeLimits struct {
	requests int // in a span; 0 for no limit
	span     time.Duration
	buckets  *lru.Cache[string, *window]
}

// LimitRoutes allows each route so many requests in a span of real time, and
// states that in every response's headers. Discord doesn't publish its numbers.
// First answers to interactions have no limit, and 0 requests lifts them all.
func (s *Server) LimitRoutes(requests int, span time.Duration) {
	s.change(func() {
		s.routeLimits = routeLimits{requests: requests, span: span, buckets: newRecent[*window](recentLimit)}
	})
}

// take counts a call, and gives its wait if it is one too many.
func (l *routeLimits) take(c *call) (wait time.Duration, hammered bool) {
	if l.requests == 0 || c.Route == Callback {
		return 0, false
	}
	owner := c.http.PathValue("channel") + c.http.PathValue("guild") + c.http.PathValue("token")
	bucket, ok := l.buckets.Get(c.http.Pattern + owner)
	if !ok {
		bucket = &window{length: l.span}
		l.buckets.Add(c.http.Pattern+owner, bucket)
	}
	over := bucket.count(c.At) - l.requests
	left := bucket.ends.Sub(c.At).Truncate(time.Millisecond) + time.Millisecond
	c.header.Set("X-RateLimit-Bucket", fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(c.http.Pattern))))
	c.header.Set("X-RateLimit-Limit", strconv.Itoa(l.requests))
	c.header.Set("X-RateLimit-Remaining", strconv.Itoa(max(0, -over)))
	c.header.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(bucket.ends.UnixMilli())/1000))
	c.header.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", left.Seconds()))
	if over <= 0 {
		return 0, false
	}
	return left, over > excusedRefusals && owner != ""
}

// window counts requests in fixed spans. Unlike a token bucket, it allows no
// burst on top of the steady rate.
type window struct {
	length time.Duration
	ends   time.Time
	n      int
}

func (w *window) count(at time.Time) int {
	if !at.Before(w.ends) {
		w.ends, w.n = at.Add(w.length), 0
	}
	w.n++
	return w.n
}

// rateLimit is the body of a 429.
type rateLimit struct {
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after"`
	Global     bool    `json:"global"`
}

func limited(wait time.Duration, global bool) outcome {
	return outcome{http.StatusTooManyRequests, rateLimit{"You are being rate limited.", wait.Seconds(), global}}
}

func (l rateLimit) setHeaders(h http.Header) {
	h.Set("Retry-After", strconv.Itoa(int(math.Ceil(l.RetryAfter))))
	if l.Global {
		h.Set("X-RateLimit-Global", "true")
		h.Set("X-RateLimit-Scope", "global")
		return
	}
	h.Set("X-RateLimit-Scope", "user")
	h.Set("X-RateLimit-Remaining", "0")
	h.Set("X-RateLimit-Reset-After", strconv.FormatFloat(l.RetryAfter, 'f', 3, 64))
}
