package chat

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Format is fmt.Sprintf for messages. The format is markdown. An argument of
// type string is users' words, and is escaped. A UserID is mentioned, a
// time.Time shows in each reader's zone, and slices of those or of Markup
// are listed.
func Format(format string, args ...any) Markup {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			safe[i] = Escape(arg)
		case []string:
			safe[i] = List(arg, Escape)
		case UserID:
			safe[i] = Mention(arg)
		case []UserID:
			safe[i] = List(arg, Mention)
		case []Markup:
			safe[i] = List(arg, func(m Markup) Markup { return m })
		case time.Time:
			safe[i] = fmt.Sprintf("<t:%[1]d:R> (<t:%[1]d:f>)", arg.Unix())
		default:
			safe[i] = arg
		}
	}
	return Markup(fmt.Sprintf(format, safe...))
}

// List shows items as "a, b and c".
func List[T any, S ~string](items []T, show func(T) S) S {
	var b strings.Builder
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			b.WriteString(" and ")
		default:
			b.WriteString(", ")
		}
		b.WriteString(string(show(item)))
	}
	return S(b.String())
}

// Number shows what can be negative, such as Health, with a true minus sign.
func Number(n int) Markup { return Markup(strings.Replace(strconv.Itoa(n), "-", "−", 1)) }

// Signed is Number for a change or a margin, with a plus sign too.
func Signed(n int) Markup {
	if n > 0 {
		return "+" + Number(n)
	}
	return Number(n)
}

// Count shows a number of things: "1 double", "2 doubles".
func Count(n int, one, many Markup) Markup {
	if n == 1 {
		return "1 " + one
	}
	return Markup(fmt.Sprint(n, " ", many))
}

var markdown = regexp.MustCompile("\\\\(.)|\\*\\*|`")

// Unescape gives the plain text of what Format made.
func Unescape(m Markup) string { return Finish(markdown.ReplaceAllString(string(m), "$1")) }

// Verbatim makes users' words safe inside a code block, where nothing can be escaped.
func Verbatim(s string) Markup {
	return Markup(string(wordsStart) + strings.ReplaceAll(s, "`", "'") + string(wordsEnd))
}
