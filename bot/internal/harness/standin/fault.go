package standin

import (
	"cmp"
	"math"
	"math/rand/v2"
	"net/http"
	"time"
)

// FaultKind is a way for a REST call to go wrong. The call itself has no
// effect, unless its kind says "takes effect".
type FaultKind int

// The kinds of Fault.
const (
	BadGateway      FaultKind = iota + 1 // 502
	BadGatewayAfter                      // takes effect, then 502
	Limited                              // 429 with retry_after
	LimitedGlobally                      // the same, with global set
	LimitedBare                          // 429 in JSON, without retry_after
	LimitedHTML                          // 429 that is not JSON
	Forbidden                            // 403, code 50013
	Rejected                             // 400, code 200000
	LostReply                            // takes effect, then the connection is cut
	Dropped                              // the connection is cut
	Hang                                 // no answer until the bot gives up; or takes effect after Wait
	SwitchedOff                          // 400, code 40004: sending is disabled for a while
)

// Fault makes REST calls go wrong.
type Fault struct {
	Route   Route // empty for all
	Kind    FaultKind
	Channel *Channel // if set, only calls whose path names it
	// Times is how many calls go wrong. Left at 0 it is one, or with a Chance
	// any number.
	Times int
	// Chance, if set, picks the calls at random, from Seed.
	Chance float64
	Seed   uint64
	// Wait is a 429's retry_after (default 50 ms), or how long a Hang lasts.
	Wait time.Duration
}

type pendingFault struct {
	Fault
	random *rand.Rand
	used   bool
}

// Hook is called twice for a request, which waits for it: on arrival, with
// Status 0, and just after taking effect or being refused. If it returns true,
// the connection is cut there. It may call the Server.
type Hook func(Request) (cut bool)

// Inject adds a fault. Where several fit a call, the earliest is used.
func (s *Server) Inject(f Fault) {
	if f.Times == 0 {
		f.Times = 1
		if f.Chance > 0 {
			f.Times = math.MaxInt
		}
	}
	s.change(func() {
		s.faults = append(s.faults, &pendingFault{Fault: f, random: rand.New(rand.NewPCG(f.Seed, uint64(f.Kind)))})
	})
}

// ClearFaults removes every Fault, and returns how many no call had met.
func (s *Server) ClearFaults() (unused int) {
	s.change(func() {
		for _, f := range s.faults {
			if !f.used {
				unused++
			}
		}
		s.faults = nil
	})
	return unused
}

// SetHook replaces the hook. Nil removes it.
func (s *Server) SetHook(hook Hook) { s.change(func() { s.hook = hook }) }

func (s *Server) nextFault(c *call) Fault {
	for _, f := range s.faults {
		fits := f.Times > 0 && (f.Route == "" || f.Route == c.Route) && (f.Channel == nil || f.Channel == c.channel)
		if fits && (f.Chance == 0 || f.random.Float64() < f.Chance) {
			f.Times--
			f.used = true
			return f.Fault
		}
	}
	return Fault{}
}

// perform takes a request through its hook and its fault.
func (s *Server) perform(c *call, run endpoint, fault Fault, hook Hook) outcome {
	cut := func() bool {
		if hook == nil || !hook(c.Request) {
			return false
		}
		if c.action != nil {
			s.change(func() { c.action.disturbed = true })
		}
		return true
	}
	if cut() || fault.Kind == Dropped || fault.Kind == Hang && !s.hang(c, fault.Wait) {
		return outcome{}
	}
	result := fault.outcome()
	if result.status == 0 || fault.Kind == BadGatewayAfter {
		result = s.apply(c, run)
	}
	c.Status = result.status
	if cut() || fault.Kind == LostReply {
		return outcome{}
	}
	if fault.Kind == BadGatewayAfter {
		return fault.outcome()
	}
	return result
}

// hang reports whether the wait ran out with the bot still listening.
func (s *Server) hang(c *call, wait time.Duration) bool {
	select {
	case <-time.After(cmp.Or(wait, math.MaxInt64)):
		return true
	case <-c.http.Context().Done():
	case <-s.closed:
	}
	return false
}

func (f Fault) outcome() outcome {
	switch f.Kind {
	case BadGateway, BadGatewayAfter:
		return outcome{http.StatusBadGateway, "<html>502 Bad Gateway</html>"}
	case Limited, LimitedGlobally:
		return limited(cmp.Or(f.Wait, 50*time.Millisecond), f.Kind == LimitedGlobally)
	case LimitedBare:
		return outcome{http.StatusTooManyRequests, object{"message": "You are being rate limited."}}
	case LimitedHTML:
		return outcome{http.StatusTooManyRequests, "<html>error code: 1015</html>"}
	case Forbidden:
		return outcome{http.StatusForbidden, missingPermissions()}
	case SwitchedOff:
		return outcome{http.StatusBadRequest, refuse(0, 40004, "Send messages has been temporarily disabled")}
	case Rejected:
		return outcome{http.StatusBadRequest, refuse(0, 200000, "Message was blocked by automatic moderation")}
	}
	return outcome{}
}
