package outbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

func TestAStuckChannelKeepsItsOrderAndHoldsUpOnlyItself(t *testing.T) {
	scenario(t, func(r *rig) {
		r.on(func(c *call) error {
			if c.channel == "stuck" {
				return errors.New("hush")
			}
			return nil
		})
		r.commit("stuck", say("1"), say("2"))
		r.commit("stuck", say("3"))
		r.commit("free", say("1"), say("2"))
		pass(time.Second)
		r.shows("free", "1", "2")
		late, err := r.Undelivered(r.t.Context(), "stuck")
		r.ok(err)
		r.equal(late, false)
		pass(time.Hour)
		for key, want := range map[string]bool{"stuck": true, "free": false} {
			got, err := r.Undelivered(r.t.Context(), key)
			r.ok(err)
			r.equal(got, want)
		}
		r.on(nil)
		r.Retry("stuck")
		pass(time.Second / 2)
		r.shows("stuck", "1", "2", "3")
		r.equal(len(r.couriers), 0)
	})
}

func TestALostReplyIsRetriedWithItsNonce(t *testing.T) {
	scenario(t, func(r *rig) {
		r.once("send", lose)
		r.deliver("a", say("same"), say("same"))
		r.shows("a", "same", "same")
		r.equal(len(r.made("send", "history")), 3)
	})
}

func TestARepeatOfADeletedMessageCountsAsPosted(t *testing.T) {
	scenario(t, func(r *rig) {
		r.once("send", lose)
		r.commit("a", card("deleted"), say("next"))
		pass(0)
		r.locked(func() { r.posts[0].deleted = true })
		r.idle()
		r.shows("a", "next")
		r.deliver("a", r.change("a", "back"))
		r.shows("a", "next", "back [buttons]")
	})
}

func TestAfterALongGapHistoryDecides(t *testing.T) {
	for _, lost := range []bool{true, false} {
		scenario(t, func(r *rig) {
			r.deliver("a", say("same"))
			r.once("send", func(c *call) error {
				c.lost = lost
				if lost {
					return nil
				}
				return &chat.Failure{Cause: chat.Passing}
			})
			r.commit("a", say(" same\n"))
			pass(0)
			r.restart(3 * time.Minute)
			r.idle()
			r.shows("a", "same", "same")
			r.equal(len(r.made("history")), 1)
		})
	}
}

func TestAFrozenClockStallsNothingAndAJumpEndsTheNonceWindow(t *testing.T) {
	scenario(t, func(r *rig) {
		now := time.Now()
		r.retune(func(c *Config) {
			c.Now = func() (t time.Time) { r.locked(func() { t = now }); return t }
		})
		r.once("send", lose)
		r.deliver("a", held("0", 1), card("1"), r.change("a", "2"))
		r.shows("a", "0", "2 [buttons]")

		r.once("send", func(c *call) error {
			r.locked(func() { now = now.Add(72 * time.Hour) })
			return lose(c)
		})
		r.deliver("b", card("once"))
		r.shows("b", "once [buttons]")
		r.equal(r.made("history")[1].channel, chat.ChannelID("b"))
		r.noticed()
	})
}

func TestACardThatComesLateIsReported(t *testing.T) {
	scenario(t, func(r *rig) {
		r.fail("send", chat.Passing)
		r.commit("a", say("reveal"), card("next"))
		pass(0)
		r.on(nil)
		r.restart(time.Hour)
		r.idle()
		r.noticed("late a round 1h0m0s")
	})
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	for _, limit := range []chat.Failure{{Wait: 0}, {Wait: 7 * time.Second}, {Wait: 7 * time.Second, Global: true}} {
		scenario(t, func(r *rig) {
			limit.Cause = chat.Limited
			r.once("send", func(*call) error { return &limit })
			start := time.Now()
			r.commit("a", say("a"))
			pass(0)
			r.Retry("a")
			r.deliver("b", say("b"))
			for _, c := range r.made("send")[1:] {
				want := max(limit.Wait, time.Second/2)
				if c.channel == "b" && !limit.Global {
					want = 0
				}
				r.equal(c.at.Sub(start), want)
			}
			r.shows("a", "a")
		})
	}
}

func TestLostAccessParksAChannelUntilARetryWorks(t *testing.T) {
	for cause, name := range map[chat.Cause]string{chat.NoAccess: "no_access", chat.Locked: "locked", chat.Archived: "locked", chat.ChannelGone: "channel_gone"} {
		scenario(t, func(r *rig) {
			r.fail("send", cause)
			r.deliver("a", say("1"))
			r.restart(time.Second)
			r.deliver("a", say("2"))
			r.equal(len(r.made("send")), 1)
			r.equal(len(r.couriers), 0)
			r.Retry("a")
			r.idle()
			r.equal(len(r.made("send")), 2)
			r.noticed("parked a " + name)

			r.once("send", func(*call) error { return &chat.Failure{Cause: chat.Passing} })
			r.Retry("a")
			r.idle()
			r.shows("a", "1", "2")
			r.noticed("parked a "+name, "mended a")
		})
	}
}

func TestAParkedChannelIsTriedOnASlowTimerAndKeepsItsPicture(t *testing.T) {
	scenario(t, func(r *rig) {
		r.fail("send", chat.NoAccess)
		r.deliver("a", chat.Letter{Message: chat.Message{Content: "reveal"}, Picture: []byte("track")})
		r.on(nil)
		pass(11 * time.Minute)
		r.shows("a", "reveal [track]")
		r.noticed("parked a no_access", "mended a")
	})
}

func TestARetryDuringAFailingSendIsNotLost(t *testing.T) {
	scenario(t, func(r *rig) {
		r.once("send", func(*call) error {
			r.Retry("a")
			time.Sleep(time.Second)
			return &chat.Failure{Cause: chat.NoAccess}
		})
		r.deliver("a", say("1"))
		r.shows("a", "1")
	})
}

func TestHooksMayCommitAndIdleWaitsForThem(t *testing.T) {
	scenario(t, func(r *rig) {
		r.retune(func(c *Config) {
			c.Tables = tables{rig: r, mended: func(_ context.Context, key string) {
				time.Sleep(time.Minute)
				r.commit(key, say("back"))
			}}
		})
		r.once("send", func(*call) error { return &chat.Failure{Cause: chat.Locked} })
		r.deliver("a", say("1"))
		r.Retry("a")
		r.idle()
		r.shows("a", "1", "back")
	})
}

func TestARefusedMessageIsSentWithLess(t *testing.T) {
	for _, c := range []struct {
		cause   chat.Cause
		refuses string
		want    []string
	}{
		{chat.NoAccess, "[track]", []string{"hush wins [buttons]", "next"}},
		{chat.Rejected, "[track]", []string{"hush wins [buttons]", "next"}},
		{chat.Unexplained, "[track]", []string{"hush wins [buttons]", "next"}},
		{chat.Rejected, "hush", []string{"h… wins [buttons]", "next"}},
		{chat.Rejected, "[buttons]", []string{"h… wins", "next"}},
		{chat.Rejected, "wins", []string{"delivery.refused", "next"}},
	} {
		scenario(t, func(r *rig) {
			r.on(func(sent *call) error {
				if strings.Contains(shown(sent.message), c.refuses) {
					return &chat.Failure{Cause: c.cause}
				}
				return nil
			})
			reveal := chat.Letter{Message: withButton("hush wins"), Picture: []byte("track")}
			reveal.Message.Plain = "h… wins"
			r.deliver("a", reveal, say("next"))
			r.shows("a", c.want...)
			r.noticed()
			r.equal(strings.Contains(r.log.String(), "dropped"), c.want[0] == "delivery.refused")
		})
	}
}

func TestAPictureThatCannotBeDrawnIsLeftOut(t *testing.T) {
	scenario(t, func(r *rig) {
		r.retune(func(c *Config) {
			c.Draw = func(_ context.Context, picture []byte) (chat.File, error) {
				if string(picture) == "hush" {
					panic(string(picture))
				}
				return chat.File{Name: "half"}, fmt.Errorf("can't draw %s", picture)
			}
		})
		for _, picture := range []string{"hush", "hush too"} {
			r.deliver("a", chat.Letter{Message: chat.Message{Content: "reveal"}, Picture: []byte(picture)})
		}
		r.shows("a", "reveal", "reveal")
	})
}

func held(text string, reply chat.Snowflake) chat.Letter {
	return chat.Letter{Message: chat.Message{Content: text}, Reply: reply}
}

func TestTheCopyOfAReplyIsPostedOnlyIfTheReplyWasNot(t *testing.T) {
	for name, c := range map[string]struct {
		replied bool
		then    func(r *rig, reply chat.Snowflake)
		takes   time.Duration
	}{
		"posted":               {true, func(r *rig, id chat.Snowflake) { r.EndHold("a", id, true) }, 0},
		"failed":               {false, func(r *rig, id chat.Snowflake) { r.EndHold("a", id, false) }, 0},
		"posted but not known": {true, func(r *rig, id chat.Snowflake) { r.EndHold("a", id, false) }, 0},
		"never settled":        {false, func(*rig, chat.Snowflake) {}, 4 * time.Second},
		"crash after":          {true, func(r *rig, _ chat.Snowflake) { r.restart(0) }, 0},
		"crash before":         {false, func(r *rig, _ chat.Snowflake) { r.restart(0) }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				r.locked(func() { r.add("a", chat.Message{Content: "rolled 4"}, "") })
				pass(time.Second)
				reply := chat.SnowflakeAt(time.Now())
				r.commit("a", held("rolled 4", reply), say("later"))
				pass(time.Second)
				r.shows("a", "rolled 4")
				if c.replied {
					r.reply("rolled 4", reply)
				}
				start := time.Now()
				c.then(r, reply)
				r.idle()
				r.shows("a", "rolled 4", "rolled 4", "later")
				r.equal(time.Since(start), c.takes)
			})
		})
	}
}

func TestTwoLikeRepliesThatFailAreBothPosted(t *testing.T) {
	scenario(t, func(r *rig) {
		r.deliver("a", held("rolled 4", 1), held("rolled 4", 2))
		r.shows("a", "rolled 4", "rolled 4")
	})
}

func TestAnotherRequestsReplyIsNotTakenForALetter(t *testing.T) {
	for name, reply := range map[string]chat.Snowflake{"the copy of a reply": 1, "a post": 0} {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				r.fail("send", chat.Passing)
				r.commit("a", held("rolled 4", reply))
				pass(time.Minute)
				r.reply("rolled 4", 2)
				r.on(nil)
				r.restart(3 * time.Minute)
				r.idle()
				r.shows("a", "rolled 4", "rolled 4")
			})
		})
	}
}

func TestALikeLetterFarAheadInABacklogIsNotTakenForACopy(t *testing.T) {
	scenario(t, func(r *rig) {
		want := slices.Concat([]string{"rolled 4"}, slices.Repeat([]string{"between"}, 40), []string{"rolled 4"})
		var backlog []chat.Letter
		for i, text := range want {
			backlog = append(backlog, held(text, chat.Snowflake(i+1)))
		}
		r.deliver("a", backlog...)
		r.shows("a", want...)
	})
}

func TestAReplyThatOvertookABacklogIsNotRepeated(t *testing.T) {
	scenario(t, func(r *rig) {
		r.reply("rolled 4", 1)
		r.reply("rolled 5", 2)
		r.deliver("a", say("rolled 5"), held("rolled 4", 1), held("rolled 5", 2), held("rolled 5", 3))
		r.shows("a", "rolled 4", "rolled 5", "rolled 5", "rolled 5")
	})
}

func TestAReplyCancelsItsCopyEvenInAParkedChannel(t *testing.T) {
	scenario(t, func(r *rig) {
		r.fail("send", chat.NoAccess)
		r.deliver("a", held("1", 1), held("2", 2))
		r.EndHold("a", 2, true)
		r.restart(0)
		r.pending(1)
		r.EndHold("a", 1, true)
		r.idle()
		r.pending(0)
		r.noticed("parked a no_access", "mended a")
	})
}

func TestARefusalWithNoKnownCauseParksAndLosesNothing(t *testing.T) {
	// A filter that takes not even the notice is no verdict on the message.
	for _, cause := range []chat.Cause{chat.Unexplained, chat.Rejected} {
		scenario(t, func(r *rig) {
			reveal := chat.Letter{Message: withButton("Dom wins"), Picture: []byte("track")}
			reveal.Message.Plain = "D… wins"
			r.fail("send", cause)
			r.deliver("a", reveal)
			r.noticed("parked a unexplained")
			r.on(nil)
			r.Retry("a")
			r.idle()
			r.shows("a", "Dom wins [buttons] [track]")
		})
	}
}

func TestHistoryIsSearchedByDiscordsClock(t *testing.T) {
	for _, skew := range []time.Duration{time.Hour, -time.Hour} {
		scenario(t, func(r *rig) {
			r.locked(func() { r.add("b", chat.Message{Content: "reveal"}, "") })
			pass(10 * time.Minute)
			r.retune(func(c *Config) { c.Now = func() time.Time { return time.Now().Add(skew) } })
			r.once("send", lose)
			r.commit("a", say("reveal"))
			pass(0)
			r.once("send", func(*call) error { return &chat.Failure{Cause: chat.Passing} })
			r.commit("b", say("reveal"))
			pass(0)
			r.restart(3 * time.Minute)
			r.idle()
			r.shows("a", "reveal")
			r.shows("b", "reveal", "reveal")
		})
	}
}

func TestANonceAgesWhileTheHostsClockStandsStill(t *testing.T) {
	scenario(t, func(r *rig) {
		now := time.Now()
		r.retune(func(c *Config) { c.Now = func() time.Time { return now } })
		r.once("send", lose)
		r.commit("a", say("reveal"))
		pass(0)
		r.restart(3 * time.Minute)
		r.idle()
		r.shows("a", "reveal")
	})
}

func TestAPostThatABackupHoldsIsLookedForBeforeItIsSent(t *testing.T) {
	scenario(t, func(r *rig) {
		r.fail("send", chat.NoAccess)
		r.deliver("a", say("1"), say("2"), say("3"))
		// The original went on to post two of them.
		r.locked(func() {
			r.add("a", chat.Message{Content: "1"}, "")
			r.add("a", chat.Message{Content: "2"}, "")
		})
		r.on(nil)
		r.restart(time.Hour)
		r.Retry("a")
		r.idle()
		r.shows("a", "1", "2", "3")
	})
}

func TestACardThatWaitsManyTimesIsPostedOnceAndKeepsItsPing(t *testing.T) {
	scenario(t, func(r *rig) {
		r.fail("send", chat.NoAccess)
		pinging := card("pings")
		pinging.Message.Pings = []chat.UserID{"7"}
		r.deliver("a", say("reveal"), pinging)
		for i := range 20 {
			r.deliver("a", card(fmt.Sprint(i)))
		}
		r.pending(3)
		r.on(nil)
		r.Retry("a")
		r.idle()
		r.shows("a", "reveal", "pings", "19 [buttons]")
	})
}

func TestOnlyPostsCountAsWaiting(t *testing.T) {
	scenario(t, func(r *rig) {
		r.deliver("a", card("round 1"))
		r.fail("send", chat.NoAccess)
		r.deliver("a", say("reveal"), r.change("a", "round 1, edited"), chat.Letter{Errand: chat.Close, Card: "round"}, say("result"))
		waiting, err := r.WaitingPosts(r.t.Context(), "a")
		r.ok(err)
		r.equal(waiting, 2)
	})
}
