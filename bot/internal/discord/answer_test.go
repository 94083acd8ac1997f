package discord

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func saying(kind chat.ReplyKind, text string) chat.Reply {
	return chat.Reply{Kind: kind, Message: chat.Message{Content: text}}
}

func TestRepliesGoWhereTheirKindSays(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	for kind, want := range map[chat.ReplyKind]string{chat.Private: "private: hi", chat.Public: "public: hi", chat.Update: "private: hi"} {
		r.replyWith(saying(kind, "hi"))
		reply := r.done(r.dom.Slash("/spend"))
		equal(t, shown(reply.Messages), []string{want})
		equal(t, reply.Attempts, 1)
		equal(t, take(r, &r.settled), []bool{true})
	}
}

func TestUpdateReplacesAPanelButNeverACard(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	must(r.send(r.table, chat.Message{Content: "card", Rows: testRows}, "1"))

	panel := chat.Message{Content: "panel", Rows: testRows, Files: []chat.File{{Name: "a.txt", Data: []byte("a")}}}
	r.replyWith(chat.Reply{Kind: chat.Update, Message: panel})
	equal(t, r.done(r.dom.Press("Order")).Callback, standin.NewMessage)
	r.replyWith(saying(chat.Update, secret))
	reply := r.done(r.dom.Press("Order"))

	equal(t, reply.Callback, standin.UpdateMessage)
	equal(t, len(reply.Messages[0].Rows)+len(reply.Messages[0].Files), 0)
	equal(t, shown(r.table.SeenBy(r.dom.User)), []string{"public: card", "private: " + secret})
}

func TestAsidesArePrivateAndFollowSettle(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	var whenSent []string
	reply := saying(chat.Public, "roll")
	reply.Asides = []chat.Message{{Content: "one"}, {Content: "two", Files: []chat.File{{Name: "a.json", Data: []byte("{}")}}}}
	reply.OnSent = func(bool) { whenSent = append(whenSent, shown(r.table.SeenBy(r.dom.User))...) }
	r.replyWith(reply)
	r.discord.Inject(standin.Fault{Route: standin.FollowUp, Kind: standin.BadGateway})
	r.discord.Inject(standin.Fault{Route: standin.FollowUp, Kind: standin.Limited})

	got := r.done(r.dom.Slash("/spend")).Messages
	equal(t, shown(got), []string{"public: roll", "private: one", "private: two"})
	equal(t, string(got[2].Files[0].Data), "{}")
	equal(t, whenSent, []string{"public: roll"})
}

func TestRepliesCarryFilesAndDeferForLargeOnes(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	for size, callback := range map[int]int{10: standin.NewMessage, slowUpload + 1: standin.DeferMessage} {
		r.replyWith(chat.Reply{Message: chat.Message{Content: "export", Files: []chat.File{{Name: "table.json", Alt: "The table", Data: make([]byte, size)}}}})
		reply := r.done(r.dom.Slash("/spend"))
		equal(t, reply.Callback, callback)
		equal(t, shown(reply.Messages), []string{"private: export"})
		equal(t, reply.Messages[0].Files[0].Size, size)
		equal(t, reply.Messages[0].Files[0].Alt, "The table")
	}
}

func TestSuggestionsTakeTheirOptionsType(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.replyWith(chat.Reply{Kind: chat.Suggestions, Choices: []chat.Choice{{Label: "Three", Value: "3"}, {Label: "All", Value: "all"}}})
	equal(t, r.done(r.dom.Suggest("/spend points:")).Suggestions, []standin.Choice{{Name: "Three", Value: 3.0}})
	equal(t, r.done(r.dom.Suggest("/spend narration:")).Suggestions, []standin.Choice{{Name: "Three", Value: "3"}, {Name: "All", Value: "all"}})

	r.replyWith(saying(chat.Private, "a refusal"))
	reply := r.done(r.dom.Suggest("/spend points:"))
	equal(t, reply.Callback, standin.Suggestions)
	equal(t, reply.Suggestions, nil)
}

func TestASlowHandlerIsDeferredInPrivate(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		reply  chat.Reply
		want   string
		posted bool
	}{
		"private": {saying(chat.Private, secret), secret, true},
		"update":  {saying(chat.Update, secret), secret, true},
		"public":  {saying(chat.Public, "roll"), worded("en-US", onItsWay), false},
		"form":    {chat.Reply{Kind: chat.ShowForm, Form: testForm}, worded("en-US", formLate), false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := online(t, setup{timing: Timing{Defer: time.Millisecond}})
			must(r.send(r.table, chat.Message{Content: "card", Rows: testRows}, "1"))
			c.reply.Asides = []chat.Message{{Content: "aside"}}
			release := r.holdHandler(c.reply)

			press := must(r.dom.Press("Order"))
			equal(t, must(press.Wait(r.ctx)).Callback, standin.DeferMessage)
			release()
			r.done(press, nil)
			equal(t, shown(r.table.SeenBy(r.dom.User)), []string{"public: card", "private: " + c.want, "private: aside"})
			equal(t, take(r, &r.settled), []bool{c.posted})
		})
	}
}

// holdHandler keeps the handler from replying until release is called.
func (r *rig) holdHandler(reply chat.Reply) (release func()) {
	held, release := context.WithCancel(r.ctx)
	r.t.Cleanup(release)
	r.handleWith(func(ctx context.Context, _ chat.Request) chat.Reply {
		<-held.Done()
		ok(r.t, ctx.Err())
		return reply
	})
	return release
}

func TestSlowSuggestionsBecomeNone(t *testing.T) {
	t.Parallel()
	r := online(t, setup{timing: Timing{Defer: time.Millisecond}})
	release := r.holdHandler(chat.Reply{Kind: chat.Suggestions, Choices: []chat.Choice{{Label: "3", Value: "3"}}})
	typing := must(r.dom.Suggest("/spend points:"))
	equal(t, must(typing.Wait(r.ctx)).Callback, standin.Suggestions)
	release()
	equal(t, r.done(typing, nil).Suggestions, nil)
	equal(t, take(r, &r.settled), []bool{false})
}

func TestACallbackSurvivesPassingFaults(t *testing.T) {
	t.Parallel()
	for name, kind := range map[string]standin.FaultKind{
		"502": standin.BadGateway, "502 after posting": standin.BadGatewayAfter, "429": standin.Limited,
		"lost reply": standin.LostReply, "dropped": standin.Dropped,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := online(t, setup{})
			r.replyWith(saying(chat.Public, "roll"))
			r.discord.Inject(standin.Fault{Route: standin.Callback, Kind: kind, Times: 2})
			r.done(r.dom.Slash("/spend narration:" + secret))
			equal(t, shown(r.table.Messages()), []string{"public: roll"})
			equal(t, take(r, &r.settled), []bool{true})
		})
	}
}

func TestAHungCallbackIsTriedAgain(t *testing.T) {
	t.Parallel()
	r := online(t, setup{timing: Timing{Answer: 2 * time.Second}})
	r.discord.Inject(standin.Fault{Route: standin.Callback, Kind: standin.Hang})
	equal(t, shown(r.done(r.dom.Slash("/spend")).Messages), []string{"private: Sealed."})
}

func TestACallbackIsGivenUpWhenItsTimeIsOver(t *testing.T) {
	t.Parallel()
	r := online(t, setup{timing: Timing{Answer: 50 * time.Millisecond}})
	r.replyWith(saying(chat.Public, "roll"))
	r.discord.Inject(standin.Fault{Route: standin.Callback, Kind: standin.Dropped, Times: 1000})
	must(r.dom.Slash("/spend"))
	r.untilLogged("a reply was not delivered", 1)
	ok(t, r.Idle(r.ctx))
	equal(t, take(r, &r.settled), []bool{false})
}

func TestARefusedReplyLosesItsPictureBeforeItsNames(t *testing.T) {
	t.Parallel()
	for _, kind := range []standin.FaultKind{standin.Rejected, standin.SwitchedOff} {
		r := online(t, setup{})
		r.replyWith(chat.Reply{Message: chat.Message{Content: "Dom leads", Plain: "D. leads", Files: []chat.File{{Name: "track.png", Data: []byte("png")}}}})
		r.discord.Inject(standin.Fault{Route: standin.Callback, Kind: kind})
		got := r.done(r.dom.Slash("/spend")).Messages
		equal(t, shown(got), []string{"private: Dom leads"})
		equal(t, got[0].Files, nil)
	}
}

func TestARejectedReplyFallsBack(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	for want, reply := range map[string]chat.Reply{
		"private: D… joins":                     {Message: chat.Message{Content: "Darn joins", Plain: "D… joins"}},
		"private: " + worded("en-US", apology):  saying(chat.Private, "Darn joins"),
		"private: " + worded("en-US", onItsWay): saying(chat.Public, "Darn joins"),
	} {
		r.replyWith(reply)
		r.discord.Inject(standin.Fault{Route: standin.Callback, Kind: standin.Rejected})
		equal(t, shown(r.done(r.dom.Slash("/spend")).Messages), []string{want})
		equal(t, take(r, &r.settled), []bool{false})
	}
}

func TestAPanicGetsAnApologyAndAStack(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.handleWith(func(_ context.Context, request chat.Request) chat.Reply {
		panic(request.Options["narration"] + request.Text)
	})
	equal(t, shown(r.done(r.dom.Slash("/spend narration:"+secret)).Messages), []string{"private: " + worded("en-US", apology)})
	equal(t, shown(r.done(r.inDM().Say(secret)).Messages), []string{"private: " + worded("", apology)})

	r.replyWith(chat.Reply{Message: chat.Message{Content: "hi"}, Asides: []chat.Message{{Content: "aside"}}, OnSent: func(bool) { panic(secret) }})
	equal(t, shown(r.done(r.dom.Slash("/spend")).Messages), []string{"private: hi", "private: aside"})
	equal(t, strings.Count(r.logged.String(), "answer_test.go"), 3)
}

func TestShutdownFinishesWhatIsInFlightAndTakesNoMore(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	release := r.holdHandler(saying(chat.Private, "Sealed."))
	first := must(r.dom.Slash("/spend"))
	r.until("handling", func() bool { return len(take(r, &r.requests)) == 1 })

	r.stop()
	must(r.dom.Slash("/spend"))
	brief, cancel := context.WithTimeout(r.ctx, 50*time.Millisecond)
	defer cancel()
	says(t, r.Idle(brief), "deadline")
	equal(t, r.discord.Online(), true)

	release()
	<-r.stopped
	ok(t, r.err)
	equal(t, shown(first.Reply().Messages), []string{"private: Sealed."})
	equal(t, take(r, &r.requests), nil)
	equal(t, take(r, &r.changes), []bool{true, false})
	r.until("offline", func() bool { return r.discord.Gateway().Open == 0 })
	_, err := must(r.dom.Slash("/spend")).Wait(r.ctx)
	says(t, err, standin.ErrOffline.Error())
}
