package page_test

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/jehu/jehu/bot"
	"github.com/jehu/jehu/bot/internal/standin"
)

// site is a running "jehu try".
type site struct {
	t    *testing.T
	url  string
	stop func()
}

func try(t *testing.T) site {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	said, out := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		if err := bot.Try(ctx, bot.TryConfig{Out: out}); err != nil {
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
	s := site{t, regexp.MustCompile(`http://127\.0\.0\.1:\d+$`).FindString(first), func() {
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

func (s site) act(person, deed string) {
	s.t.Helper()
	if got := s.request("POST", "/as/"+person+"/act", deed, nil); got.status != http.StatusOK {
		s.t.Fatalf("%s %s: %d %s", person, deed, got.status, got.body)
	}
}

type view struct {
	Version json.Number
	Channel []struct {
		ID, Content string
		Rows        []standin.Component
		Files       []struct{ ID, Name string }
	}
	Awaited map[string]string
}

// until waits for a person's view to pass a check.
func (s site) until(person string, passes func(view) bool) {
	s.t.Helper()
	for since := json.Number("0"); ; {
		var v view
		if err := json.Unmarshal([]byte(s.get("/as/"+person+"/view?since="+since.String()).body), &v); err != nil {
			s.t.Fatal(err)
		}
		if passes(v) {
			return
		}
		if v.Version == since {
			s.t.Fatalf("%s's view came to rest as %+v", person, v)
		}
		since = v.Version
	}
}
