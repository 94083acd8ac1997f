package outbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/store"
)

// killAt runs play with the bot killed at each point in turn, just before and
// just after every call that it makes, and then restarted soon and much later.
func killAt(t *testing.T, setUp, play, check func(r *rig)) {
	for _, downtime := range []time.Duration{time.Second, 72 * time.Hour} {
		for point, killed := 0, true; killed; point++ {
			t.Run(fmt.Sprint(downtime, " from point ", point), func(t *testing.T) {
				killed = false
				scenario(t, func(r *rig) {
					setUp(r)
					passed := 0
					r.locked(func() {
						r.point = func() bool {
							passed++
							if passed == point+1 {
								killed = true
								_ = r.db.Close() // From here on, nothing is saved.
							}
							return !killed
						}
					})
					play(r)
					pass(10 * time.Second)
					r.stop()
					r.locked(func() { r.point = nil })
					r.restart(downtime)
					r.idle()
					check(r)
					r.pending(0)
				})
			})
			if !killed && point < 4 {
				t.Fatalf("only %d points", point)
			}
		}
	}
}

func TestKilledAtAnyPointARoundIsPostedOnce(t *testing.T) {
	killAt(t, func(r *rig) {
		r.deliver("a", card("first"))
		r.once("send", lose)
	}, func(r *rig) {
		r.commit("a", say("reveal"), say("reveal"), held("roll", 1), card("second"), r.change("a", "1 sealed"), whisper("mia", "your turn"))
	}, func(r *rig) {
		r.shows("a", "first", "reveal", "reveal", "roll", "1 sealed [buttons]")
		r.shows("@mia", "your turn")
	})
}

func TestKilledAtAnyPointADeletedCardComesBackOnce(t *testing.T) {
	killAt(t, func(r *rig) {
		r.deliver("a", card("first"))
		r.locked(func() { r.posts[0].deleted = true })
	}, func(r *rig) {
		r.commit("a", r.change("a", "1 sealed"))
	}, func(r *rig) {
		r.shows("a", "1 sealed [buttons]")
	})
}

func TestKilledAtAnyPointAParkedChannelIsReportedAndSoIsItsMending(t *testing.T) {
	killAt(t, func(r *rig) {
		r.fail("send", chat.Locked)
	}, func(r *rig) {
		r.commit("a", say("reveal"))
		pass(time.Second)
		if r.alive() {
			r.on(nil)
			r.Retry("a")
		}
	}, func(r *rig) {
		r.on(nil)
		r.Retry("a")
		r.idle()
		r.shows("a", "reveal")
		r.equal(slices.Compact(r.notices), []string{"parked a locked", "mended a"})
	})
}

func TestShutdownFinishesTheSendInFlightAndStartsNoOther(t *testing.T) {
	scenario(t, func(r *rig) {
		r.once("send", func(*call) error { time.Sleep(time.Second); return nil })
		r.commit("a", say("1"), say("2"))
		pass(0)
		r.stop()
		r.shows("a", "1")
		r.equal(r.Moving(), false)
		r.equal(r.Idle(r.t.Context()) != nil, true)
		r.start()
		r.idle()
		r.shows("a", "1", "2")
		r.equal(len(r.made("send")), 2)
	})
}

func TestAPanicCostsOneAttempt(t *testing.T) {
	scenario(t, func(r *rig) {
		r.once("send", func(c *call) error { panic(c.message.Content) })
		r.deliver("a", say("hush"))
		r.shows("a", "hush")
	})
}

func TestARowThatCannotBeReadIsDropped(t *testing.T) {
	scenario(t, func(r *rig) {
		r.ok(r.db.Commit(r.t.Context(), store.Change{Key: "a", Messages: []store.Message{
			{Key: "a", Lane: postLane, Body: []byte("hush")},
			{Key: "a", Lane: postLane, Body: []byte(`{"v":2,"kind":"post","channel":"a","nonce":"n"}`)},
		}}))
		r.deliver("a", say("next"))
		r.shows("a", "next")
	})
}

func TestRowsOfTheFirstVersionAreStillDelivered(t *testing.T) {
	scenario(t, func(r *rig) {
		r.ok(r.db.Commit(r.t.Context(), store.Change{Key: "a", Messages: []store.Message{{Key: "a", Lane: "post", Body: []byte(
			`{"v":1,"kind":"post","nonce":"n","channel":"a","at":"2026-12-24T23:00:00Z","card":"round","picture":"dHJhY2s=",
			"message":{"content":"1","rows":[{"buttons":[{"id":"b","label":"B"}]}]}}`)}}}))
		r.restart(0)
		r.idle()
		r.shows("a", "1 [buttons] [track]")
		r.noticed("late a round 1h0m0s")
	})
}

func TestAPurgeInMidSendIsHarmless(t *testing.T) {
	for _, result := range []error{nil, &chat.Failure{Cause: chat.NoAccess}} {
		scenario(t, func(r *rig) {
			r.once("send", func(*call) error {
				purge := store.Change{Key: "a", Purge: true, Messages: new(Outbox).Pack("a", "a", time.Now(), []chat.Letter{say("deleted")})}
				r.ok(r.db.Commit(r.t.Context(), purge))
				return result
			})
			r.deliver("a", card("first"), say("never"))
			r.deliver("a", r.change("a", "never"))
			if result == nil {
				r.shows("a", "first [buttons]", "deleted")
			} else {
				r.shows("a", "deleted")
			}
			r.noticed()
		})
	}
}

func TestAnErasedUserIsInNoPendingMessageAndTheRestIsDeliveredOnce(t *testing.T) {
	const user, longer = "314159265358979323", "3141592653589793239"
	scenario(t, func(r *rig) {
		r.deliver("a", whisper(user, "delivered"))
		r.on(func(c *call) error {
			if c.channel == "a" {
				return lose(c)
			}
			return &chat.Failure{Cause: chat.Passing}
		})
		next := chat.Letter{Picture: []byte("owner " + user), Message: chat.Message{
			Content: "<@" + user + "> and <@7>", Plain: "<@" + user + ">", Pings: []chat.UserID{user, "7"},
			Rows: []chat.Row{
				{Buttons: []chat.Button{{ID: "roll:" + user}}},
				{Menu: &chat.Menu{ID: user, Choices: []chat.Choice{{Value: user}}}},
			},
		}}
		r.commit("a", say("<@"+user+"> wins"), next, whisper(user, "pending"))
		pass(time.Second / 4)
		r.ok(r.db.Commit(r.t.Context(), store.Change{Key: "a", Erase: user, Scrub: new(Outbox).Scrub}))
		r.on(nil)
		r.restart(time.Hour)
		r.idle()

		r.shows("a", "<@"+user+"> wins", "someone and <@7> [buttons] [owner 0]")
		r.shows("@"+user, "delivered")
		r.equal(r.posts[2].message.Pings, []chat.UserID{"7"})
		r.equal(bytes.Contains(encode(r.posts[2].message), []byte(user)), false)
		file, err := os.ReadFile(r.path)
		log, logErr := os.ReadFile(r.path + "-wal")
		r.ok(errors.Join(err, logErr))
		r.equal(bytes.Contains(append(file, log...), []byte(user)), false)

		other := new(Outbox).Pack("a", "a", time.Now(), []chat.Letter{say(longer)})[0].Body
		r.equal(string(new(Outbox).Scrub(other, user)), string(other))
	})
}

func TestHealthAndMetrics(t *testing.T) {
	scenario(t, func(r *rig) {
		var attempts []string
		r.retune(func(c *Config) {
			c.Attempted = func(call, result string) { attempts = append(attempts, call+" "+result) }
		})
		pass(time.Hour)
		r.once("send", func(*call) error {
			time.Sleep(5 * time.Minute)
			return &chat.Failure{Cause: chat.Limited}
		})
		r.commit("a", say("1"), say("2"))
		pass(time.Minute)
		r.equal(r.Moving(), true)
		r.pending(2)
		pass(2 * time.Minute)
		r.equal(r.Moving(), false)
		r.idle()
		r.equal(r.Moving(), true)
		r.equal(attempts, []string{"send limited", "history ok", "send ok", "send ok"})
	})
}
