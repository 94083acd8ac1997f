package discord

import (
	"net/http"
	"sync"
	"time"
)

// Now is Discord's clock as best known: the latest time that Discord has shown,
// plus the time elapsed since. It lags a little, and doesn't depend on what the
// host's clock is set to. It is the zero time until Discord has shown one.
func (c *Client) Now() time.Time {
	_, now := c.clock.read()
	return now
}

// clock follows Discord's time from the ids of events and the dates of responses.
type clock struct {
	host func() time.Time // used only for how much time has passed

	mu    sync.Mutex
	shown time.Time // by Discord's clock
	at    time.Time // when it was shown, by the host's
}

// read gives the time that Discord last showed, and what that has become by now.
func (c *clock) read() (shown, now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.shown, c.estimate(c.host())
}

func (c *clock) estimate(at time.Time) time.Time {
	if c.shown.IsZero() {
		return time.Time{}
	}
	return c.shown.Add(max(0, at.Sub(c.at)))
}

// noteEvent takes the time of an event. One that is replayed can be of any age,
// so an event only ever moves the clock forward.
func (c *clock) noteEvent(issued time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if at := c.host(); !issued.Before(c.estimate(at)) {
		c.shown, c.at = issued, at
	}
}

// noteResponse takes the date of a response to a call that began at asked. Discord
// wrote that date between then and now, so it can also set back a clock that is ahead.
func (c *clock) noteResponse(header http.Header, asked time.Time) {
	earliest, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	at := c.host()
	latest := earliest.Add(time.Second + max(0, at.Sub(asked))) // a date is rounded down to a second
	if known := c.estimate(at); known.Before(earliest) || !known.Before(latest) {
		c.shown, c.at = earliest, at
	} else if c.shown.Before(earliest) {
		c.shown, c.at = earliest, at.Add(earliest.Sub(known))
	}
}
