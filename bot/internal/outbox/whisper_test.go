package outbox

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

func TestAFailingDMHoldsUpNobodyElseAndIsDropped(t *testing.T) {
	scenario(t, func(r *rig) {
		r.on(func(c *call) error {
			if c.channel == "@mia" && c.name == "send" {
				return &chat.Failure{Cause: chat.Passing}
			}
			return nil
		})
		r.commit("a", whisper("mia", "hush"), whisper("dom", "1"), whisper("dom", "2"), say("reveal"))
		pass(time.Second / 4)
		r.shows("a", "reveal")
		r.shows("@dom", "1", "2")
		r.idle()
		r.pending(0)
		r.equal(len(r.made("open")), 2)
		r.equal(len(r.made("send")), 3+whisperFailures)
		r.noticed()
	})
}

func TestAClosedDMIsReportedUnlessItIsQuiet(t *testing.T) {
	for _, refused := range []string{"open", "send"} {
		scenario(t, func(r *rig) {
			r.fail(refused, chat.DMClosed)
			quiet := whisper("dom", "hush")
			quiet.Quiet = true
			r.deliver("a", whisper("mia", "hush"), quiet)
			r.noticed("closed a mia")
			r.pending(0)
		})
	}
}

func TestDMsGoOutWhileTheChannelIsParked(t *testing.T) {
	scenario(t, func(r *rig) {
		r.once("send", func(*call) error { return &chat.Failure{Cause: chat.Locked} })
		r.deliver("a", say("reveal"))
		r.deliver("a", whisper("mia", "1"))
		r.shows("a")
		r.shows("@mia", "1")
	})
}

func TestADMChannelThatIsGoneIsOpenedAgain(t *testing.T) {
	scenario(t, func(r *rig) {
		r.once("send", func(*call) error { return &chat.Failure{Cause: chat.ChannelGone} })
		r.deliver("a", whisper("mia", "1"))
		r.shows("@mia", "1")
		r.equal(len(r.made("open")), 2)
	})
}

func TestOnlyAClosedDMTurnsPromptsOff(t *testing.T) {
	scenario(t, func(r *rig) {
		r.once("send", func(*call) error { return &chat.Failure{Cause: chat.NoAccess} })
		r.deliver("a", whisper("mia", "1"))
		r.shows("@mia", "1")
		r.noticed()
	})
}

func TestALimitOfUnknownLengthIsTriedEverMoreSlowlyAndThenLeft(t *testing.T) {
	scenario(t, func(r *rig) {
		r.on(func(*call) error { return &chat.Failure{Cause: chat.Limited, Wait: time.Second, Guessed: true} })
		start := time.Now()
		r.deliver("a", whisper("mia", "1"))
		r.equal(len(r.made("open")), whisperFailures)
		r.equal(time.Since(start), (1+1+2+4)*time.Second)
		r.pending(0)
		r.noticed()
	})
}

func TestTheSecondOfTwoIdenticalDMsIsNotTakenForTheFirst(t *testing.T) {
	for _, with := range []struct {
		firstFrom        string
		restart, arrived bool
	}{{"a", true, false}, {"a", true, true}, {"b", false, false}, {"b", false, true}} {
		scenario(t, func(r *rig) {
			r.deliver(with.firstFrom, whisper("mia", "Your turn"))
			if with.restart {
				r.restart(0)
			}
			r.once("send", func(c *call) error {
				c.lost = true
				if with.arrived {
					return nil
				}
				return &chat.Failure{Cause: chat.Passing}
			})
			r.commit("a", whisper("mia", "Your turn"))
			pass(time.Second / 4)
			r.restart(5 * time.Minute) // by when Discord has forgotten the nonce
			r.idle()
			r.shows("@mia", "Your turn", "Your turn")
		})
	}
}

func TestAtTheRateLimitARevealGoesBeforeWaitingDMs(t *testing.T) {
	scenario(t, func(r *rig) {
		const people = 200
		for i := range people {
			r.commit(fmt.Sprint("user:", i), whisper(chat.UserID(fmt.Sprint(i)), "digest"))
		}
		pass(time.Second)
		before := len(r.made("open", "send"))
		r.commit("a", say("reveal"))
		r.idle()
		calls := r.made("open", "send")
		r.equal(len(calls), 2*people+1)
		if ahead := slices.IndexFunc(calls, func(c call) bool { return c.channel == "a" }) - before; ahead < 0 || ahead > 1 || before > people {
			r.t.Errorf("%d calls for DMs went ahead of the reveal, with %d made before it", ahead, before)
		}
	})
}
