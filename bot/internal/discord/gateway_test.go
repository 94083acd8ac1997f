package discord

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// back waits until the gateway has gone down and come up again.
func (r *rig) back() {
	r.t.Helper()
	r.untilLogged("the gateway is up", 2)
	r.until("connected", r.Connected)
}

// told waits for OnGateway's next calls, and checks them.
func (r *rig) told(want ...bool) {
	r.t.Helper()
	var got []bool
	r.until("told", func() bool {
		got = append(got, take(r, &r.changes)...)
		return len(got) >= len(want)
	})
	equal(r.t, got[:len(want)], want)
}

func TestASessionIsResumedAndMissesNothing(t *testing.T) {
	t.Parallel()
	for name, trouble := range map[string]standin.Trouble{
		"drop": standin.Drop, "op 7": standin.Reconnect, "op 9 true": standin.ResumableSession, "close 4000": standin.CloseWith(4000),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := online(t, setup{})
			r.discord.Disrupt(trouble)
			missed := r.done(r.dom.Slash("/spend narration:" + secret))
			r.back()
			equal(t, shown(missed.Messages), []string{"private: Sealed."})
			equal(t, r.discord.Gateway().Identifies, 1)
			equal(t, r.discord.Gateway().Intents, 4096|1)
			r.told(true, false, true)
		})
	}
}

func TestOnlyTheFirstResumeIsWithoutAPause(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	for i := 1; i <= 2; i++ {
		r.discord.Disrupt(standin.Reconnect)
		r.untilLogged("the gateway is up", i+1)
	}
	equal(t, regexp.MustCompile(`resume=true in=\d`).FindAllString(r.logged.String(), -1), []string{"resume=true in=0", "resume=true in=1"})
}

func TestASilentGatewayIsNoticedAndResumed(t *testing.T) {
	t.Parallel()
	// discordgo by itself would wait for five more heartbeats.
	r := online(t, setup{discord: standin.Config{Heartbeat: time.Second}, timing: Timing{Silence: 300 * time.Millisecond}})
	r.discord.Disrupt(standin.Silence)
	r.done(r.dom.Slash("/spend"))
	r.untilLogged("i/o timeout", 1)
	equal(t, r.discord.Gateway().Identifies, 1)
}

func TestADeadSessionIsReplacedWithoutResuming(t *testing.T) {
	t.Parallel()
	for name, trouble := range map[string]standin.Trouble{
		"4007": standin.CloseWith(4007), "4009": standin.CloseWith(4009), "op 9 false": standin.InvalidSession,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := online(t, setup{})
			r.discord.Disrupt(trouble)
			r.back()
			r.done(r.dom.Slash("/spend"))
			equal(t, r.discord.Gateway().Identifies, 2)
			equal(t, r.discord.Gateway().Connections, 2)
		})
	}
}

func TestAResumeThatFailsGivesWayToANewSession(t *testing.T) {
	t.Parallel()
	for name, troubles := range map[string][]standin.Trouble{
		"op 9":          {standin.InvalidSession},
		"4007":          {standin.CloseWith(4007)},
		"endless drops": {standin.Drop, standin.Drop, standin.Drop, standin.Drop, standin.Drop},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := online(t, setup{})
			r.discord.DisruptNext(troubles...)
			r.discord.Disrupt(standin.Drop)
			r.back()
			equal(t, r.discord.Gateway().Identifies, 2)
		})
	}
}

func TestAnOpenThatFailsOrHangsIsAbandoned(t *testing.T) {
	t.Parallel()
	for name, trouble := range map[string]standin.Trouble{
		"no hello": standin.Silence.BeforeHello(), "no ready": standin.Silence, "drop": standin.Drop, "op 9": standin.InvalidSession,
		"op 7 for hello": standin.Reconnect.BeforeHello(), "op 7 for ready": standin.Reconnect,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, setup{timing: Timing{Open: time.Second}})
			r.discord.DisruptNext(trouble)
			r.listen()
			r.until("connected", r.Connected)
			r.done(r.dom.Slash("/spend"))
			r.until("down to one socket", func() bool { return r.discord.Gateway().Open == 1 })
			r.told(true)
		})
	}
}

func TestAHungOpenDelaysNeitherHealthNorShutdown(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	r.discord.DisruptNext(standin.Reconnect)
	r.listen()
	r.until("identified", func() bool { return r.discord.Gateway().Identifies == 1 })
	equal(t, r.Connected(), false)
	r.stop()
	<-r.stopped
	ok(t, r.err)
	ok(t, r.ctx.Err())
}

func TestAFatalCloseStopsListenAndSaysWhatToDo(t *testing.T) {
	t.Parallel()
	for code, advice := range map[int]string{4004: "Reset Token", 4010: "restart", 4011: "restart", 4012: "update", 4013: "intents", 4014: "intents"} {
		opening := newRig(t, setup{})
		opening.discord.DisruptNext(standin.CloseWith(code))
		opening.listen()
		running := online(t, setup{})
		running.discord.Disrupt(standin.CloseWith(code))
		for _, r := range []*rig{opening, running} {
			<-r.stopped
			says(t, r.err, advice)
			equal(t, r.discord.Gateway().Connections, 1)
			equal(t, r.Connected(), false)
		}
	}
}

func TestBackoffResetsOnlyAfterAConnectionHasLasted(t *testing.T) {
	t.Parallel()
	pauses := regexp.MustCompile(`reconnecting.* in=(\d+)`)
	for lasted, want := range map[time.Duration]string{never: "124", time.Nanosecond: "111"} {
		r := newRig(t, setup{timing: Timing{Lasted: lasted}})
		r.listen()
		for i := 1; i <= len(want); i++ {
			r.untilLogged("the gateway is up", i)
			r.discord.Disrupt(standin.CloseWith(4009))
			r.untilLogged("reconnecting", i)
		}
		got := ""
		for _, milliseconds := range pauses.FindAllStringSubmatch(r.logged.String(), -1) {
			got += milliseconds[1]
		}
		equal(t, got, want)
	}
}

func TestTheLastIdentifiesOfTheDayAreKept(t *testing.T) {
	t.Parallel()
	for _, spare := range []int{0, 2} {
		var skipped atomic.Int64
		now := func() time.Time { return time.Now().Add(time.Duration(skipped.Load())) }
		r := newRig(t, setup{discord: standin.Config{Identifies: reserve + spare, Now: now}})
		for range spare {
			r.discord.DisruptNext(standin.InvalidSession)
		}
		r.listen()
		r.untilLogged("the day's logins", 2)
		equal(t, r.discord.Gateway().Identifies, spare)
		if spare > 0 {
			skipped.Store(int64(25 * time.Hour))
			r.until("connected on the next day", r.Connected)
		}
	}
}

func TestShardsIdentifyInTurnAndAreUpTogether(t *testing.T) {
	t.Parallel()
	const gap = 50 * time.Millisecond
	r := online(t, setup{discord: standin.Config{Shards: 3, IdentifyGap: gap}, timing: Timing{Identify: gap}})
	equal(t, r.discord.Gateway().Identifies, 3)
	for answered, i := map[int]bool{}, 0; len(answered) < 3; i++ {
		guild := r.discord.Guild(fmt.Sprint("guild ", i))
		r.done(r.dom.User.In(guild.Channel("table")).Slash("/spend"))
		answered[guild.Shard()] = true
	}
	r.done(r.inDM().Say("3"))

	r.stop()
	<-r.stopped
	equal(t, take(r, &r.changes), []bool{true, false})
}

// planning answers the question of where the gateway is.
func planning(plan func() (status int, body string)) func(http.ResponseWriter, *http.Request) bool {
	return func(w http.ResponseWriter, req *http.Request) bool {
		if !strings.HasSuffix(req.URL.Path, "/gateway/bot") {
			return false
		}
		status, body := plan()
		return status != 0 && respond(w, status, body)
	}
}

func (r *rig) gatewayHost() string { return strings.Split(r.discord.URL(), "/")[2] }

func TestMaxConcurrencyLetsShardsIdentifyTogether(t *testing.T) {
	t.Parallel()
	var r *rig
	r = newRig(t, setup{timing: Timing{Identify: never}, front: planning(func() (int, string) {
		return http.StatusOK, `{"url":"ws://` + r.gatewayHost() + `/gateway","shards":3,"session_start_limit":{"max_concurrency":2}}`
	})})
	r.listen()
	r.untilLogged("the gateway is up", 2)
	equal(t, r.discord.Gateway().Connections, 2)
	equal(t, r.Connected(), false)
}

func TestARunningBotOutlastsAnAPIThatLostItsGateway(t *testing.T) {
	t.Parallel()
	var status atomic.Int64
	r := online(t, setup{front: planning(func() (int, string) { return int(status.Load()), "" })})
	status.Store(http.StatusNotFound)
	r.discord.Disrupt(standin.CloseWith(4009))
	r.untilLogged("can't be found", 2)
	status.Store(0)
	r.back()
}
