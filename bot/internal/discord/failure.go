package discord

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// Discord's error codes that need more than a chat.Cause.
const (
	codeUnknownWebhook     = 10015
	codeUnknownInteraction = 10062
	codeDailyCreates       = 30034
	codeTooManyDMs         = 40003
	codeTooLarge           = 40005
	codeAcknowledged       = 40060
	codeTooManyFollowUps   = 40094
	codeCloudflare         = 40333
	codeTokenExpired       = 50027
)

const (
	unstatedWait   = time.Second // for a limit that doesn't say how long
	tooManyDMsWait = 30 * time.Second
	longestWait    = 24 * time.Hour
	// shutOutWait follows a refusal of the bot itself. Discord bans an
	// address that keeps getting those.
	shutOutWait = time.Minute
)

// failure is a chat.Failure with what only this package acts on.
type failure struct {
	chat.Failure
	status, code int
}

func failed(cause chat.Cause, r route, what string) *failure {
	return &failure{Failure: chat.Failure{Cause: cause, Detail: r.String() + ": " + what}}
}

// err is nil for a nil failure, and otherwise a *chat.Failure.
func (f *failure) err() error {
	if f == nil {
		return nil
	}
	return &f.Failure
}

// passes reports whether the same call may work later.
func (f *failure) passes() bool { return f.Cause == chat.Passing || f.Cause == chat.Limited }

// tooLarge reports whether a request, or one command in it, was refused for its size.
func (f *failure) tooLarge() bool {
	return f.status == http.StatusRequestEntityTooLarge || f.code == codeTooLarge || strings.Contains(f.Detail, "APPLICATION_COMMAND_TOO_LARGE")
}

// spent reports whether an interaction's token is of no more use.
func (f *failure) spent() bool {
	switch f.code {
	case codeUnknownWebhook, codeUnknownInteraction, codeAcknowledged, codeTooManyFollowUps, codeTokenExpired:
		return true
	}
	return false
}

// classify reads an error response. Discord's own message is left out, since
// it can quote what was sent.
func classify(r route, status int, header http.Header, body []byte) *failure {
	var said struct {
		Code       int     `json:"code"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
		Errors     any     `json:"errors"`
	}
	_ = json.Unmarshal(body, &said) // a proxy's error page leaves only the status

	f := failed(causeOf(status, said.Code), r, fmt.Sprintf("status %d, code %d", status, said.Code)+fieldsAtFault(said.Errors))
	f.status, f.code = status, said.Code
	switch {
	case f.spent():
		f.Cause = chat.Rejected
	case status == http.StatusUnauthorized || said.Code == codeCloudflare:
		f.Cause, f.Wait, f.Global = chat.Limited, shutOutWait, true
	case f.Cause == chat.Limited:
		f.Wait = cmp.Or(seconds(said.RetryAfter), headerWait(header, "Retry-After"), headerWait(header, resetAfterHeader))
		if said.Code == codeTooManyDMs {
			f.Wait, f.Guessed = max(f.Wait, tooManyDMsWait), true
		} else if f.Wait == 0 {
			f.Wait, f.Guessed = unstatedWait, true
		}
		f.Global = said.Global || header.Get("X-Ratelimit-Global") == "true" || header.Get("X-Ratelimit-Scope") == "global"
	}
	return f
}

// fieldsNamed is the most that one error lists.
const fieldsNamed = 5

// fieldName fits the name of a field or of a rule, and no sentence or token.
var fieldName = regexp.MustCompile(`^[\w/-]{1,64}$`)

// fieldsAtFault words the tree of an invalid request's errors, as in
// " (3.options.0.description: BASE_TYPE_BAD_LENGTH)".
func fieldsAtFault(tree any) string {
	found := faultsUnder(nil, tree)
	if len(found) == 0 {
		return ""
	}
	if len(found) > fieldsNamed {
		found = append(found[:fieldsNamed], fmt.Sprintf("and %d more", len(found)-fieldsNamed))
	}
	return " (" + strings.Join(found, "; ") + ")"
}

func faultsUnder(path []string, node any) (found []string) {
	const deepest = 16
	named := func(name any) string {
		if name, _ := name.(string); fieldName.MatchString(name) {
			return name
		}
		return "?"
	}
	fields, _ := node.(map[string]any)
	faults, _ := fields["_errors"].([]any)
	for _, fault := range faults {
		fault, _ := fault.(map[string]any)
		found = append(found, cmp.Or(strings.Join(path, "."), "body")+": "+named(fault["code"]))
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if len(path) < deepest {
			found = append(found, faultsUnder(append(path, named(name)), fields[name])...)
		}
	}
	return found
}

func causeOf(status, code int) chat.Cause {
	switch {
	case status == http.StatusTooManyRequests:
		return chat.Limited
	case status >= http.StatusInternalServerError:
		return chat.Passing
	}
	switch code {
	case 10003, 10004: // unknown channel, unknown server
		return chat.ChannelGone
	case 10008:
		return chat.MessageGone
	case 10013, 50007, 50033, 50278: // unknown user, DMs closed, invalid recipient, no server in common
		return chat.DMClosed
	case 40058, 50001, 50008, 50013: // a forum itself, no access, not a text channel, no permission
		return chat.NoAccess
	case 50083:
		return chat.Archived
	case 160005, 160006: // locked, too many active threads
		return chat.Locked
	case 20028, 20029, codeDailyCreates, 30046, codeTooManyDMs, 40062, 130000:
		return chat.Limited
	case codeTooLarge, 50006, 50035, 50045, 50046, 200000, 240000: // too large, empty, invalid, file too large or invalid, AutoMod, link filter
		return chat.Rejected
	}
	switch status {
	case http.StatusForbidden:
		return chat.NoAccess
	case http.StatusRequestEntityTooLarge:
		return chat.Rejected
	case http.StatusBadRequest: // such as 40004 and 40006, for what is switched off for a while
		return chat.Unexplained
	}
	// A bare 404 may be a proxy's, and must not count as a deleted channel.
	return chat.Passing
}

func seconds(s float64) time.Duration {
	if s > 0 {
		return time.Duration(min(s, longestWait.Seconds()) * float64(time.Second))
	}
	return 0
}

func headerWait(header http.Header, name string) time.Duration {
	s, _ := strconv.ParseFloat(header.Get(name), 64)
	return seconds(s)
}

// networkCause words an error without its URL, which may hold a token.
func networkCause(err error) string {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Error()
	}
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return bad.Error()
	}
	for _, known := range []error{context.DeadlineExceeded, context.Canceled, io.EOF, io.ErrUnexpectedEOF, http.ErrSchemeMismatch} {
		if errors.Is(err, known) {
			return known.Error()
		}
	}
	return "the connection failed"
}
