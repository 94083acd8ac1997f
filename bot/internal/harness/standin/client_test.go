package standin

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
)

func holds(t *testing.T, got []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(got), part) {
			t.Errorf("no %s in %s", part, got)
		}
	}
}

func refusal(t *testing.T, want string) func(*Action, error) {
	return func(_ *Action, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTypedCommandsArriveAsDiscordSendsThem(t *testing.T) {
	r := newRig(t, Config{})
	bot := r.connect(0)
	must(r.dom.Slash("/spend narration: at 3:15, note: go narration:on points:0 raise:False move:ram it"))
	holds(t, bot.next().Data, `"value":"at 3:15, note: go narration:on"`, `"type":4,"value":0`, `"value":false`, `"value":"ram"`, `"member":{"user"`)

	must(r.dom.User.In(r.dom.User.DM()).Suggest("/spend points:"))
	holds(t, bot.next().Data, `"value":"","focused":true`, `"context":1`, `]},"user":{"id":"`+r.dom.User.ID)

	post := r.Guild("other").Forum("games").Thread("race")
	post.Parent.Deny(invited &^ ViewChannel)
	post.Lock()
	r.dom.User.SetManager(true)
	r.dom.User.Upload("a b.json", []byte("sheet"))
	must(r.dom.User.In(post).Slash("/table give user:@Letty file:a b.json"))
	event := bot.next().Data
	holds(t, event, `"parent_id":"`+post.Parent.ID, `"locked":true`, `"app_permissions":"1024"`, `"permissions":"277025508384"`, `"global_name":"Letty"`)

	var in struct {
		Data struct {
			Resolved struct{ Attachments map[string]File }
		}
	}
	must(0, json.Unmarshal(event, &in))
	file := in.Data.Resolved.Attachments[r.dom.User.uploads["a b.json"].ID]
	equal(t, string(r.do(must(http.NewRequestWithContext(t.Context(), "GET", file.URL, nil))).body), "sheet")
}

func TestAnAppRefusesWhatARealOneWould(t *testing.T) {
	r := newRig(t, Config{})
	for line, want := range map[string]string{
		"/nothing":                    "no command",
		"/table":                      "no subcommand",
		"/spend":                      "points is required",
		"/spend dots:3 points:3":      "not an option",
		"/spend points:3 dots:3":      "no option of this command",
		"/spend points:1.5":           "not a number",
		"/spend points:NaN":           "not a number",
		"/spend points:100":           "not a number",
		"/spend points:1 raise:maybe": "not true or false",
		"/spend points:1 move:fly":    "not one of the choices",
		"/spend points:1 narration:":  "a value is needed",
		"/table give file:none":       "has not uploaded",
	} {
		refusal(t, want)(r.dom.Slash(line))
	}
	refusal(t, "no suggestions")(r.dom.Suggest("/spend raise:"))
	refusal(t, "not offered here")(r.dom.User.In(r.dom.User.DM()).Slash("/table give"))
	refusal(t, "can't open")(r.dom.User.In(r.letty.User.DM()).Say("hi"))
	refusal(t, "only in a DM")(r.dom.Say("hi"))

	off := button("Off")
	off.Disabled = true
	thread := r.dom.User.In(r.table.Thread("side"))
	r.send(thread.Channel, say("x", "components", []Component{row(off, button("On")), row(menu(several(2, menuOption)...))})).is(200, 0)
	card := thread.Channel.Messages()[0]
	refusal(t, "disabled")(thread.Press("Off"))
	refusal(t, "1 to 1 choices")(thread.Use(card, "menu", "n0", "n1"))
	refusal(t, "does not offer")(thread.Use(card, "menu", "n2"))
	thread.Channel.Lock()
	refusal(t, "locked")(thread.Press("On"))

	refusal(t, "no form open")(r.dom.Submit(nil))
	r.answer(r.spend(), ShowForm, form("t", row(field("a")))).is(204, 0)
	refusal(t, "A is required")(r.dom.Submit(nil))
	refusal(t, "one line")(r.dom.Submit(map[string]string{"A": "x\ny"}))
	refusal(t, "no field")(r.dom.Submit(map[string]string{"a": "x", "b": "x"}))
}

func TestPressPrefersAnExactLabelAndKeepsNumbersWhole(t *testing.T) {
	r := newRig(t, Config{})
	r.card(r.table, "Go")
	r.card(r.table, "Go on", "10 · 99%", "1 · 50%")
	equal(t, must(r.dom.Press("Go")).Did, "presses Go")
	equal(t, must(r.dom.Press("1")).Did, "presses 1 · 50%")
}

func TestAHeldActionKeepsItsEarlierID(t *testing.T) {
	r := newRig(t, Config{})
	if _, err := must(r.dom.Slash("/spend points:1")).Wait(t.Context()); !errors.Is(err, ErrOffline) {
		t.Errorf("got %v", err)
	}
	bot := r.connect(0)
	r.letty.Hold = true
	held, later := must(r.letty.Slash("/spend points:1")), r.spend()
	held.Deliver()
	holds(t, bot.next().Data, `{"id":"`+later.ID)
	holds(t, bot.next().Data, `{"id":"`+held.ID)
	equal(t, idValue(held.ID) < idValue(later.ID), true)
}

func TestIDsAreStableByName(t *testing.T) {
	a, b := newRig(t, Config{}), newRig(t, Config{})
	equal(t, a.User("Mia").ID, b.User("mia").ID)
	equal(t, len(a.User("mia").ID), 18)
}
