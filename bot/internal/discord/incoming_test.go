package discord

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// heard is the one request that an action became.
func (r *rig) heard(a *standin.Action, err error) chat.Request {
	r.t.Helper()
	r.done(a, err)
	requests := take(r, &r.requests)
	if len(requests) != 1 || requests[0].ID.String() != a.ID {
		r.t.Fatalf("action %s became %+v", a.ID, requests)
	}
	return requests[0]
}

func TestACommandBecomesARequest(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	r.dom.User.SetNick("Toretto")
	r.dom.User.SetManager(true)
	r.dom.User.SetLocale("fr")
	r.table.Guild.SetLocale("pt-BR")
	got := r.heard(r.dom.Slash("/spend points:9007199254740991 raise:true narration:a \"<b>\" é gear:Top"))
	equal(t, got, chat.Request{
		ID: got.ID, Kind: chat.Slash, Command: "spend", Locale: "fr",
		User:    chat.User{ID: chat.UserID(r.dom.User.ID), Name: "Toretto", Manager: true},
		Place:   chat.Place{Guild: chat.GuildID(r.table.Guild.ID), Channel: chat.ChannelID(r.table.ID), Name: "table", Locale: "pt-BR"},
		Options: map[string]string{"points": "9007199254740991", "raise": "true", "narration": `a "<b>" é`, "gear": "6"},
	})

	got = r.heard(r.inDM().Slash("/spend"))
	equal(t, got.User, chat.User{ID: chat.UserID(r.dom.User.ID), Name: "Dom"})
	equal(t, got.Place.DM(), true)
	equal(t, got.Place.Missing, nil)

	got = r.heard(r.dom.Suggest("/spend raise:false points:thr"))
	equal(t, got.Kind, chat.Suggest)
	equal(t, got.Options[got.Focused], "thr")
}

func TestUsersAndFilesAreResolved(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	letty := r.discord.User("letty")
	letty.SetNick("Ortiz")
	r.dom.User.Upload("table.json", []byte("{}"))
	got := r.heard(r.dom.Slash("/table give user:letty file:table.json"))
	equal(t, got.Command, "table give")
	equal(t, got.Users, map[string]chat.User{"user": {ID: chat.UserID(letty.ID), Name: "Ortiz"}})
	equal(t, string(must(r.Fetch(r.ctx, got.Files["file"], 2))), "{}")
	equal(t, r.heard(r.dom.Slash("/table give user:jehu")).Users["user"].Bot, true)
}

func TestAPlaceNamesWhatTheBotLacks(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	thread := r.table.Thread("heat")
	place := func(c *standin.Channel) chat.Place { return r.heard(r.dom.User.In(c).Slash("/spend")).Place }

	r.table.Deny(standin.SendMessages)
	equal(t, place(r.table).Missing, []string{"Send Messages"})
	equal(t, place(thread).Missing, nil)
	r.table.Deny(standin.ViewChannel | standin.SendMessagesInThreads)
	thread.Lock()
	equal(t, place(thread), chat.Place{
		Guild: chat.GuildID(thread.Guild.ID), Channel: chat.ChannelID(thread.ID), Parent: chat.ChannelID(r.table.ID),
		Name: "heat", Locale: "en-US", Locked: true, Missing: []string{"View Channel", "Send Messages in Threads"},
	})
}

func TestMenusAndFormsSayIfTheyWereOnAPanel(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	for _, c := range []struct {
		user    standin.Client
		kind    chat.ReplyKind
		onPanel bool
	}{{r.dom, chat.Public, false}, {r.dom, chat.Private, true}, {r.inDM(), chat.Public, true}} {
		r.replyWith(chat.Reply{Kind: c.kind, Message: chat.Message{Content: "pick", Rows: testRows}})
		m := r.done(c.user.Slash("/spend")).Messages[0]
		take(r, &r.requests)

		r.replyWith(chat.Reply{Kind: chat.ShowForm, Form: testForm})
		got := r.heard(c.user.Use(m, "tags", "a", "b"))
		equal(t, got.Shown.String(), m.ID)
		equal(t, []any{got.Kind, got.CustomID, got.Values, got.OnPanel}, []any{chat.Press, "tags", []string{"a", "b"}, c.onPanel})

		r.replyWith(saying(chat.Update, "noted"))
		got = r.heard(c.user.Submit(map[string]string{"words": secret}))
		equal(t, got.Shown.String(), m.ID)
		equal(t, []any{got.Kind, got.CustomID, got.Options["words"], got.OnPanel}, []any{chat.Submit, "narrate", secret, c.onPanel})
	}
}

func TestARepeatedEventIsDropped(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	slash, text := must(r.dom.Slash("/spend")), must(r.inDM().Say("3"))
	r.done(slash, nil)
	r.done(text, nil)
	slash.Deliver()
	text.Deliver()
	r.done(r.dom.Slash("/spend"))
	equal(t, len(take(r, &r.requests)), 3)
}

const wholeEvent = `{"id":"7","application_id":"1","token":"interaction-token","type":3,"channel_id":"2",` +
	`"user":{"id":"3","username":"dom"},"data":{"custom_id":"` + secret + `"}}`

func TestEventsThatAreNotWholeOrNotOursAreIgnored(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	d := r.newDispatcher(r.ctx, r.ctx, r)
	const wholeText = `{"id":"7","type":0,"channel_id":"2","author":{"id":"3"},"content":"3"}`
	for _, c := range [][4]string{
		{"INTERACTION_CREATE", wholeEvent, `"id":"7"`, `"id":""`},
		{"INTERACTION_CREATE", wholeEvent, `"token"`, `"other"`},
		{"INTERACTION_CREATE", wholeEvent, `"type":3`, `"type":99`},
		{"INTERACTION_CREATE", wholeEvent, `"user"`, `"other"`},
		{"INTERACTION_CREATE", wholeEvent, `"data"`, `"other"`},
		{"INTERACTION_CREATE", wholeEvent, `"data":{`, `"data":{"values":7,`},
		{"INTERACTION_CREATE", wholeEvent, wholeEvent, `null`},
		{"MESSAGE_CREATE", wholeText, `"id":"3"`, `"id":"3","bot":true`},
		{"MESSAGE_CREATE", wholeText, `"type":0`, `"type":6`},
		{"MESSAGE_CREATE", wholeText, `"type":0`, `"guild_id":"4"`},
		{"MESSAGE_UPDATE", wholeText, "", ""},
	} {
		d.dispatch(&discordgo.Event{Type: c[0], RawData: []byte(strings.Replace(c[1], c[2], c[3], 1))})
		ok(t, r.Idle(r.ctx))
		if len(take(r, &r.requests)) > 0 {
			t.Errorf("%s with %s as %s was handled", c[0], c[2], c[3])
		}
	}
}

func TestFieldsThatTheStandInNeverSends(t *testing.T) {
	t.Parallel()
	read := func(extra string) chat.Request {
		var in interaction
		ok(t, json.Unmarshal(fmt.Appendf(nil, "{%s,%s", extra, wholeEvent[1:]), &in))
		request, whole := in.request()
		equal(t, whole, true)
		return request
	}
	equal(t, read(`"message":{"components":[{"type":17}]}`).User.Name, "dom")
	equal(t, read(`"message":{},"context":2`).OnPanel, false)
	equal(t, read(`"channel":{"type":0,"parent_id":"9"}`).Place.Parent, "")
	equal(t, read(`"guild_id":"4"`).Place.Missing, nil)
	equal(t, read(`"guild_id":"4","app_permissions":"8"`).Place.Missing, nil)
	equal(t, read(`"member":{"permissions":"8"}`).User.Manager, true)
	equal(t, read(`"member":{"permissions":"18446744073709551616"}`).User.Manager, false)
	equal(t, read(`"member":{"permissions":"18446744073709551648"}`).User.Manager, true)
}

func TestAFormsMenusAndCheckboxesComeBackAsText(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	cars := []chat.Choice{{Label: "Charger", Value: "c", Chosen: true}, {Label: "Supra", Value: "s"}}
	form := chat.Form{ID: "order", Title: "Order", Fields: []chat.Field{
		{Name: "words", Label: "Words", Note: "Shown at the reveal", Value: "go"},
		{Name: "car", Label: "Car", Choices: cars, Value: "s", Required: true},
		{Name: "spare", Label: "Spare", Choices: cars},
		{Name: "raise", Label: "Raise", Checkbox: true, Value: "true", Required: true},
	}}
	submit := func(fields map[string]string) map[string]string {
		r.replyWith(chat.Reply{Kind: chat.ShowForm, Form: form})
		opened := r.done(r.dom.Slash("/spend")).Form
		equal(t, []any{opened.Rows[0].Type, opened.Rows[0].Description}, []any{standin.Label, "Shown at the reveal"})
		take(r, &r.requests)
		r.replyWith(saying(chat.Private, "noted"))
		return r.heard(r.dom.Submit(fields)).Options
	}
	equal(t, submit(nil), map[string]string{"words": "go", "car": "s", "spare": "c", "raise": "true"})
	equal(t, submit(map[string]string{"words": "", "car": "Charger", "spare": "", "raise": "false"}),
		map[string]string{"words": "", "car": "c", "spare": "", "raise": "false"})
}
