package standin

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// rig is a server, with the bot's side played by hand.
type rig struct {
	*Server
	t       testing.TB
	elapsed atomic.Int64
	table   *Channel
	dom     Client
	letty   Client
	checked int // violations
}

const testCommands = `[
 {"name":"spend","description":"d","contexts":[0,1],"options":[
  {"type":4,"name":"points","description":"d","required":true,"autocomplete":true,"max_value":99},
  {"type":5,"name":"raise","description":"d"},
  {"type":3,"name":"move","description":"d","choices":[{"name":"Ram it","value":"ram"}]},
  {"type":3,"name":"narration","description":"d","autocomplete":true}]},
 {"name":"table","description":"d","contexts":[0],"options":[{"type":1,"name":"give","description":"d","options":[
  {"type":6,"name":"user","description":"d"},{"type":11,"name":"file","description":"d"}]}]}]`

// newRig fails the test on any violation that it does not ask about.
func newRig(t testing.TB, config Config) *rig {
	t.Helper()
	r := &rig{t: t}
	config.Now = func() time.Time {
		return time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC).Add(time.Duration(r.elapsed.Load()))
	}
	if config.AnswerWithin == 0 {
		config.AnswerWithin = time.Minute
	}
	r.Server = must(Start(config))
	t.Cleanup(func() {
		r.Close()
		r.blamed("")
	})
	r.table = r.Channel("table")
	r.dom, r.letty = r.User("dom").In(r.table), r.User("letty").In(r.table)
	r.call("PUT", "/applications/"+BotID+"/commands", json.RawMessage(testCommands)).is(200, 0)
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal(t testing.TB, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func (r *rig) advance(d time.Duration) { r.elapsed.Add(int64(d)) }

// blamed expects one new violation that holds text, or none for "".
func (r *rig) blamed(text string) {
	r.t.Helper()
	fresh := r.Violations()[r.checked:]
	r.checked += len(fresh)
	if text == "" && len(fresh) > 0 || text != "" && (len(fresh) != 1 || !strings.Contains(fresh[0], text)) {
		r.t.Errorf("violations are %q, want %q", fresh, text)
	}
}

type response struct {
	t      testing.TB
	status int // 0 if the connection was cut
	body   []byte
	Code   int
	ID     string
}

func (r response) is(status, code int) response {
	r.t.Helper()
	if r.status != status || r.Code != code {
		r.t.Errorf("got %d %.200s, want %d with code %d", r.status, r.body, status, code)
	}
	return r
}

func (r *rig) request(ctx context.Context, method, path string, body any, files ...File) *http.Request {
	data, kind := must(json.Marshal(body)), "application/json"
	if len(files) > 0 {
		var buffer bytes.Buffer
		form := multipart.NewWriter(&buffer)
		must(must(form.CreateFormField("payload_json")).Write(data))
		for i, f := range files {
			must(must(form.CreateFormFile(fmt.Sprintf("files[%d]", i), f.Name)).Write(f.Data))
		}
		must(0, form.Close())
		data, kind = buffer.Bytes(), form.FormDataContentType()
	}
	request := must(http.NewRequestWithContext(ctx, method, r.URL()+path, bytes.NewReader(data)))
	request.Header = http.Header{"Content-Type": {kind}, "Authorization": {"Bot " + r.Token()}, "User-Agent": {"DiscordBot (test, 1)"}}
	return request
}

var testClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}}

func (r *rig) do(request *http.Request) response {
	got, err := testClient.Do(request)
	if err != nil {
		return response{t: r.t}
	}
	defer func() { _ = got.Body.Close() }()
	result := response{t: r.t, status: got.StatusCode, body: must(io.ReadAll(got.Body))}
	_ = json.Unmarshal(result.body, &result) // Not every body is an object.
	return result
}

func (r *rig) call(method, path string, body any, files ...File) response {
	return r.do(r.request(context.Background(), method, path, body, files...))
}

// say is a message that pings nobody, with further keys and values.
func say(content string, more ...any) object {
	m := object{"content": content, "allowed_mentions": object{"parse": []string{}}}
	for i := 0; i < len(more); i += 2 {
		m[more[i].(string)] = more[i+1]
	}
	return m
}

func row(controls ...Component) Component { return Component{Type: ActionRow, Components: controls} }

func button(label string) Component {
	return Component{Type: Button, Style: 1, Label: label, CustomID: "id " + label}
}

func field(name string) Component {
	return Component{Type: TextInput, Style: 1, Label: strings.ToUpper(name), CustomID: name}
}

func form(title string, rows ...Component) object {
	return object{"title": title, "custom_id": "form", "components": rows}
}

func (r *rig) send(c *Channel, m object, files ...File) response {
	return r.call("POST", "/channels/"+c.ID+"/messages", m, files...)
}

func (r *rig) patch(c *Channel, id string, m object, files ...File) response {
	return r.call("PATCH", "/channels/"+c.ID+"/messages/"+id, m, files...)
}

func (r *rig) card(c *Channel, labels ...string) string {
	var buttons []Component
	for _, label := range labels {
		buttons = append(buttons, button(label))
	}
	return r.send(c, say("card", "components", []Component{row(buttons...)})).is(200, 0).ID
}

func (r *rig) answer(a *Action, callback int, data object) response {
	return r.call("POST", "/interactions/"+a.ID+"/"+a.token()+"/callback", object{"type": callback, "data": data})
}

func (r *rig) webhook(method string, a *Action, path string, m object) response {
	return r.call(method, "/webhooks/"+BotID+"/"+a.token()+path, m)
}

// spend is a command from Dom, with the bot connected.
func (r *rig) spend() *Action {
	if !r.Online() {
		r.connect(0)
	}
	return must(r.dom.Slash("/spend points:3"))
}

func contents(messages []Message) []string {
	var all []string
	for _, m := range messages {
		all = append(all, m.Content)
	}
	return all
}

// socket is the bot's end of a gateway connection.
type socket struct {
	*websocket.Conn
	r       *rig
	session string
}

type received struct {
	Op     int             `json:"op"`
	Seq    int             `json:"s"`
	Name   string          `json:"t"`
	Data   json.RawMessage `json:"d"`
	closed int
}

func (r *rig) dial() *socket {
	conn, handshake, err := websocket.DefaultDialer.Dial("ws://"+r.host+gatewayPath+"/?v=10&encoding=json", nil)
	must(0, err)
	_ = handshake.Body.Close()
	r.t.Cleanup(func() { _ = conn.Close() })
	must(0, conn.SetReadDeadline(time.Now().Add(5*time.Minute)))
	return &socket{Conn: conn, r: r}
}

func (s *socket) next() (f received) {
	if err := s.ReadJSON(&f); err != nil {
		f.closed = websocket.CloseAbnormalClosure
		for code := 4000; code <= 4014; code++ {
			if websocket.IsCloseError(err, code) {
				f.closed = code
			}
		}
	}
	return f
}

func (s *socket) exchange(op int, data any) received {
	must(0, s.WriteJSON(object{"op": op, "d": data}))
	return s.next()
}

// logIn reads Hello, and returns the answer to an Identify or Resume.
func (r *rig) logIn(op int, data object) (*socket, received) {
	s := r.dial()
	equal(r.t, s.next().Op, opHello)
	if data["token"] == nil {
		data["token"] = r.Token()
	}
	first := s.exchange(op, data)
	var ready login
	_ = json.Unmarshal(first.Data, &ready) // Only READY names a session.
	s.session = ready.Session
	return s, first
}

func (r *rig) connect(intents int) *socket {
	s, first := r.logIn(opIdentify, object{"intents": intents})
	equal(r.t, first.Name, "READY")
	return s
}
