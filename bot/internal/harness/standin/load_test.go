package standin

import (
	"encoding/json"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

// load runs commands through a bot that does nothing but answer.
func load(r *rig, total, inFlight int) {
	bot := r.connect(0)
	go func() {
		for f := bot.next(); f.closed == 0; f = bot.next() {
			go func() {
				var a Action
				must(0, json.Unmarshal(f.Data, &a))
				r.answer(&a, NewMessage, say("Sealed", "flags", 64))
			}()
		}
	}()
	var started atomic.Int64
	var players sync.WaitGroup
	for i := range inFlight {
		player := r.User("p" + strconv.Itoa(i)).In(r.Channel("t" + strconv.Itoa(i/5)))
		players.Go(func() {
			for started.Add(1) <= int64(total) {
				if _, err := must(player.Slash("/spend points:3")).Wait(r.t.Context()); err != nil {
					r.t.Error(err)
				}
			}
		})
	}
	players.Wait()
}

func TestAForgetfulServerKeepsOnlyCardsAndWhatIsRecent(t *testing.T) {
	r := newRig(t, Config{Forget: true})
	r.actions.Resize(100)
	channel := r.Channel("t0")
	r.card(channel, "Order")
	load(r, 500, 1)
	equal(t, []any{len(r.Record()), len(r.Requests()), contents(channel.Messages())}, "[0 0 [card]]")
	if kept := len(channel.SeenBy(r.User("p0"))); kept > 100 || r.actions.Len() > 100 {
		t.Errorf("it kept %d messages and %d actions", kept, r.actions.Len())
	}
}

func BenchmarkInteraction(b *testing.B) {
	for _, inFlight := range []int{1, 64, 1000} {
		b.Run(strconv.Itoa(inFlight)+" in flight", func(b *testing.B) {
			b.ReportAllocs()
			load(newRig(b, Config{Forget: true}), b.N, inFlight)
		})
	}
}
