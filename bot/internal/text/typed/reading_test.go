package typed

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// reading is all that is asked of one parser. Its cases are the fuzzer's seeds.
type reading[T any] struct {
	parse   func(string) (T, error)
	reads   map[string]T
	refuses map[string]because
	// within reports whether a value keeps to the limits.
	within func(T) bool
	// write spells a value so that it must read back the same.
	write func(T) string
}

// because is a refusal's code and part of its text.
type because struct {
	code refusal.Code
	says string
}

func unreadable(says string) because { return because{refusal.Unreadable, says} }
func ambiguous(says string) because  { return because{refusal.Ambiguous, says} }
func unknown(says string) because    { return because{refusal.Unknown, says} }
func illegal(says string) because    { return because{refusal.Illegal, says} }
func limit(says string) because      { return because{refusal.Limit, says} }

func (r reading[T]) test(t *testing.T) {
	for text, want := range r.reads {
		if got, err := r.parse(text); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%q reads as %+v, %v; want %+v", text, got, err, want)
		}
	}
	for text, want := range r.refuses {
		got, err := r.parse(text)
		if e := refusal.As(err); e == nil || e.Code != want.code || !strings.Contains(worded(e), want.says) {
			t.Errorf("%q reads as %+v, %v; want a refusal %v", text, got, err, want)
		}
	}
}

func (r reading[T]) fuzz(f *testing.F) {
	for text := range r.reads {
		f.Add(text)
	}
	for text := range r.refuses {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := r.parse(text)
		if err != nil {
			if refusal.As(err) == nil || chat.Length(worded(err)) > chat.MaxContent {
				t.Fatalf("%q gives an error that no player can be shown: %v", text, err)
			}
			return
		}
		if !r.within(got) {
			t.Fatalf("%q reads as %+v, which is past the limits", text, got)
		}
		if again, err := r.parse(r.write(got)); err != nil || !cmp.Equal(again, got) {
			t.Fatalf("%q reads as %+v, but %q as %+v, %v", text, got, r.write(got), again, err)
		}
	})
}

// worded is a refusal as a player reads it.
func worded(err error) string { return chat.Finish(string(lang.English.Markup(refusal.As(err).Says))) }
