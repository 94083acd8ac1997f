package standin

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"time"
)

// excusedRefusals is how many 429s a bucket gives in one span without blame,
// since calls that were already on their way can't have known.
const excusedRefusals = 2

// routeLimits counts each route apart for each channel, guild and token.
type routeLimits struct {
	requests int // in a span; 0 for no limit
	span     time.Duration
	buckets  recent[*window]
}

// LimitRoutes allows each route so many requests in a span of real time, and
// states that in every response's headers. Discord doesn't publish its numbers.
// First answers to interactions have no limit, and 0 requests lifts them all.
func (s *Server) LimitRoutes(requests int, span time.Duration) {
	s.change(func() {
		s.routeLimits = routeLimits{requests: requests, span: span, buckets: recent[*window]{limit: recentLimit}}
	})
}

// take counts a call, and gives its wait if it is one too many.
func (l *routeLimits) take(c *call) (wait time.Duration, hammered bool) {
	if l.requests == 0 || c.Route == Callback {
		return 0, false
	}
	owner := c.http.PathValue("channel") + c.http.PathValue("guild") + c.http.PathValue("token")
	bucket, ok := l.buckets.get(c.http.Pattern + owner)
	if !ok {
		bucket = &window{length: l.span}
		l.buckets.put(c.http.Pattern+owner, bucket)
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
