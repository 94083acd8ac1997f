package page_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyAKeptGameNeedsTheKeyInItsLink(t *testing.T) {
	t.Parallel()
	if key := try(t).key; key != "" {
		t.Errorf("a game that is not kept has the key %q", key)
	}
	s := tryOn(t, filepath.Join(t.TempDir(), "game.db"))
	s.act("dom", `{"kind":"slash","text":"/help"}`)
	for _, key := range []string{"", s.key[1:]} {
		stranger := s
		stranger.key = key
		for _, route := range []string{"GET /room", "GET /as/dom/view", "GET /as/dom/files/1", "PUT /as/dom/uploads/a", "POST /as/dom/act"} {
			method, path, _ := strings.Cut(route, " ")
			if got := stranger.request(method, path, "{}", nil); got.status != http.StatusForbidden || !strings.Contains(got.body, "whole link") {
				t.Errorf("%s with the key %q: %d %s", route, key, got.status, got.body)
			}
		}
	}
}

func TestOnlyAPersonsLatestUploadsAreHeld(t *testing.T) {
	t.Parallel()
	s := try(t)
	for _, name := range []string{"a", "b", "c", "d"} {
		s.request("PUT", "/as/mia/uploads/"+name, "{}", nil)
	}
	s.act("mia", `{"kind":"slash","text":"/table import file:b"}`)
	if got := s.request("POST", "/as/mia/act", `{"kind":"slash","text":"/table import file:a"}`, nil); got.status == http.StatusOK {
		t.Errorf("the oldest upload is still held: %s", got.body)
	}
}
