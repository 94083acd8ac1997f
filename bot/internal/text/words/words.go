// Package words is text that has yet to be put into a language: a sentence's
// key in the catalogue, and its arguments. Any package may say something. Only
// the view renders it.
package words

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// Key names an entry of the catalogue, such as "order.late".
type Key string

// Phrase is a key with its arguments. The zero Phrase says nothing.
type Phrase struct {
	Key Key
	// Args holds strings, which are users' words, and ints and Phrases. The
	// view may add a chat.Markup, and a mention has a chat.UserID.
	Args []any
}

// IsZero reports whether the phrase says nothing.
func (p Phrase) IsZero() bool { return p.Key == "" }

// Sayer is a value that has words of its own, such as a kind of scene.
type Sayer interface{ Phrase() Phrase }

// Say makes a phrase. Besides what a Phrase holds, an argument may be a Sayer,
// a Key, a term of the rules, a channel, a time or a length of time. A slice of
// any of these is listed with And. A test finds any other type, which would panic.
func Say(key Key, args ...any) Phrase {
	p := Phrase{Key: key, Args: make([]any, len(args))}
	for i, arg := range args {
		p.Args[i] = argument(arg)
	}
	return p
}

func argument(arg any) any {
	switch arg := arg.(type) {
	case string, int, Phrase, chat.Markup:
		return arg
	case Key:
		return Phrase{Key: arg}
	case Sayer:
		return arg.Phrase()
	case chat.UserID:
		return Person{ID: arg}.Phrase()
	case chat.ChannelID:
		return Say(ChannelForm, string(arg))
	case time.Time:
		return Say(TimeForm, arg.Unix())
	case time.Duration:
		return Span(arg)
	case time.Weekday:
		return Term("day", strings.ToLower(arg.String()))
	case fury.Ability:
		return Term("ability", string(arg))
	case fury.Harm:
		return Term("harm", string(arg))
	case chase.Terrain:
		return Term("terrain", string(arg))
	case hardcity.Severity:
		return Term("severity", string(arg))
	case hardcity.Step:
		return Term("step", string(arg))
	}
	switch v := reflect.ValueOf(arg); {
	case v.CanInt():
		return int(v.Int())
	case v.Kind() == reflect.String:
		return v.String()
	case v.Kind() == reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = v.Index(i).Interface()
		}
		return And(items...)
	}
	panic(fmt.Errorf("words: a %T can't be said", arg))
}
