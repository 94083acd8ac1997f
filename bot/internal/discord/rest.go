package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// route is a method and a path, whose {placeholders} keep it safe to log.
type route struct {
	method, template string
	// byInteraction marks routes that an interaction's token authorises.
	// The bot's own rate limits don't bind them.
	byInteraction bool
}

func (r route) String() string { return r.method + " " + r.template }

// call is one REST request.
type call struct {
	route route
	args  []string // for the placeholders, in order
	body  any
	files []chat.File
	into  any // receives the response's JSON
	// optional says that the call has worked even if its response can't be read.
	optional bool
	// limits are those of the interaction, if the route is byInteraction.
	limits *limits
}

func (q call) path() string {
	var b strings.Builder
	rest := q.route.template
	for _, arg := range q.args {
		before, after, _ := strings.Cut(rest, "{")
		_, rest, _ = strings.Cut(after, "}")
		b.WriteString(before)
		b.WriteString(arg)
	}
	b.WriteString(rest)
	return b.String()
}

// contentTypes are those of the files that the bot makes. Package mime would
// load the host's whole list, and hosts' lists differ.
var contentTypes = map[string]string{".png": "image/png", ".gif": "image/gif", ".jpg": "image/jpeg", ".json": "application/json", ".md": "text/markdown; charset=utf-8"}

func (q call) encode() (contentType string, body []byte, err error) {
	if q.body == nil {
		return "", nil, nil
	}
	if len(q.files) == 0 {
		body, err = json.Marshal(q.body)
		return "application/json", body, err
	}
	files := make([]*discordgo.File, len(q.files))
	for i, f := range q.files {
		files[i] = &discordgo.File{Name: f.Name, ContentType: contentTypes[path.Ext(f.Name)], Reader: bytes.NewReader(f.Data)}
	}
	return discordgo.MultipartBodyWithJSON(q.body, files)
}

// do makes one attempt at q.
func (c *Client) do(ctx context.Context, q call) *failure {
	limits := &c.limits
	if q.route.byInteraction {
		limits = q.limits
	}
	if f := limits.check(q); f != nil {
		return f
	}
	contentType, body, err := q.encode()
	if err != nil {
		return failed(chat.Rejected, q.route, "the request can't be encoded")
	}
	uploading := c.timing.PerMiB / 1024 * time.Duration(size(q.files)/1024)
	ctx, cancel := context.WithTimeout(ctx, c.timing.Request+uploading)
	defer cancel()

	// discordgo's own limiter keeps a bucket for every token for ever, and
	// sleeps through a context's end. A bucket for each call does neither.
	bucket := new(discordgo.Bucket)
	bucket.Lock()
	seen, asked := &responseSpy{next: c.transport}, c.clock.host()
	response, err := c.rest.RequestWithLockedBucket(q.route.method, c.api.String()+q.path(), contentType, body, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(&http.Client{Transport: seen}))
	c.clock.noteResponse(seen.header, asked)

	var f *failure
	switch {
	case seen.status == 0:
		return failed(chat.Passing, q.route, "no response: "+networkCause(err))
	case seen.status/100 != 2:
		f = classify(q.route, seen.status, seen.header, response)
	case q.into != nil && json.Unmarshal(response, q.into) != nil && !q.optional:
		f = failed(chat.Passing, q.route, "the response can't be read")
	}
	limits.note(q, seen.header, f)
	return f
}

// responseSpy keeps the status and headers of one response, which discordgo's
// errors lose. It hides the headers, so that discordgo neither applies rate
// limits nor follows a redirect with the token.
type responseSpy struct {
	next   http.RoundTripper
	status int
	header http.Header
}

func (w *responseSpy) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := w.next.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	w.status, w.header = response.StatusCode, response.Header
	blind := *response
	blind.Header = nil
	return &blind, nil
}
