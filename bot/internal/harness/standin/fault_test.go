package standin

import (
	"context"
	"strings"
	"testing"
	"time"
)

func TestEachFaultAnswersAndTakesEffectAsItSays(t *testing.T) {
	for kind, want := range map[FaultKind]struct {
		status, posted int
		body           string
	}{
		BadGateway:      {502, 0, "<html>"},
		BadGatewayAfter: {502, 1, "<html>"},
		Limited:         {429, 0, `"retry_after":0.001,"global":false`},
		LimitedGlobally: {429, 0, `"global":true`},
		LimitedBare:     {429, 0, `limited."}`},
		LimitedHTML:     {429, 0, "<html>"},
		Forbidden:       {403, 0, "50013"},
		Rejected:        {400, 0, "200000"},
		LostReply:       {0, 1, ""},
		Dropped:         {0, 0, ""},
		Hang:            {200, 1, ""},
	} {
		r := newRig(t, Config{})
		r.Inject(Fault{Route: Send, Kind: kind, Wait: time.Millisecond})
		r.send(r.dom.User.DM(), say("another route")).is(200, 0)
		got := r.send(r.table, say("x"))
		if posted := len(r.table.Messages()); got.status != want.status || posted != want.posted || !strings.Contains(string(got.body), want.body) {
			t.Errorf("fault %d: got %d %s with %d posted, want %v", kind, got.status, got.body, posted, want)
		}
		r.send(r.table, say("next")).is(200, 0)
	}
}

func TestAHangLastsUntilTheBotGivesUp(t *testing.T) {
	r := newRig(t, Config{})
	ctx, giveUp := context.WithCancel(t.Context())
	r.SetHook(func(Request) bool { giveUp(); return false })
	r.Inject(Fault{Kind: Hang})
	r.do(r.request(ctx, "POST", "/channels/"+r.table.ID+"/messages", say("x"))).is(0, 0)
	must(0, r.Await(t.Context(), func() bool { return len(r.Requests()) == 2 }))
	equal(t, len(r.table.Messages()), 0)
}

func TestRandomFaultsFollowTheirSeed(t *testing.T) {
	statuses := func(seed uint64) (all string) {
		r := newRig(t, Config{})
		r.Inject(Fault{Kind: BadGateway, Chance: 0.5, Seed: seed})
		for range 20 {
			all += map[int]string{200: ".", 502: "x"}[r.send(r.table, say("x")).status]
		}
		return all
	}
	equal(t, statuses(1), statuses(1))
	if statuses(1) == statuses(2) {
		t.Error("two seeds gave the same faults")
	}
}

func TestTheHookRunsBeforeAndAfterTheEffect(t *testing.T) {
	for cutAt, posted := range map[int]int{0: 0, 200: 1} {
		r := newRig(t, Config{})
		r.SetHook(func(q Request) bool {
			equal(t, len(r.table.Messages()), q.Status/200)
			return q.Status == cutAt
		})
		r.send(r.table, say("x")).is(0, 0)
		equal(t, len(r.table.Messages()), posted)
	}
}
