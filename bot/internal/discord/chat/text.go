package chat

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/bidi"
)

// Markup is text that is already fit for a message.
type Markup string

// Escape brackets users' words with two noncharacters, which Clean removes
// from everything that users type. Compose takes them out again.
const (
	wordsStart = '\uFDD0'
	wordsEnd   = '\uFDD1'
)

// Isolate brackets words with two more. Compose turns them into Unicode's first
// strong isolate and its end, and plain text goes without.
const (
	isolateStart = "\uFDD2"
	isolateEnd   = "\uFDD3"
)

// marks are the characters that markdown gives a meaning anywhere in a line.
const marks = "\\*_~|`[]<>#@"

// Length counts UTF-16 units. Discord's own unit is unknown, but can't count higher.
func Length(s string) int {
	n := 0
	for _, r := range s {
		n += runeLength(r)
	}
	return n
}

func runeLength(r rune) int {
	if r == wordsStart || r == wordsEnd {
		return 0
	}
	return utf16.RuneLen(r)
}

// Cut shortens s to at most limit, ending it with an ellipsis if it must.
func Cut(s string, limit int) string {
	if len(prefix(s, limit)) == len(s) {
		return s
	}
	return prefix(s, limit-1) + "…"
}

func prefix(s string, limit int) string {
	for i, r := range s {
		limit -= runeLength(r)
		if limit < 0 {
			return s[:i]
		}
	}
	return s
}

// Clean makes typed text one line, without control, direction or invisible
// characters. The joiners stay, since emoji and some scripts need them.
func Clean(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r > ' ' && r <= '~', r == '\u200c', r == '\u200d':
			return r
		case r == unicode.ReplacementChar, unicode.In(r, unicode.Cc, unicode.Cf, unicode.Noncharacter_Code_Point):
			return -1
		}
		return r
	}, s)
	return strings.Join(strings.Fields(s), " ")
}

// Escape makes users' words read as typed: no emphasis, heading, list, quote,
// masked link, spoiler, code or mention. A server's emoji goes by its name.
// Only Pings decides who is notified.
func Escape(s string) string {
	var b strings.Builder
	for _, r := range NameEmoji(Clean(s)) {
		if strings.ContainsRune(marks, r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return string(wordsStart) + Isolate(unlist(b.String())) + string(wordsEnd)
}

// unlist escapes what would make a list of a line that began with s.
func unlist(s string) string {
	rest := strings.TrimLeft(s, "0123456789")
	if rest == "" || !strings.Contains("-+.", rest[:1]) {
		return s
	}
	return s[:len(s)-len(rest)] + `\` + rest
}

// Isolate keeps right-to-left words from reordering the numbers and names
// around them in a message. Any other text is returned as it is.
func Isolate(s string) string {
	if !strings.ContainsFunc(s, rightToLeft) {
		return s
	}
	return isolateStart + s + isolateEnd
}

func rightToLeft(r rune) bool {
	p, _ := bidi.LookupRune(r)
	return p.Class() == bidi.R || p.Class() == bidi.AL || p.Class() == bidi.AN
}

// Finish turns text built with Escape into what a message shows.
func Finish(text string) string {
	return drop(text, string(wordsStart), string(wordsEnd), isolateStart, isolateEnd)
}

// drop is much quicker than a strings.Replacer, and copies nothing that stays as it is.
func drop(text string, brackets ...string) string {
	for _, bracket := range brackets {
		text = strings.ReplaceAll(text, bracket, "")
	}
	return text
}

// Compose turns text built with Escape into as few messages as hold it. It
// breaks at blank lines where it can, then at line ends. Rows go on the last
// message, and each message pings those of pings whom it mentions.
func Compose(text string, rows []Row, pings ...UserID) []Message {
	return compose(plainRoom, text, rows, pings)
}

// ComposeWide is Compose for Wide messages, which hold more.
func ComposeWide(text string) []Message {
	messages := compose(wideRoom, text, nil, nil)
	for i := range messages {
		messages[i].Wide = true
	}
	return messages
}

func compose(each room, text string, rows []Row, pings []UserID) []Message {
	var messages []Message
	for _, part := range each.split(strings.TrimSpace(text), "\n\n", "\n") {
		part = strings.TrimSuffix(part, "\n"+QuoteMark)
		m := Message{Content: Finish(isolated(part))}
		if plain := Cut(initials(part), each.length); plain != m.Content {
			m.Plain = Finish(plain)
		}
		for _, user := range pings {
			if strings.Contains(part, string(Mention(user))) && !slices.Contains(m.Pings, user) {
				m.Pings = append(m.Pings, user)
			}
		}
		messages = append(messages, m)
	}
	messages[len(messages)-1].Rows = rows
	return messages
}

// Mention shows a user by name, and notifies them only if they are in Pings.
func Mention(user UserID) Markup { return Markup("<@" + user + ">") }

func isolated(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, isolateStart, "\u2068"), isolateEnd, "\u2069")
}

// initials leaves only the initial of each stretch of users' words.
func initials(text string) string {
	var b strings.Builder
	for {
		own, rest, found := strings.Cut(text, string(wordsStart))
		b.WriteString(own)
		if !found {
			return b.String()
		}
		var typed string
		typed, text, _ = strings.Cut(rest, string(wordsEnd))
		b.WriteString(initial(typed))
	}
}

// initial stands in for users' words, and still tells most names apart.
func initial(words string) string {
	for _, r := range words {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return string(r) + "…"
		}
	}
	return "…"
}
