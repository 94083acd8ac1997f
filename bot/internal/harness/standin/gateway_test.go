package standin

import (
	"strconv"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

func TestABadIdentifyIsClosedWithItsCode(t *testing.T) {
	r := newRig(t, Config{Shards: 2})
	for code, identify := range map[int]object{
		4010: {"intents": 0, "shard": []int{2, 2}},
		4011: {"intents": 0},
		4013: {},
		4014: {"intents": 1 << 15},
	} {
		_, got := r.logIn(opIdentify, identify)
		equal(t, got.closed, code)
		r.blamed(strconv.Itoa(code))
	}
	_, got := r.logIn(opIdentify, object{"token": "wrong"})
	equal(t, got.closed, 4004)
	bot, _ := r.logIn(opIdentify, object{"intents": 0, "shard": []int{0, 2}})
	equal(t, bot.exchange(opHeartbeat, 1).Op, opAck)
	equal(t, bot.exchange(opIdentify, object{}).closed, 4005)
	r.blamed("identified twice")
}

func TestIdentifiesAreRationed(t *testing.T) {
	r := newRig(t, Config{Identifies: 1})
	r.connect(0)
	holds(t, r.call("GET", "/gateway/bot", nil).body, `"remaining":0`, `"reset_after":86400000`)
	r.advance(day)
	r.connect(0)
	_, got := r.logIn(opIdentify, object{"intents": 0})
	equal(t, []int{got.closed, r.Gateway().Identifies}, "[4004 3]")
	r.blamed("token is reset")
	r.send(r.table, say("x")).is(401, 0)

	r = newRig(t, Config{IdentifyGap: time.Hour})
	r.connect(0)
	_, got = r.logIn(opIdentify, object{"intents": 0})
	equal(t, got.Op, opInvalidSession)
	r.blamed("too close together")
}

func TestResumeReplaysWhatWasMissed(t *testing.T) {
	for _, trouble := range []Trouble{Drop, Silence, Reconnect, ResumableSession, CloseWith(4000)} {
		r := newRig(t, Config{})
		old := r.connect(0)
		r.Disrupt(trouble)
		equal(t, r.Online(), false)
		missed := must(r.dom.Slash("/spend points:1"))
		bot, first := r.logIn(opResume, object{"session_id": old.session, "seq": 1})
		holds(t, first.Data, missed.ID)
		equal(t, []any{first.Seq, bot.next().Name, r.Online(), r.Gateway().Resumes}, "[2 RESUMED true 1]")
	}
}

func TestAnEndedSessionCannotBeResumed(t *testing.T) {
	for _, end := range []func(*socket){
		func(s *socket) { s.r.Disrupt(InvalidSession) },
		func(s *socket) { s.r.Disrupt(CloseWith(4009)) },
		func(s *socket) {
			must(0, s.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")))
		},
	} {
		r := newRig(t, Config{})
		old := r.connect(0)
		end(old)
		must(0, r.Await(t.Context(), func() bool { return !r.Online() }))
		_, got := r.logIn(opResume, object{"session_id": old.session, "seq": 1})
		equal(t, []any{got.Op, string(got.Data)}, "[9 false]")
	}
}

func TestTroubleAtTheStartOfAConnection(t *testing.T) {
	r := newRig(t, Config{})
	r.DisruptNext(Reconnect.BeforeHello(), Reconnect)
	equal(t, r.dial().next().Op, opReconnect)
	_, got := r.logIn(opIdentify, object{"intents": 0})
	equal(t, got.Op, opReconnect)
	r.connect(0)
}

func TestEventsGoToTheirShard(t *testing.T) {
	r := newRig(t, Config{Shards: 2})
	var bots []*socket
	for shard := range 2 {
		equal(t, r.Online(), false)
		bot, _ := r.logIn(opIdentify, object{"intents": 0, "shard": []int{shard, 2}})
		bots = append(bots, bot)
	}
	used := map[uint64]bool{}
	for _, guild := range several(8, r.Guild) {
		shard := idValue(guild.ID) >> 22 % 2
		used[shard] = true
		must(r.dom.User.In(guild.Channel("c")).Slash("/spend points:1"))
		holds(t, bots[shard].next().Data, guild.ID)
	}
	equal(t, len(used), 2)
	must(r.dom.User.In(r.dom.User.DM()).Slash("/spend points:1"))
	holds(t, bots[0].next().Data, r.dom.User.DM().ID)
}

func TestDMTextNeedsItsIntentAndEchoesTheBot(t *testing.T) {
	r := newRig(t, Config{})
	dm := r.dom.User.In(r.dom.User.DM())
	deaf := r.connect(0)
	must(dm.Say("unheard"))
	equal(t, deaf.exchange(opHeartbeat, 1).Op, opAck)

	bot := r.connect(directMessagesIntent)
	text := must(dm.Say("3 raise"))
	holds(t, bot.next().Data, `"content":"3 raise"`)
	r.send(dm.Channel, say("Sealed")).is(200, 0)
	holds(t, bot.next().Data, `"bot":true`)
	equal(t, contents(must(text.Wait(t.Context())).Messages), "[Sealed]")
	equal(t, len(r.letty.User.Shown()), 0)
}
