package discord

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func TestTextIsAnsweredOnceByDM(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.replyWith(chat.Reply{Message: chat.Message{Content: "Sealed."}, Asides: []chat.Message{{Content: "aside"}}})
	r.discord.Inject(standin.Fault{Route: standin.DM, Kind: standin.LostReply})
	r.discord.Inject(standin.Fault{Route: standin.DM, Kind: standin.Limited})
	r.discord.Inject(standin.Fault{Route: standin.DM, Kind: standin.BadGatewayAfter})

	got := r.heard(r.inDM().Say(secret))
	equal(t, []any{got.Kind, got.Text, got.User.Name, got.Place.DM()}, []any{chat.Text, secret, "Dom", true})
	equal(t, shown(r.dom.User.DM().Messages()), []string{"private: " + secret, "private: Sealed.", "private: aside"})
	equal(t, take(r, &r.settled), []bool{true})
	// The bot's own DMs have come back as events by now, and were not heard.
	r.heard(r.dom.Slash("/spend"))
}

func TestAPublicReplyToTextLeavesTheChannelItsCopy(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.replyWith(saying(chat.Public, "roll"))
	equal(t, shown(r.done(r.inDM().Say("save 3")).Messages), []string{"private: roll"})
	equal(t, take(r, &r.settled), []bool{false})
}

func TestAnAnswerByDMIsGivenUp(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.discord.Inject(standin.Fault{Route: standin.DM, Kind: standin.BadGateway, Times: 100})
	must(r.inDM().Say("3"))
	r.untilLogged("a reply was not delivered", 1)
	ok(t, r.Idle(r.ctx))
	equal(t, len(r.calls(standin.DM)), replyAttempts)
	equal(t, take(r, &r.settled), []bool{false})
}

func TestOneUsersTextsKeepTheirOrderAndHoldUpNobodyElse(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	held, release := context.WithCancel(r.ctx)
	defer release()
	var handled, want, answers []string
	r.handleWith(func(_ context.Context, request chat.Request) chat.Reply {
		if request.User.Name == "Dom" {
			<-held.Done()
			handled = append(handled, request.Text)
		}
		return saying(chat.Private, request.Text)
	})
	for i := range 30 {
		want = append(want, strconv.Itoa(i))
		must(r.inDM().Say(want[i]))
	}
	letty := r.discord.User("letty")
	must(must(letty.In(letty.DM()).Say("1")).Wait(r.ctx))

	r.discord.Inject(standin.Fault{Route: standin.DM, Kind: standin.Hang, Wait: 20 * time.Millisecond})
	release()
	ok(t, r.Idle(r.ctx))
	for _, m := range r.dom.User.DM().Messages() {
		if m.AuthorID == standin.BotID {
			answers = append(answers, m.Content)
		}
	}
	equal(t, handled, want)
	equal(t, answers, want)
}

func TestAnEditedDMIsANewRequestAndIsHeardOnce(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	said := r.heard(r.inDM().Say("3"))
	last := said.ID
	for _, text := range []string{"4", "3"} {
		edit := must(r.inDM().EditText(text))
		equal(t, shown(r.done(edit, nil).Messages), []string{"private: Sealed."})
		edit.Deliver()
		ok(t, r.discord.Flush(r.ctx))
		next := must(r.dom.Slash("/spend"))
		r.done(next, nil)
		got := take(r, &r.requests)
		equal(t, len(got), 2)
		equal(t, []any{got[0].Kind, got[0].Text, got[0].Edited, got[0].Shown}, []any{chat.Text, text, true, said.ID})
		equal(t, last < got[0].ID && got[0].ID < got[1].ID, true)
		last = got[1].ID
	}
}

func TestAnUpdateThatChangesNoWordsIsIgnored(t *testing.T) {
	t.Parallel()
	d := new(Client).newDispatcher(t.Context(), t.Context(), nil)
	m := incomingMessage{ID: 7, Channel: "2", Author: user{ID: "3"}, Content: "3"}
	heard := func(updated bool) bool { _, fresh := d.newText(m, updated); return fresh }
	equal(t, heard(false), true)
	equal(t, heard(true), false)
	m.Edited = time.Now()
	equal(t, heard(true), false)
	m.Edited, m.Content = m.Edited.Add(time.Second), "4"
	equal(t, heard(true), true)
}
