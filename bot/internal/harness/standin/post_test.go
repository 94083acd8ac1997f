package standin

import (
	"encoding/json"
	"testing"
	"time"
)

func TestOnlyAllowedMentionsInNewMessagesPing(t *testing.T) {
	r := newRig(t, Config{})
	dom, letty := r.dom.User.ID, r.letty.User.ID
	content := "<@" + dom + `> \<@` + letty + "> @here <@&7>"
	pings := func(m object) []string {
		r.send(r.table, m).is(200, 0)
		all := r.table.Messages()
		return all[len(all)-1].Pinged
	}
	equal(t, pings(say(content)), "[]")
	equal(t, pings(say(content, "allowed_mentions", object{"users": []string{dom, "5"}})), []string{dom})
	equal(t, pings(say(content, "allowed_mentions", object{"parse": []string{"users"}})), []string{dom, letty})
	equal(t, pings(object{"content": content}), []string{dom, letty, "everyone", "&7"})
	r.blamed("no allowed_mentions")
	pings(say(content, "allowed_mentions", object{"parse": nil}))
	r.blamed("parse is null")

	r.patch(r.table, r.table.Messages()[0].ID, say(content+"!", "allowed_mentions", object{"users": []string{dom}})).is(200, 0)
	equal(t, r.table.Messages()[0].Pinged, "[]")
}

func TestANonceHoldsForItsWindow(t *testing.T) {
	r := newRig(t, Config{NonceWindow: time.Minute})
	m := say("once", "nonce", 7, "enforce_nonce", true)
	first := r.send(r.table, m).ID
	r.advance(59 * time.Second)
	equal(t, r.send(r.table, m).ID, first)
	r.table.DeleteMessage(first)
	r.send(r.table, m).is(404, 10008)
	r.advance(time.Second)
	r.send(r.table, m).is(200, 0)
	r.send(r.table, say("unenforced", "nonce", 7)).is(200, 0)
	equal(t, contents(r.table.Messages()), "[once unenforced]")
}

func TestHistory(t *testing.T) {
	r := newRig(t, Config{})
	var ids []string
	for _, content := range []string{"a", "b", "c", "d"} {
		ids = append(ids, r.send(r.table, say(content)).ID)
	}
	r.answer(r.spend(), NewMessage, say("secret", "flags", 64)).is(204, 0)
	history := func(query string) []string {
		var page []Message
		must(0, json.Unmarshal(r.call("GET", "/channels/"+r.table.ID+"/messages?"+query, nil).is(200, 0).body, &page))
		return contents(page)
	}
	equal(t, history("limit=3"), "[d c b]")
	equal(t, history("limit=2&after="+ids[0]), "[c b]")
	equal(t, history("before="+ids[2]), "[b a]")
	r.table.Deny(ReadMessageHistory)
	equal(t, history(""), "[]")
}

func TestEditsKeepWhatTheyLeaveOut(t *testing.T) {
	r := newRig(t, Config{})
	id := r.card(r.table, "Go")
	now := func() Message { return r.table.Messages()[0] }
	r.patch(r.table, id, say("new", "components", nil), File{Name: "a.png", Data: []byte("a")}).is(200, 0)
	equal(t, len(now().Rows), 1)
	r.patch(r.table, id, object{"components": []int{}}, File{Name: "b.png", Data: []byte("b")}).is(200, 0)
	equal(t, []any{now().Content, len(now().Rows), len(now().Files)}, "[new 0 2]")
	r.patch(r.table, id, say("new", "attachments", []object{{"id": 0, "description": "alt"}}), File{Name: "c.png", Data: []byte("c")}).is(200, 0)
	equal(t, []any{len(now().Files), now().Files[0].Name, now().Files[0].Alt}, "[1 c.png alt]")
	equal(t, r.Record()[0].Message.Content, "card")
}

func TestMishapsAreRefusedWithoutBlame(t *testing.T) {
	r := newRig(t, Config{})
	thread := r.table.Thread("side")
	card := r.card(thread, "Go")

	r.table.Deny(SendMessages | AttachFiles)
	r.send(r.table, say("x")).is(403, 50013)
	r.send(thread, say("x")).is(200, 0)
	r.send(thread, say("x"), File{Name: "a", Data: []byte("a")}).is(403, 50013)
	r.table.Deny(ViewChannel)
	r.send(thread, say("x")).is(403, 50001)
	r.table.Allow(ViewChannel)

	thread.Archive()
	r.patch(thread, card, say("y")).is(400, 50083)
	r.send(thread, say("x")).is(200, 0)
	r.patch(thread, card, say("y")).is(200, 0)
	thread.Lock()
	r.send(thread, say("x")).is(403, 160005)
	r.patch(thread, card, say("y")).is(403, 160005)
	thread.Unlock()

	thread.DeleteMessage(card)
	r.patch(thread, card, say("y")).is(404, 10008)
	r.table.Delete()
	r.send(thread, say("x")).is(404, 10003)

	r.dom.User.CloseDMs()
	equal(t, r.call("POST", "/users/@me/channels", object{"recipient_id": r.dom.User.ID}).is(200, 0).ID, r.dom.User.DM().ID)
	r.send(r.dom.User.DM(), say("x")).is(403, 50007)

	request := r.request(t.Context(), "GET", "/gateway/bot", nil)
	request.Header.Set("Authorization", "Bot wrong")
	r.do(request).is(401, 0)
}

func TestWrongRequestsAreBlamed(t *testing.T) {
	r := newRig(t, Config{})
	r.send(r.Guild("home").Forum("games"), say("x")).is(400, 40058)
	r.blamed("sent to a forum")
	r.call("GET", "/nowhere", nil).is(404, 0)
	r.blamed("no such route")
	request := r.request(t.Context(), "GET", "/gateway", nil)
	request.Header.Del("User-Agent")
	r.do(request).is(403, 40333)
	r.blamed("User-Agent")
}

func TestTheGlobalLimitSparesInteractions(t *testing.T) {
	r := newRig(t, Config{RateLimit: true})
	r.change(func() { r.second = window{length: time.Hour} }) // however slowly this runs
	for range requestsPerSecond {
		r.send(r.table, say("x")).is(200, 0)
	}
	holds(t, r.send(r.table, say("x")).is(429, 0).body, `"global":true`)
	r.blamed("requests a second")
	r.answer(r.spend(), NewMessage, say("x")).is(204, 0)
}
