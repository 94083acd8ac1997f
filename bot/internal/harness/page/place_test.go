package page_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestAPrivateThreadIsForItsMembers(t *testing.T) {
	s := try(t)
	den := s.thread("mia", "The den", true)
	s.slash("mia", den, "/race name:Secret Run")
	s.press("mia", den, "Join")
	s.press("mia", den, "Add rival")
	s.press("mia", den, "Start")
	s.slash("mia", den, "/spend points:1")
	picture := s.untilIn("mia", den, hasFile).lastFile()

	sees := func(want bool) {
		t.Helper()
		seen := s.get("/as/dom/view?in=" + den).body
		for what, got := range map[string]bool{
			"its name":     strings.Contains(seen, "The den"),
			"its messages": strings.Contains(seen, "Secret Run"),
			"its picture":  s.get("/as/dom/files/"+picture).status == http.StatusOK,
			"its commands": s.request("POST", "/as/dom/act", fmt.Sprintf(`{"kind":"slash","in":%q,"text":"/help"}`, den), nil).status == http.StatusOK,
		} {
			if got != want {
				t.Errorf("Dom reaches %s: %t", what, got)
			}
		}
	}
	invitation := fmt.Sprintf(`{"kind":"invite","in":%q,"guests":[%q]}`, den, idOf(t, "dom"))
	if got := s.request("POST", "/as/dom/act", invitation, nil); got.status != http.StatusNotFound {
		t.Errorf("Dom invites himself: %d", got.status)
	}
	sees(false)
	s.act("mia", invitation)
	sees(true)
}

func TestThreadsHaveTheirOwnNamesAndALimit(t *testing.T) {
	s := try(t)
	refused := func(name, why string) {
		t.Helper()
		if got := s.request("POST", "/as/dom/act", fmt.Sprintf(`{"kind":"thread","text":%q}`, name), nil); got.status != http.StatusUnprocessableEntity || !strings.Contains(got.body, why) {
			t.Errorf("%s: got %d %q", name, got.status, got.body)
		}
	}
	s.thread("mia", "Heat 0", true)
	refused(" Heat  0", "of that name already")
	for i := 1; i < 100; i++ {
		s.thread("mia", fmt.Sprint("Heat ", i), false)
	}
	refused("One more", "100 threads already")
}
