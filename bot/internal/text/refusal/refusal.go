// Package refusal is the kind of error that a player is shown. Every other
// error is a fault, which is logged and never shown.
package refusal

import (
	"errors"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/words"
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
	StaysOut   Code = "stays_out"  // a campaign's command in a thread that has yet to join it
)

// maxEcho bounds how much of what someone typed a refusal repeats.
const maxEcho = 120

// Error names a cause and says what to do about it.
type Error struct {
	Code Code
	Says words.Phrase
}

// Error gives the sentence's key. Its arguments may be secrets, and only the view words it.
func (e *Error) Error() string { return "refused: " + string(e.Says.Key) }

// Say makes a refusal, as words.Say makes a phrase. It repeats only the start
// of long text, and of long lists.
func (c Code) Say(key words.Key, args ...any) error {
	short := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			short[i] = chat.Cut(arg, maxEcho)
		case []string:
			short[i] = List(arg)
		default:
			short[i] = arg
		}
	}
	return c.Saying(words.Say(key, short...))
}

// Saying makes a refusal of a phrase that is already made.
func (c Code) Saying(p words.Phrase) error { return &Error{Code: c, Says: p} }

// As returns the refusal in err's chain, or nil.
func As(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}

// Range refuses a number outside its limits, both of which are allowed. What
// names the number.
func Range(what words.Key, n, least, most int) error {
	return RangeOf(words.Phrase{Key: what}, n, least, most)
}

// RangeOf is Range for a name that has arguments.
func RangeOf(what words.Phrase, n, least, most int) error {
	if n < least || n > most {
		return Limit.Say("refusal.range", what, least, most, n)
	}
	return nil
}

// List is how a refusal repeats some names: only the start of a long one, and of a long list.
func List(items []string) words.Phrase {
	var shown []string
	for _, item := range items[:min(len(items), chat.MaxChoices)] {
		shown = append(shown, chat.Cut(item, maxEcho))
	}
	if more := len(items) - len(shown); more > 0 {
		return words.Say("refusal.and_more", words.Commas(shown...), more)
	}
	return words.Commas(shown...)
}

// At says where in a file a refusal's cause is. Other errors pass unchanged.
func At(place words.Phrase, err error) error {
	if e := As(err); e != nil {
		return e.Code.Say("refusal.at", place, e.Says)
	}
	return err
}

// AtKey is At for a key of a file or a field of a form, which the program names.
func AtKey(key string, err error) error { return At(words.Literal("`"+key+"`"), err) }
