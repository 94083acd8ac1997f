package page_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot"
	"github.com/jehu/jehu/bot/internal/harness/page"
)

func TestOnlyLoopbackIsListenedOn(t *testing.T) {
	for _, address := range []string{"0.0.0.0:0", "[::]:0", "192.0.2.1:0", "jehu.invalid:0", "localhost.invalid:0", "127.0.0.1", "soon"} {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := bot.Try(ctx, bot.TryConfig{Address: address}); err == nil || !strings.Contains(err.Error(), "not a loopback address") {
			t.Errorf("%s: got %v", address, err)
		}
	}
	for _, address := range []string{"", "0", ":0", "LocalHost:0", " http://127.0.0.1:0/ "} {
		listener, err := page.Listen(address)
		if err != nil {
			t.Fatalf("%q: %v", address, err)
		}
		if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
			t.Errorf("%q listens on %s", address, listener.Addr())
		}
		if _, err := page.Listen(listener.Addr().String()); err == nil || !strings.Contains(err.Error(), "another port") {
			t.Errorf("a port in use: got %v", err)
		}
		_ = listener.Close()
	}
}

func TestOtherHostsAndOriginsAreRefused(t *testing.T) {
	s := try(t)
	type header = map[string]string
	routes := []struct{ method, path, body string }{
		{"GET", "/", ""}, {"GET", "/web/main.js", ""}, {"GET", "/room", ""}, {"GET", "/as/dom/view", ""},
		{"PUT", "/as/dom/uploads/a.json", "{}"}, {"POST", "/as/dom/act", `{"kind":"slash","text":"/help"}`},
	}
	for name, c := range map[string]struct {
		header header
		want   int
	}{
		"the page itself":       {header{"Origin": s.url, "Sec-Fetch-Site": "same-origin"}, 200},
		"a forwarded port":      {header{"Host": "localhost:9", "Origin": "http://localhost:9"}, 200},
		"IPv6":                  {header{"Host": "[::1]:9"}, 200},
		"a rebound name":        {header{"Host": "jehu.invalid", "Origin": "http://jehu.invalid", "Sec-Fetch-Site": "same-origin"}, 403},
		"a lookalike name":      {header{"Host": "127.0.0.1.invalid"}, 403},
		"every interface":       {header{"Host": "0.0.0.0"}, 403},
		"another origin":        {header{"Origin": "https://jehu.invalid"}, 403},
		"another port":          {header{"Origin": "http://127.0.0.1:9"}, 403},
		"a sandboxed frame":     {header{"Origin": "null"}, 403},
		"another site's image":  {header{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403},
		"another port's iframe": {header{"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}, 403},
	} {
		for _, route := range routes {
			got := s.request(route.method, route.path, route.body, c.header)
			if got.status != c.want {
				t.Errorf("%s: %s got %d, want %d", name, route.path, got.status, c.want)
			}
			if policy := got.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
				t.Errorf("%s: %s has the policy %q", name, route.path, policy)
			}
		}
	}
	link := header{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
	if front, data := s.request("GET", "/", "", link), s.request("GET", "/as/dom/view", "", link); front.status != 200 || data.status != 403 {
		t.Errorf("a link from elsewhere got %d for the page and %d for a view", front.status, data.status)
	}
}

func TestBadRequestsAreToldWhy(t *testing.T) {
	s := try(t)
	for _, c := range []struct{ method, path, body, want string }{
		{"GET", "/as/jehu/view", "", "nobody here"},
		{"POST", "/as/dom/act", "{", "not an action"},
		{"POST", "/as/dom/act", `{"kind":"say","text":"` + strings.Repeat("x", 256<<10) + `"}`, "too long"},
		{"POST", "/as/dom/act", `{"kind":"dance"}`, "not a kind"},
		{"POST", "/as/dom/act", `{"kind":"say","text":" "}`, "holds 1 to"},
		{"POST", "/as/dom/act", `{"kind":"slash","text":"/spend"}`, "points is required"},
		{"POST", "/as/dom/act", `{"kind":"use","message":"1","control":"x"}`, "changed or gone"},
		{"POST", "/as/dom/act", `{"kind":"submit"}`, "no form open"},
		{"POST", "/as/dom/act", `{"kind":"slash","in":"1","text":"/help"}`, "can't see that channel"},
		{"POST", "/as/dom/act", `{"kind":"slash","text":"/spend","options":[{"name":"narration","value":"x"}]}`, "points is required"},
		{"POST", "/as/dom/act", `{"kind":"slash","text":"/spend","options":[{"name":"speed","value":"3"}]}`, "not an option"},
		{"POST", "/as/dom/act", `{"kind":"thread","text":" "}`, "1 to 100 characters"},
		{"POST", "/as/dom/act", `{"kind":"thread","text":"` + strings.Repeat("é", 101) + `"}`, "1 to 100 characters"},
		{"POST", "/as/dom/act", `{"kind":"thread","dm":true,"text":"x"}`, "no threads"},
		{"POST", "/as/dom/act", `{"kind":"thread","text":"x","private":true,"guests":["1"]}`, "who are here"},
		{"POST", "/as/dom/act", `{"kind":"invite"}`, "only a private thread"},
		{"PUT", "/as/dom/uploads/big", strings.Repeat("x", 10<<20+1), "10 MiB"},
	} {
		if got := s.request(c.method, c.path, c.body, nil); got.status < 400 || !strings.Contains(got.body, c.want) {
			t.Errorf("%s %.50s: got %d %q, want %q", c.path, c.body, got.status, got.body, c.want)
		}
	}
}

func TestWhatIsPrivateIsSentOnlyToItsOwner(t *testing.T) {
	s := try(t)
	s.act("dom", `{"kind":"say","dm":true,"text":"a whisper"}`)
	s.act("dom", `{"kind":"slash","text":"/check action:2 to:me for:a hunch"}`)
	s.act("dom", `{"kind":"slash","text":"/table export"}`)
	var export string
	s.until("dom", func(v view) bool {
		for _, m := range v.Channel {
			if len(m.Files) > 0 {
				export = m.Files[0].ID
			}
		}
		return export != ""
	})
	for _, person := range []string{"dom", "letty", "mia"} {
		seen := s.get("/as/" + person + "/view").body
		for _, secret := range []string{"a whisper", "a hunch", export} {
			if has := strings.Contains(seen, secret); has != (person == "dom") {
				t.Errorf("%s's view has %q: %t", person, secret, has)
			}
		}
		got := s.get("/as/" + person + "/files/" + export)
		if saved := got.status == http.StatusOK && strings.HasPrefix(got.header.Get("Content-Disposition"), "attachment"); saved != (person == "dom") {
			t.Errorf("%s's download of Dom's export got %d", person, got.status)
		}
	}
}

func TestNothingIsKept(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	s := try(t)
	if databases, _ := filepath.Glob(filepath.Join(temp, "*", bot.DefaultDatabase)); len(databases) != 1 {
		t.Fatalf("the temporary databases are %q", databases)
	}
	s.stop()

	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	if err := bot.Try(stopped, bot.TryConfig{Out: io.Discard}); err != nil {
		t.Errorf("stopped while starting: %v", err)
	}
	if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestAMentionAsksThePlayerUntilTheyRoll(t *testing.T) {
	s := try(t)
	slash := func(person, text string) { s.act(person, `{"kind":"slash","text":"`+text+`"}`) }
	// Letty has no character by her own name, so only a mention finds her.
	slash("letty", "/character edit name:Sam Spade")
	slash("mia", "/gm ask who:@Letty danger:2")
	s.until("mia", func(v view) bool { return len(v.Awaited) == 2 }) // Mia has yet to start the race
	slash("letty", "/check action:2")                                // her own check, and not the one that was asked for
	if got := s.look("mia", "").Awaited; len(got) != 2 {
		t.Errorf("only %v are awaited", got)
	}
	s.press("letty", "", "Roll") // on the request
	s.until("letty", func(v view) bool { return v.Channel[len(v.Channel)-1].Private })
	s.press("letty", "", "Roll") // on the builder
	s.until("mia", func(v view) bool { return len(v.Awaited) == 1 })
	slash("mia", "/gm add user:@Dom")
	s.until("mia", func(v view) bool {
		// This reply may overtake the check's post.
		return slices.ContainsFunc(v.Channel, func(m shown) bool { return strings.Contains(m.Content, "a GM of this table") })
	})
}
