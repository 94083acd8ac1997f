package discord

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func (r *rig) foreignPlaces() []*standin.Channel {
	away := r.discord.Guild("away")
	away.SetInstall(standin.NotInstalled)
	return []*standin.Channel{away.Channel("chat"), away.Channel("chat").PrivateThread("aside"), r.discord.GroupDM("crew"), r.discord.FriendsDM("letty")}
}

func TestAForeignPlaceIsNeverTheBotsDM(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	for _, c := range r.foreignPlaces() {
		r.replyWith(chat.Reply{Kind: chat.Public, Message: chat.Message{Content: "6", Rows: testRows}})
		action := must(r.dom.User.In(c).Slash("/roll"))
		p := r.heard(action, nil).Place
		equal(t, []bool{p.Foreign, p.DM(), p.CommandsOnly, p.Outside, p.Missing != nil}, []bool{true, false, false, false, false})

		r.replyWith(saying(chat.Update, secret))
		equal(t, r.heard(r.dom.User.In(c).Press("Order")).OnPanel, false)
		equal(t, shown(c.Messages()), []string{"public: 6"})
	}
	equal(t, len(r.calls(standin.Lookup))+len(r.calls(standin.History)), 0)
	equal(t, r.heard(r.dom.Slash("/roll")).Place.Foreign, false)
	equal(t, r.heard(r.inDM().Slash("/roll")).Place.DM(), true)
}

func TestAPublicReplyThatCannotGoInAForeignPlaceIsShownPrivately(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.replyWith(saying(chat.Public, "6"))
	r.discord.Inject(standin.Fault{Route: standin.Callback, Kind: standin.Rejected})
	equal(t, shown(r.done(r.dom.User.In(r.discord.GroupDM("crew")).Slash("/roll")).Messages), []string{"private: 6"})
}

func TestAServerWithOnlyTheCommandsIsKnownUntilTheBotJoins(t *testing.T) {
	t.Parallel()
	var seconds atomic.Int64
	now := func() time.Time { return time.Unix(1_800_000_000+seconds.Load(), 0) }
	r := online(t, setup{now: now, discord: standin.Config{Now: now}})
	equal(t, r.heard(r.dom.Slash("/spend")).Place.CommandsOnly, false)
	equal(t, len(r.calls(standin.Lookup)), 0)

	bare := r.discord.Guild("bare")
	bare.SetInstall(standin.CommandsOnly)
	there := r.dom.User.In(bare.Channel("chat"))
	for _, want := range []bool{true, false} {
		for range 3 {
			equal(t, r.heard(there.Slash("/spend")).Place.CommandsOnly, want)
		}
		bare.SetInstall(standin.WithBot)
		seconds.Add(5)
	}
	equal(t, len(r.calls(standin.Lookup)), 2)
}

func TestOnlyAPrivateThreadIsPrivate(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	equal(t, r.heard(r.dom.User.In(r.table.PrivateThread("aside")).Slash("/spend")).Place.Private, true)
	equal(t, r.heard(r.dom.User.In(r.table.Thread("heat")).Slash("/spend")).Place.Private, false)
}
