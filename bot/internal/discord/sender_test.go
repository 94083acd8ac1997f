package discord

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

var hello = chat.Message{Content: "hello"}

func failureOf(t *testing.T, err error) chat.Failure {
	t.Helper()
	f, is := errors.AsType[*chat.Failure](err)
	if !is {
		t.Fatalf("got %v, want a *chat.Failure", err)
	}
	if strings.Contains(f.Detail, "http") || strings.Contains(f.Detail, secret) {
		t.Errorf("%q is not safe to log", f.Detail)
	}
	return chat.Failure{Cause: f.Cause, Wait: f.Wait, Global: f.Global}
}

func (r *rig) sendFails(t *testing.T, to *standin.Channel) chat.Failure {
	t.Helper()
	_, err := r.send(to, hello, "1")
	return failureOf(t, err)
}

func TestSendEditAndRemoveRows(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	dom, letty, table := r.dom.User.ID, r.discord.User("letty").ID, chat.ChannelID(r.table.ID)
	m := chat.Message{
		Content: fmt.Sprintf("@everyone <@%s> <@%s>", dom, letty), Pings: []chat.UserID{chat.UserID(dom)}, Rows: testRows,
		Files: []chat.File{{Name: "track.png", Alt: "Dom leads", Data: []byte("png")}},
	}
	id := must(r.send(r.table, m, "nonce"))
	equal(t, must(r.send(r.table, m, "nonce")), id)
	equal(t, len(r.table.Messages()), 1)
	equal(t, r.table.Messages()[0].Pinged, []string{dom})

	ok(t, r.Edit(r.ctx, table, id, chat.Message{Content: "edited", Rows: testRows[:1]}))
	equal(t, len(r.table.Messages()[0].Rows), 1)
	ok(t, r.RemoveRows(r.ctx, table, id))
	got := r.table.Messages()[0]
	equal(t, []any{got.Content, len(got.Rows), got.Files[0].Alt, string(got.Files[0].Data)}, []any{"edited", 0, "Dom leads", "png"})

	for _, call := range r.discord.Requests() {
		if body := string(call.Body); !strings.Contains(body, `"allowed_mentions":{"parse":[]`) || !strings.Contains(body, `"flags":4`) {
			t.Errorf("%s %s", call.Method, body)
		}
	}
}

func TestPostedSinceListsOwnMessagesOldestFirst(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	dm := must(r.OpenDM(r.ctx, chat.UserID(r.dom.User.ID)))
	var posted []chat.Posted
	for i := range historyPage/2 + 10 {
		must(r.inDM().Say("not the bot's"))
		text := strconv.Itoa(i)
		posted = append(posted, chat.Posted{ID: must(r.Send(r.ctx, dm, chat.Message{Content: text}, text)), Content: text})
	}
	after := must(strconv.ParseUint(string(posted[0].ID), 10, 64))
	equal(t, must(r.PostedSince(r.ctx, dm, chat.Snowflake(after))), posted[1:])
}

func TestPostedSinceSaysWhichRequestAReplyAnswers(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.replyWith(saying(chat.Public, hello.Content))
	roll := must(r.dom.Slash("/spend"))
	reply := r.done(roll, nil).Messages[0]
	sent := must(r.send(r.table, hello, "1"))

	equal(t, must(r.PostedSince(r.ctx, chat.ChannelID(r.table.ID), 0)), []chat.Posted{
		{ID: chat.MessageID(reply.ID), Content: hello.Content, Answers: chat.Snowflake(must(strconv.ParseUint(roll.ID, 10, 64)))},
		{ID: sent, Content: hello.Content},
	})
}

func TestTheWorldsMishapsHaveTheirCauses(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	thread := r.table.Thread("heat")
	id := must(r.send(thread, hello, "first"))
	edit := func() chat.Cause { return failureOf(t, r.Edit(r.ctx, chat.ChannelID(thread.ID), id, hello)).Cause }

	thread.DeleteMessage(string(must(r.send(thread, hello, "1"))))
	equal(t, r.sendFails(t, thread).Cause, chat.MessageGone)
	thread.Archive()
	equal(t, edit(), chat.Archived)
	thread.Lock()
	equal(t, r.sendFails(t, thread).Cause, chat.Locked)
	r.table.Deny(standin.SendMessages)
	equal(t, r.sendFails(t, r.table).Cause, chat.NoAccess)
	r.table.Delete()
	equal(t, edit(), chat.ChannelGone)
	r.dom.User.CloseDMs()
	equal(t, r.sendFails(t, r.dom.User.DM()).Cause, chat.DMClosed)
}

func TestEachFaultIsOneAttempt(t *testing.T) {
	t.Parallel()
	for kind, want := range map[standin.FaultKind]chat.Failure{
		standin.BadGateway:      {Cause: chat.Passing},
		standin.LostReply:       {Cause: chat.Passing},
		standin.Dropped:         {Cause: chat.Passing},
		standin.Limited:         {Cause: chat.Limited, Wait: 1500 * time.Millisecond},
		standin.LimitedGlobally: {Cause: chat.Limited, Wait: 1500 * time.Millisecond, Global: true},
		standin.LimitedBare:     {Cause: chat.Limited, Wait: unstatedWait},
		standin.LimitedHTML:     {Cause: chat.Limited, Wait: unstatedWait},
		standin.Forbidden:       {Cause: chat.NoAccess},
		standin.Rejected:        {Cause: chat.Rejected},
	} {
		r := newRig(t, setup{})
		r.discord.Inject(standin.Fault{Kind: kind, Wait: 1500 * time.Millisecond})
		equal(t, r.sendFails(t, r.table), want)
		equal(t, len(r.discord.Requests()), 1)
	}
	r := newRig(t, setup{timing: Timing{Request: 20 * time.Millisecond}})
	r.discord.Inject(standin.Fault{Kind: standin.Hang})
	equal(t, r.sendFails(t, r.table).Cause, chat.Passing)
}

func TestEveryStatusAndCodeHasItsCause(t *testing.T) {
	t.Parallel()
	var status, code atomic.Int64
	api := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "/elsewhere")
		respond(w, int(status.Load()), fmt.Sprintf(`{"code":%d,"message":%q}`, code.Load(), secret))
	})
	for cause, answers := range map[chat.Cause][][2]int64{
		chat.Passing:     {{500, 0}, {502, 0}, {503, 130000}, {504, 0}, {408, 0}, {404, 0}, {307, 0}},
		chat.Limited:     {{429, 0}, {429, 30046}, {400, 20028}, {400, 20029}, {400, 40003}, {400, 40062}, {400, 130000}, {400, 30034}, {401, 0}, {403, 40333}},
		chat.NoAccess:    {{403, 50001}, {403, 50013}, {403, 0}, {400, 40058}},
		chat.Locked:      {{403, 160005}, {400, 160006}},
		chat.Archived:    {{400, 50083}},
		chat.ChannelGone: {{404, 10003}, {404, 10004}},
		chat.MessageGone: {{404, 10008}},
		chat.DMClosed:    {{403, 50007}, {400, 50007}, {403, 50278}},
		chat.Unexplained: {{400, 0}, {400, 40004}, {400, 40006}, {400, 999999}},
		chat.Rejected: {
			{400, 50035}, {400, 50006}, {413, 40005}, {400, 50045}, {400, 200000}, {403, 240000}, {413, 0},
			{404, 10015}, {404, 10062}, {400, 40060}, {401, 50027}, {400, 40094},
		},
	} {
		for _, answer := range answers {
			status.Store(answer[0])
			code.Store(answer[1])
			f := failureOf(t, must(New(Config{Token: "t", APIURL: api})).Edit(t.Context(), "1", "2", hello))
			if f.Cause != cause || (f.Wait > 0) != (cause == chat.Limited) {
				t.Errorf("%v gave %+v, want cause %d", answer, f, cause)
			}
		}
	}
}

func TestAUsedUpLimitHoldsBackOnlyItsChannelUntilItResets(t *testing.T) {
	t.Parallel()
	var resetAfter atomic.Value
	r := newRig(t, setup{front: func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset-After", resetAfter.Load().(string))
		return false
	}})
	resetAfter.Store("600.5")
	id := must(r.send(r.table, hello, "0"))
	if f := r.sendFails(t, r.table); f.Cause != chat.Limited || f.Global || f.Wait < 5*time.Minute {
		t.Errorf("got %+v", f)
	}
	equal(t, len(r.calls(standin.Send)), 1)
	ok(t, r.Edit(r.ctx, chat.ChannelID(r.table.ID), id, hello))

	resetAfter.Store("0.01")
	other := r.discord.Channel("other")
	must(r.send(other, hello, "2"))
	time.Sleep(10 * time.Millisecond)
	must(r.send(other, hello, "3"))
}

func TestAGlobalLimitHoldsBackAllButInteractions(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.discord.Inject(standin.Fault{Kind: standin.LimitedGlobally, Wait: time.Hour})
	r.sendFails(t, r.table)
	equal(t, r.sendFails(t, r.discord.Channel("other")).Global, true)
	equal(t, shown(r.done(r.dom.Slash("/spend")).Messages), []string{"private: Sealed."})
	equal(t, len(r.calls(standin.Send)), 1)
}

func TestCallsRunSideBySideAndKeepTheirConnections(t *testing.T) {
	t.Parallel()
	const calls = 96
	var arrived sync.WaitGroup
	var mu sync.Mutex
	connections := map[string]bool{}
	r := newRig(t, setup{front: func(w http.ResponseWriter, req *http.Request) bool {
		mu.Lock()
		connections[req.RemoteAddr] = true
		mu.Unlock()
		arrived.Done()
		arrived.Wait()
		return respond(w, http.StatusOK, `{"id":"1"}`)
	}})
	for range 2 {
		arrived.Add(calls)
		var senders sync.WaitGroup
		for range calls {
			senders.Go(func() { must(r.send(r.table, hello, "1")) })
		}
		senders.Wait()
	}
	equal(t, len(connections), calls)
}

func TestALimitWithNoStatedWaitIsMarkedAsAGuess(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]chat.Failure{
		`{"code":40003}`:                 {Wait: tooManyDMsWait, Guessed: true},
		`{"code":20028}`:                 {Wait: unstatedWait, Guessed: true},
		`{"code":20028,"retry_after":2}`: {Wait: 2 * time.Second},
	} {
		f := classify(createDM, http.StatusBadRequest, nil, []byte(body))
		equal(t, chat.Failure{Wait: f.Wait, Guessed: f.Guessed}, want)
	}
}
