// Package refusal is the kind of error that a player is shown. Every other
// error is a fault, which is logged and never shown.
package refusal

import (
	"errors"
	"fmt"

	"github.com/jehu/jehu/bot/internal/chat"
)

// Code sorts refusals, for tests and metrics.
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

// Say makes a refusal. The format is markdown. Arguments of type string are
// users' words, and are escaped; a []string is listed with commas. Pass
// chat.Markup for text that is neither.
func (c Code) Say(format string, args ...any) error {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			safe[i] = echo(arg)
		case []string:
			safe[i] = list(arg)
		default:
			safe[i] = arg
		}
	}
	return &Error{Code: c, Text: fmt.Sprintf(format, safe...)}
}

// As returns the refusal in err's chain, or nil.
func As(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}

func echo(words string) string { return chat.Escape(chat.Cut(words, maxEcho)) }

func list(items []string) string {
	text := ""
	for i, item := range items {
		if i == chat.MaxChoices {
			return fmt.Sprintf("%s and %d more", text, len(items)-i)
		}
		if i > 0 {
			text += ", "
		}
		text += echo(item)
	}
	return text
}
