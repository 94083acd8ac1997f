package words

import (
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// These keys are forms that the renderer builds, and not sentences that it
// looks up. The functions below make them.
const (
	TextForm    Key = "text"
	ProseForm   Key = "prose"
	LiteralForm Key = "literal"
	CodeForm    Key = "code"
	NumberForm  Key = "number"
	SignedForm  Key = "signed"
	TermForm    Key = "term"
	PersonForm  Key = "person"
	ChannelForm Key = "channel"
	TimeForm    Key = "time"
	ExcerptForm Key = "excerpt"

	AndList       Key = "and"
	CommaList     Key = "commas"
	DotList       Key = "dots"
	SemicolonList Key = "semicolons"
	SentenceList  Key = "sentences"
	LineList      Key = "lines"
)

// Text is users' words as a phrase of their own.
func Text(text string) Phrase { return Say(TextForm, text) }

// Prose is narration: quoted on lines of its own, with its paragraphs, emphasis, links and emoji.
func Prose(text string) Phrase { return Say(ProseForm, text) }

// Literal is the same in every language, and is not escaped: an option's name,
// a key of a file, or dice. It must never hold users' words.
func Literal(text string) Phrase { return Say(LiteralForm, text) }

// Code is users' words, or a file's, in a fixed-width span.
func Code(text string) Phrase { return Say(CodeForm, text) }

// Number shows what can be negative, such as Health, with a true minus sign.
func Number(n int) Phrase { return Say(NumberForm, n) }

// Signed is Number for a change or a margin, with a plus sign too.
func Signed(n int) Phrase { return Say(SignedForm, n) }

// Term is one of a set of stored values, such as an ability. The catalogue's
// table of that set gives its word. A value that it lacks is shown as it is.
func Term(set, value string) Phrase { return Say(TermForm, set, value) }

// Terms is Term for each of some values.
func Terms(set string, values []string) (terms []Phrase) {
	for _, value := range values {
		terms = append(terms, Term(set, value))
	}
	return terms
}

// Vehicle is a vehicle's name, which is translated if it is a stock vehicle's.
func Vehicle(name string) Phrase { return Term("vehicle", name) }

// Excerpt is the plain start of another phrase, to quote it by.
func Excerpt(p Phrase, most int) Phrase { return Say(ExcerptForm, p, most) }

// Person is mentioned in a message, and named in the log, which holds no user's id.
type Person struct {
	ID   chat.UserID
	Name Phrase
}

// Phrase implements Sayer.
func (p Person) Phrase() Phrase { return Phrase{Key: PersonForm, Args: []any{p.Name, p.ID}} }

// And lists items as "a, b and c". Like the other lists it skips zero phrases,
// and is the zero phrase if nothing is left.
func And[T any](items ...T) Phrase { return list(AndList, items) }

// Commas lists items as "a, b, c".
func Commas[T any](items ...T) Phrase { return list(CommaList, items) }

// Dots lists items as "a · b · c".
func Dots[T any](items ...T) Phrase { return list(DotList, items) }

// Semicolons lists clauses as "a; b; c".
func Semicolons[T any](items ...T) Phrase { return list(SemicolonList, items) }

// Sentences puts whole sentences one after another.
func Sentences(sentences ...Phrase) Phrase { return list(SentenceList, sentences) }

// Lines puts each phrase on a line of its own.
func Lines(lines ...Phrase) Phrase { return list(LineList, lines) }

func list[T any](form Key, items []T) (p Phrase) {
	for _, item := range items {
		arg := argument(item)
		if inner, ok := arg.(Phrase); !ok || !inner.IsZero() {
			p.Key, p.Args = form, append(p.Args, arg)
		}
	}
	return p
}

// If is Say if the condition holds, and otherwise the zero phrase.
func If(condition bool, key Key, args ...any) Phrase {
	if !condition {
		return Phrase{}
	}
	return Say(key, args...)
}

// Span spells out a length of time to the nearest second: "1 day 12 hours".
func Span(d time.Duration) Phrase {
	d = d.Round(time.Second)
	var parts []Phrase
	for _, unit := range []struct {
		size time.Duration
		name Key
	}{{24 * time.Hour, "span.days"}, {time.Hour, "span.hours"}, {time.Minute, "span.minutes"}, {time.Second, "span.seconds"}} {
		parts, d = append(parts, If(d >= unit.size, unit.name, int(d/unit.size))), d%unit.size
	}
	if whole := Sentences(parts...); !whole.IsZero() {
		return whole
	}
	return Say("span.seconds", 0)
}

// Reason is the bracket that says what something is for, to end a clause with.
// It is zero if no reason was given.
func Reason(text string) Phrase { return If(text != "", "line.aside", text) }

// Aside brackets remarks, to end a clause with. It is zero if there are none.
func Aside(remarks ...Phrase) Phrase {
	all := Commas(remarks...)
	return If(!all.IsZero(), "line.aside", all)
}
