package discord

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

var noon = time.Date(2026, time.December, 25, 12, 0, 0, 0, time.UTC)

// dial is a clock that moves only when it is turned.
type dial struct{ past atomic.Int64 }

func (d *dial) now() time.Time        { return noon.Add(time.Duration(d.past.Load())) }
func (d *dial) turn(by time.Duration) { d.past.Add(int64(by)) }

func TestNowFollowsDiscordsClockAndNotTheHosts(t *testing.T) {
	t.Parallel()
	var theirs, ours dial
	ours.turn(72 * time.Hour)
	r := newRig(t, setup{discord: standin.Config{Now: theirs.now}, now: ours.now})
	equal(t, r.Now(), time.Time{})
	r.listen()
	r.until("connected", r.Connected)
	equal(t, r.Now(), noon)

	inDM := r.inDM()
	inDM.Hold = true
	old := must(inDM.Say("3"))
	theirs.turn(time.Hour + 250*time.Millisecond)
	ours.turn(time.Hour)
	equal(t, r.Now(), noon.Add(time.Hour))
	r.done(r.dom.Slash("/spend"))
	equal(t, r.Now(), theirs.now())
	old.Deliver()
	r.done(old, nil)
	equal(t, r.Now(), theirs.now())

	ours.turn(time.Hour)
	must(r.send(r.table, chat.Message{Content: "any call ends a wrong reading"}, ""))
	equal(t, r.Now(), noon.Add(time.Hour))
}

func TestAServersNameIsAskedForOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	other := chat.GuildID(r.discord.Guild("other").ID)
	r.discord.Inject(standin.Fault{Route: standin.Lookup, Kind: standin.BadGateway})
	var names []string
	for _, id := range []chat.GuildID{other, other, other, "7", "7", ""} {
		names = append(names, r.ServerName(r.ctx, id))
	}
	equal(t, names, []string{"", "other", "other", "", "", ""})
	equal(t, len(r.calls(standin.Lookup)), 3)
}

func TestARequestExpiresByDiscordsClockAlone(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		theirs, ours time.Duration
		expired      bool
	}{
		"just in time":          {3 * time.Second, 3 * time.Second, false},
		"late":                  {4 * time.Second, 4 * time.Second, true},
		"the host has run fast": {0, time.Minute, false},
	} {
		t.Run(name, func(t *testing.T) {
			var theirs, ours dial
			r := online(t, setup{discord: standin.Config{Now: theirs.now}, now: ours.now})
			r.dom.Hold = true
			held := must(r.dom.Slash("/spend"))
			theirs.turn(c.theirs)
			ours.turn(c.ours)
			held.Deliver()
			equal(t, r.heard(held, nil).Expired, c.expired)
		})
	}
}
