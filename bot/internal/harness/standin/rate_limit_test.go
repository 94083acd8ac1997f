package standin

import (
	"testing"
	"time"
)

func TestARouteIsLimitedInEachChannelAndIgnoringThatIsBlamed(t *testing.T) {
	r := newRig(t, Config{})
	r.LimitRoutes(1, time.Hour)
	id := r.send(r.table, say("x")).is(200, 0).ID
	for range excusedRefusals {
		r.send(r.table, say("x")).is(429, 0)
	}
	r.patch(r.table, id, say("y")).is(200, 0)
	r.send(r.Channel("other"), say("x")).is(200, 0)
	r.blamed("")
	r.send(r.table, say("x")).is(429, 0)
	r.blamed("limit was ignored")
	equal(t, contents(r.table.Messages()), []string{"y"})
}
