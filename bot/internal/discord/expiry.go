package discord

import (
	"net/http"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// getDate is the cheapest route, and is called only for its response's date.
var getDate = route{method: http.MethodGet, template: "/gateway"}

// answerWithin is how long Discord waits before it tells someone that their
// command failed.
const answerWithin = 3 * time.Second

// expired reports whether Discord has stopped waiting for an answer. Our
// estimate of Discord's time drifts over an idle week. So where only the estimate
// says that a request is late, Discord is asked for the date.
func (d *dispatcher) expired(id chat.Snowflake) bool {
	due := id.Time().Add(answerWithin)
	if !d.Now().After(due) {
		return false
	}
	d.askingDate.Lock()
	defer d.askingDate.Unlock()
	if shown, now := d.clock.read(); !shown.After(due) && now.Sub(shown) > time.Second {
		_ = d.briefly(d.working, call{route: getDate}) // if it fails, the estimate stands
	}
	return d.Now().After(due)
}
