package discord

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/standin"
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
