package discord

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func (r *rig) wasLimited() bool {
	return slices.ContainsFunc(r.discord.Requests(), func(q standin.Request) bool { return q.Status == http.StatusTooManyRequests })
}

func TestAUsedUpRouteHoldsBackOnlyItself(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.discord.LimitRoutes(2, time.Hour)
	m := chat.Message{Content: "post"}
	id := must(r.send(r.table, m, "1"))
	must(r.send(r.table, m, "2"))
	_, err := r.send(r.table, m, "3")
	f, _ := errors.AsType[*chat.Failure](err)
	if f == nil || f.Cause != chat.Limited || f.Global || f.Wait < 50*time.Minute {
		t.Errorf("the third post gave %+v", f)
	}
	ok(t, r.Edit(r.ctx, chat.ChannelID(r.table.ID), id, m))
	must(r.send(r.discord.Channel("other"), m, "4"))
	equal(t, shown(r.done(r.dom.Slash("/spend")).Messages), []string{"private: Sealed."})
	equal(t, r.wasLimited(), false)
}

func TestFollowUpsWaitForTheirTokensLimit(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.discord.LimitRoutes(2, 100*time.Millisecond)
	reply, want := saying(chat.Private, "page"), []string{"private: page"}
	for i := range 7 {
		reply.Asides = append(reply.Asides, chat.Message{Content: strconv.Itoa(i)})
		want = append(want, "private: "+strconv.Itoa(i))
	}
	r.replyWith(reply)
	equal(t, shown(r.done(r.dom.Slash("/spend")).Messages), want)
	equal(t, r.wasLimited(), false)
}
