package standin

import (
	"errors"
	"slices"
	"testing"
	"time"
)

func TestEachInteractionTakesOnlyItsCallbacks(t *testing.T) {
	r := newRig(t, Config{})
	r.connect(0)
	r.card(r.table, "Go")
	press := func() *Action { return must(r.dom.Press("Go")) }
	submit := func(open func() *Action) func() *Action {
		return func() *Action {
			r.answer(open(), ShowForm, form("t", row(field("a")))).is(204, 0)
			return must(r.dom.Submit(map[string]string{"a": "x"}))
		}
	}
	data := map[int]object{NewMessage: say("x"), UpdateMessage: say("x"), Suggestions: {"choices": []int{}}, ShowForm: form("t", row(field("a")))}
	for _, c := range []struct {
		act  func() *Action
		fits []int
	}{
		{r.spend, []int{4, 5, 9}},
		{press, []int{4, 5, 6, 7, 9}},
		{func() *Action { return must(r.dom.Suggest("/spend points:")) }, []int{8}},
		{submit(r.spend), []int{4, 5}},
		{submit(press), []int{4, 5, 6, 7}},
	} {
		for callback := 1; callback <= 10; callback++ {
			if got := r.answer(c.act(), callback, data[callback]); slices.Contains(c.fits, callback) {
				got.is(204, 0)
			} else {
				got.is(400, 50035)
				r.blamed("does not fit")
			}
		}
	}
}

func TestASecondAnswerIsBlamedUnlessExcused(t *testing.T) {
	r := newRig(t, Config{})
	a := r.spend()
	r.answer(a, NewMessage, say("x")).is(204, 0)
	r.answer(a, NewMessage, say("x")).is(400, 40060)
	r.blamed("answered twice")
	a.Deliver()
	r.answer(a, NewMessage, say("x")).is(400, 40060)

	a = r.spend()
	r.Inject(Fault{Route: Callback, Kind: LostReply})
	r.answer(a, NewMessage, say("x")).is(0, 0)
	r.answer(a, NewMessage, say("x")).is(400, 40060)
	equal(t, len(r.table.Messages()), 2)
}

func TestALateAnswerIsRefused(t *testing.T) {
	r := newRig(t, Config{AnswerWithin: time.Millisecond})
	a := r.spend()
	if _, err := a.Wait(t.Context()); !errors.Is(err, ErrUnanswered) {
		t.Errorf("got %v", err)
	}
	r.answer(a, NewMessage, say("x")).is(404, 10062)
	r.blamed("answered late")
}

func TestATokenWorksFromTheAnswerForFifteenMinutes(t *testing.T) {
	r := newRig(t, Config{})
	a := r.spend()
	r.webhook("POST", a, "", say("early")).is(404, 10015)
	r.blamed("before an answer")
	r.answer(a, NewMessage, say("first")).is(204, 0)
	r.advance(tokenLife - time.Second)
	id := r.webhook("POST", a, "", say("second")).is(200, 0).ID
	r.webhook("PATCH", a, "/messages/"+id, say("third")).is(200, 0)
	r.webhook("DELETE", a, "/messages/@original", nil).is(204, 0)
	r.advance(time.Second)
	r.webhook("POST", a, "", say("late")).is(401, 50027)
	r.blamed("expired")
	reply := must(a.Wait(t.Context()))
	equal(t, contents(reply.Messages), "[third]")
	equal(t, reply.Arrived.After(reply.Dispatched), true)
}

func TestAnEphemeralMessageIsForItsAskerAlone(t *testing.T) {
	r := newRig(t, Config{})
	a := r.spend()
	r.answer(a, NewMessage, say("secret", "flags", 64, "components", []Component{row(button("Go"))})).is(204, 0)
	equal(t, contents(r.table.SeenBy(r.dom.User)), "[secret]")
	equal(t, []int{len(r.table.SeenBy(r.letty.User)), len(r.letty.User.Shown()), len(r.dom.User.Shown())}, "[0 0 1]")
	panel := a.Reply().Messages[0]
	if _, err := r.letty.Use(panel, "id Go"); err == nil {
		t.Error("Letty pressed Dom's panel")
	}
	r.patch(r.table, panel.ID, say("x")).is(404, 10008)
	r.blamed("addressed through its channel")
}

func TestTheWaysToLeakDoLeak(t *testing.T) {
	r := newRig(t, Config{})
	lettySees := func() []string { return contents(r.table.SeenBy(r.letty.User)) }

	a := r.spend()
	r.answer(a, DeferMessage, nil).is(204, 0)
	r.webhook("POST", a, "", say("deferred in public", "flags", 64)).is(200, 0)
	r.blamed("meant to be private")
	r.webhook("POST", a, "", say("a later follow-up chooses", "flags", 64)).is(200, 0)
	equal(t, lettySees(), "[deferred in public]")
	equal(t, r.table.Messages()[0].Invocation, "/spend points:3")

	r.card(r.table, "Go")
	a = must(r.dom.Press("Go"))
	r.answer(a, DeferUpdate, nil).is(204, 0)
	r.webhook("PATCH", a, "/messages/@original", say("on the card")).is(200, 0)
	equal(t, lettySees(), "[deferred in public on the card]")

	a = r.spend()
	r.answer(a, DeferMessage, object{"flags": 64}).is(204, 0)
	r.webhook("POST", a, "", say("deferred in private")).is(200, 0)
	equal(t, len(lettySees()), 2)
}
