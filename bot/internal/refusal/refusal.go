// Package refusal is the kind of error that a player is shown. Every other
// error is a fault, which is logged and never shown.
package refusal

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jehu/jehu/bot/internal/chat"
)

// Code sorts refusals, for callers that treat one kind differently.
type Code string

// The codes.
const (
	Unreadable Code = "unreadable" // text or a file that can't be understood
	Ambiguous  Code = "ambiguous"  // more than one thing could be meant
	Unknown    Code = "unknown"    // no such thing here
	Forbidden  Code = "forbidden"  // not this person's to do
	Illegal    Code = "illegal"    // against the rules as things stand
	Stale      Code = "stale"      // meant for a moment that has passed
	Limit      Code = "limit"      // past one of the bot's limits
	NoGM       Code = "no_gm"      // a GM's command at a table without one
)

// maxEcho bounds how much of what someone typed a refusal repeats.
const maxEcho = 120

// Error names a cause and says what to do about it.
type Error struct {
	Code Code
	// Text is fit for chat.Compose.
	Text string
}

func (e *Error) Error() string { return chat.Finish(e.Text) }

// Say makes a refusal, worded as by chat.Format. It repeats only the start of
// long text, and of long lists.
func (c Code) Say(format string, args ...any) error {
	short := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			short[i] = chat.Cut(arg, maxEcho)
		case []string:
			short[i] = list(arg)
		default:
			short[i] = arg
		}
	}
	return &Error{Code: c, Text: string(chat.Format(format, short...))}
}

// As returns the refusal in err's chain, or nil.
func As(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}

// Range refuses a number outside its limits, both of which are allowed.
func Range(what chat.Markup, n, least, most int) error {
	if n < least || n > most {
		return Limit.Say("%s must be from %d to %d, and %d isn't.", what, least, most, n)
	}
	return nil
}

func list(items []string) chat.Markup {
	var shown []string
	for _, item := range items[:min(len(items), chat.MaxChoices)] {
		shown = append(shown, chat.Escape(chat.Cut(item, maxEcho)))
	}
	text := strings.Join(shown, ", ")
	if more := len(items) - len(shown); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return chat.Markup(text)
}

// At says where in a file a refusal's cause is. Other errors pass unchanged.
func At(place chat.Markup, err error) error {
	if e := As(err); e != nil {
		return &Error{Code: e.Code, Text: string(place) + " › " + e.Text}
	}
	return err
}
