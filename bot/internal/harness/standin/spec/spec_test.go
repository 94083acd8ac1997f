package spec

import (
	"os"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// expect checks requests, each written as "METHOD PATH?QUERY BODY", for the
// words of their errors, or for none.
func expect(t *testing.T, check func(standin.Request) error, cases map[string]string) {
	t.Helper()
	for line, want := range cases {
		parts := append(strings.SplitN(line, " ", 3), "")
		path, query, _ := strings.Cut(parts[1], "?")
		err := check(standin.Request{Method: parts[0], Path: path, Query: query, Body: []byte(parts[2])})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestEachPartOfARequestIsChecked(t *testing.T) {
	d, err := load("testdata/tiny.json")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, d.check, map[string]string{
		"GET /notes/1?limit=100":        "",
		"GET /notes/@mine":              "",
		`POST /notes/1 {"text":"abc"}`:  "",
		`POST /notes/1 {"text":"abcd"}`: "/text",
		"POST /notes/1":                 "not JSON",
		"GET /notes/1?limit=101":        "maximum",
		"GET /notes/1?limt=1":           "no parameter",
		"GET /notes/one":                "pattern",
		"PUT /notes/1":                  "has no PUT",
		"GET /notes":                    "has no GET",
	})
}

func TestDiscordsOwnSpecRefusesWhatIsWrong(t *testing.T) {
	if os.Getenv(Variable) == "" {
		t.Skip(Variable + " is not set")
	}
	const form = `POST /interactions/1/t/callback {"type":9,"data":{"custom_id":"f","title":"t","components":[{"type":18,"label":"l","component":`
	expect(t, Check, map[string]string{
		`POST /channels/1/messages {"content":"hi"}`: "",
		`POST /channels/1/messages {"content":7}`:    "/content",
		form + `{"type":23,"custom_id":"c"}}]}}`:     "",
		form + `{"type":23}}]}}`:                     "breaks the spec",
	})
}
