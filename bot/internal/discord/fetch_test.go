package discord

import (
	"errors"
	"net/http"
	"net/url"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

func TestOnlyDiscordsHostsMayBeFetchedFrom(t *testing.T) {
	t.Parallel()
	api := must(url.Parse("http://127.0.0.1:8080/api/v10"))
	for address, want := range map[string]bool{
		"https://cdn.discordapp.com/attachments/1/2/a.json?ex=1": true,
		"https://MEDIA.discordapp.net/a":                         true,
		"http://127.0.0.1:8080/attachments/a":                    true,
		"http://cdn.discordapp.com/a":                            false,
		"https://cdn.discordapp.com:8443/a":                      false,
		"https://cdn.discordapp.com.example/a":                   false,
		"https://cdn.discordapp.com@files.example/a":             false,
		"https://user@cdn.discordapp.com/a":                      false,
		"http://127.0.0.1:8081/a":                                false,
		"https://127.0.0.1:8080/a":                               false,
		"file:///a.json":                                         false,
		"":                                                       false,
	} {
		if mayFetch(must(url.Parse(address)), api) != want {
			t.Errorf("mayFetch(%q) is not %t", address, want)
		}
	}
}

func TestFetchRefusesWhatItShouldNotRead(t *testing.T) {
	t.Parallel()
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("another host was asked") })
	r := newRig(t, setup{front: func(w http.ResponseWriter, req *http.Request) bool {
		equal(t, req.Header.Get("Authorization"), "")
		switch req.URL.Path {
		case "/four":
			return respond(w, http.StatusOK, "1234")
		case "/five":
			return respond(w, http.StatusOK, "12345")
		case "/short":
			w.Header().Set("Content-Length", "4")
			return respond(w, http.StatusOK, "12")
		case "/loop":
			http.Redirect(w, req, "/loop", http.StatusFound)
		case "/moved":
			http.Redirect(w, req, req.FormValue("to"), http.StatusFound)
		default:
			http.NotFound(w, req)
		}
		return true
	}})
	here := "http://" + r.api.Host
	equal(t, string(must(r.Fetch(r.ctx, chat.Attachment{URL: here + "/moved?to=/four"}, 4))), "1234")

	for a, want := range map[chat.Attachment]refusal.Code{
		{URL: here + "/four", Size: 5}:            refusal.Limit,
		{URL: here + "/five", Size: 1}:            refusal.Limit,
		{URL: elsewhere}:                          refusal.Forbidden,
		{URL: here + "/moved?to=" + elsewhere}:    refusal.Forbidden,
		{URL: "::"}:                               refusal.Forbidden,
		{URL: here + "/loop"}:                     refusal.Unreadable,
		{URL: here + "/short"}:                    refusal.Unreadable,
		{URL: here + "/expired?signed=" + secret}: refusal.Unreadable,
	} {
		_, err := r.Fetch(r.ctx, a, 4)
		if got := refusal.As(err); got == nil || got.Code != want {
			t.Errorf("%+v gave %v, want %s", a, err, want)
		}
	}
	_, err := r.Fetch(r.ctx, chat.Attachment{Name: "big.json", Size: 9 << 20}, 8<<20)
	says(t, errors.New(lang.English.Plain(refusal.As(err).Says)), "big.json is larger than the 8 MiB")
}
