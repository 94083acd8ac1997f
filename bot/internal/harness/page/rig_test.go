package page_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jehu/jehu/bot"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// site is a running "jehu try".
type site struct {
	t    *testing.T
	url  string
	key  string // "" unless the game is kept
	stop func()
}

func try(t *testing.T) site {
	t.Helper()
	return tryOn(t, "")
}

func tryOn(t *testing.T, database string) site {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	said, out := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		if err := bot.Try(ctx, bot.TryConfig{Out: out, Database: database}); err != nil {
			t.Errorf("Try: %v", err)
		}
		_ = out.Close()
	})
	lines := bufio.NewScanner(said)
	lines.Scan()
	first := lines.Text()
	running.Go(func() {
		for lines.Scan() {
			t.Log(lines.Text())
		}
	})
	link, key, _ := strings.Cut(first, "/?key=")
	s := site{t, regexp.MustCompile(`http://127\.0\.0\.1:\d+$`).FindString(link), key, func() {
		cancel()
		running.Wait()
	}}
	t.Cleanup(s.stop)
	if s.url == "" {
		t.Fatalf("Try began with %q, and not with its address", first)
	}
	return s
}

type response struct {
	status int
	header http.Header
	body   string
}

func (s site) request(method, path, body string, header map[string]string) response {
	s.t.Helper()
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	for name, value := range header {
		r.Header.Set(name, value)
	}
	if s.key != "" {
		r.URL.RawQuery += "&key=" + s.key
	}
	r.Host = header["Host"]
	got, err := http.DefaultClient.Do(r)
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = got.Body.Close() }()
	data, err := io.ReadAll(got.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response{got.StatusCode, got.Header, string(data)}
}

func (s site) get(path string) response { return s.request("GET", path, "", nil) }

func (s site) act(person, input string) {
	s.t.Helper()
	if got := s.request("POST", "/as/"+person+"/act", input, nil); got.status != http.StatusOK {
		s.t.Fatalf("%s %s: %d %s", person, input, got.status, got.body)
	}
}

type shown struct {
	ID, Content string
	Private     bool
	Rows        []standin.Component
	Files       []struct{ ID, Name string }
}

type view struct {
	Version json.Number
	Channel []shown
	DM      []struct{ Content string }
	Awaited map[string]string
	In      string
	Places  []struct {
		ID, Name string
		Members  []string
	}
}

// until waits for a person's view of the first channel to pass a check.
func (s site) until(person string, passes func(view) bool) {
	s.t.Helper()
	s.untilIn(person, "", passes)
}

func (s site) untilIn(person, place string, passes func(view) bool) view {
	s.t.Helper()
	for since := json.Number("0"); ; {
		var v view
		if err := json.Unmarshal([]byte(s.get("/as/"+person+"/view?in="+place+"&since="+since.String()).body), &v); err != nil {
			s.t.Fatal(err)
		}
		if passes(v) {
			return v
		}
		if v.Version == since {
			s.t.Fatalf("%s's view came to rest as %+v", person, v)
		}
		since = v.Version
	}
}

func (s site) look(person, place string) view {
	s.t.Helper()
	return s.untilIn(person, place, func(view) bool { return true })
}

func (s site) slash(person, place, text string) {
	s.t.Helper()
	s.act(person, fmt.Sprintf(`{"kind":"slash","in":%q,"text":%q}`, place, text))
}

// press waits for a button with exactly this label, and presses the newest.
func (s site) press(person, place, label string) {
	s.t.Helper()
	var input string
	s.untilIn(person, place, func(v view) bool {
		for _, m := range v.Channel {
			for _, c := range (standin.Message{Rows: m.Rows}).Controls() {
				if c.Label == label {
					input = fmt.Sprintf(`{"kind":"use","in":%q,"message":%q,"control":%q}`, place, m.ID, c.CustomID)
				}
			}
		}
		return input != ""
	})
	s.act(person, input)
}

// thread makes one, and returns its id.
func (s site) thread(person, name string, private bool) string {
	s.t.Helper()
	got := s.request("POST", "/as/"+person+"/act", fmt.Sprintf(`{"kind":"thread","text":%q,"private":%t}`, name, private), nil)
	var made struct{ Thread string }
	if err := json.Unmarshal([]byte(got.body), &made); err != nil {
		s.t.Fatalf("making the thread %q: %s", name, got.body)
	}
	return made.Thread
}

// idOf is a person's id on every stand-in.
func idOf(t *testing.T, name string) string {
	discord, err := standin.Start(standin.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer discord.Close()
	return discord.User(name).ID
}

func awaiting(n int) func(view) bool { return func(v view) bool { return len(v.Awaited) == n } }

// lastFile is the id of the newest attachment.
func (v view) lastFile() (id string) {
	for _, m := range v.Channel {
		for _, f := range m.Files {
			id = f.ID
		}
	}
	return id
}

func (v view) public() view {
	v.Channel = slices.DeleteFunc(v.Channel, func(m shown) bool { return m.Private })
	return v
}

func hasFile(v view) bool { return v.lastFile() != "" }
