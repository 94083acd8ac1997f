package chat

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// QuoteMark begins every line of narration, so that none can pass for the bot's own words.
const QuoteMark = "> "

// longestLink is the most bytes of an address that is shown as a link. A message
// can't be split inside one.
const longestLink = 1000

const emojiCode = `<a?:(\w{2,32}):\d{17,20}>`

var (
	// leadingLink stops before the punctuation and the emphasis that end a sentence.
	leadingLink = regexp.MustCompile(`^https?://[^\s<>|*\x60"\\]*[^\s<>|*\x60"\\.,;:!?)\]_~'’”]`)
	// leadingCode is a server's emoji or a channel's mention, neither of which pings.
	leadingCode = regexp.MustCompile(`^(?:` + emojiCode + `|<#\d{17,20}>)`)
	anyEmoji    = regexp.MustCompile(emojiCode)
	// namedEmoji also matches whole codes and links, so that a name inside one is passed over.
	namedEmoji = regexp.MustCompile(emojiCode + `|https?://\S+|:\w{2,32}:`)
)

// spans are the emphases that narration keeps, the longest mark first.
var spans = []string{"||", "***", "**", "*", "_"}

// CleanProse is Clean for text that keeps its lines. Blank lines in a row become one.
func CleanProse(s string) string {
	var lines []string
	for line := range strings.Lines(lineEnds.Replace(s)) {
		line = Clean(line)
		if line != "" || len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, line)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n\n")

// NameEmoji writes each of a server's emoji as :name:, for where it can't be shown.
func NameEmoji(text string) string {
	if !strings.Contains(text, "<:") && !strings.Contains(text, "<a:") {
		return text
	}
	return anyEmoji.ReplaceAllString(text, ":$1:")
}

// EmojiIn maps the name of each of a server's emoji in a text to its code.
func EmojiIn(text string) map[string]string {
	codes := map[string]string{}
	for _, found := range anyEmoji.FindAllStringSubmatch(text, -1) {
		codes[found[1]] = found[0]
	}
	return codes
}

// NamesEmoji reports whether text has anything that CodeEmoji could replace.
func NamesEmoji(text string) bool {
	return slices.ContainsFunc(namedEmoji.FindAllString(text, -1), func(found string) bool { return found[0] == ':' })
}

// CodeEmoji puts a server's emoji in place of each :name: that codes has. Discord's
// app does that in a message or a command, but not in a form.
func CodeEmoji(text string, codes map[string]string) string {
	return namedEmoji.ReplaceAllStringFunc(text, func(found string) string {
		if code, known := codes[strings.Trim(found, ":")]; known {
			return code
		}
		return found
	})
}

// Quote is Escape for narration, which it sets off line by line. Italics, bold and
// spoilers stay where they are closed, so that none reaches past the text. A
// server's emoji shows, and so does a channel.
// A link works, shows its whole address, and gets no preview.
func Quote(text string) string {
	var b strings.Builder
	emphasise(&b, CleanProse(text))
	lines := strings.Split(b.String(), "\n")
	for i, line := range lines {
		lines[i] = QuoteMark
		if line != "" {
			lines[i] += string(wordsStart) + unlist(line) + string(wordsEnd)
		}
	}
	return strings.Join(lines, "\n")
}

// emphasise takes time in line with the text's length: a search for a closing mark
// stops at the next such mark, and spans nest no deeper than there are marks.
func emphasise(b *strings.Builder, text string) {
	for before := ' '; text != ""; {
		taken := writePiece(b, text, before)
		before, _ = utf8.DecodeLastRuneInString(text[:taken])
		text = text[taken:]
	}
}

// writePiece writes the link, the emoji, the span or the character that text
// begins with, and returns how many bytes of text that was.
func writePiece(b *strings.Builder, text string, before rune) (taken int) {
	r, size := utf8.DecodeRuneInString(text)
	switch r {
	case 'h':
		if link := linkAt(text); link != "" {
			b.WriteString("<" + link + ">")
			return len(link)
		}
	case '<':
		if code := codeAt(text); code != "" {
			b.WriteString(code)
			return len(code)
		}
	case '|', '*', '_':
		for _, mark := range spans {
			if inner, ok := span(text, mark, before); ok {
				writeSpan(b, mark, inner)
				return len(inner) + 2*len(mark)
			}
		}
	}
	if r < utf8.RuneSelf && strings.IndexByte(marks, byte(r)) >= 0 {
		b.WriteByte('\\')
	}
	b.WriteString(text[:size])
	return size
}

// linkAt returns the link that text begins with. Of a longer address, the link is its first longestLink bytes.
func linkAt(text string) string {
	if !strings.HasPrefix(text, "http://") && !strings.HasPrefix(text, "https://") {
		return ""
	}
	return leadingLink.FindString(strings.ToValidUTF8(text[:min(len(text), longestLink)], ""))
}

func codeAt(text string) string {
	if !strings.HasPrefix(text, "<#") && !strings.HasPrefix(text, "<:") && !strings.HasPrefix(text, "<a:") {
		return ""
	}
	return leadingCode.FindString(text)
}

// writeSpan closes and opens the span around each line's end, so that a message
// can be split there, and a spoiler stays hidden in both halves.
func writeSpan(b *strings.Builder, mark, inner string) {
	var written strings.Builder
	emphasise(&written, inner)
	for i, line := range strings.Split(written.String(), "\n") {
		if i > 0 {
			b.WriteByte('\n')
		}
		if strings.TrimSpace(line) != "" {
			b.WriteString(mark + line + mark)
		}
	}
}

// span returns what stands between a mark that text begins with, and its next.
// It takes only what every reader of markdown would, since a span that Discord
// did not close there could pair with a mark further on.
func span(text, mark string, before rune) (inner string, ok bool) {
	rest, opens := strings.CutPrefix(text, mark)
	if !opens || before == rune(mark[0]) {
		return "", false
	}
	inner, rest, closes := strings.Cut(rest, mark)
	if !closes || strings.TrimSpace(inner) == "" {
		return "", false
	}
	after, _ := utf8.DecodeRuneInString(rest)
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch {
	case after == rune(mark[0]), inner[0] == mark[0], strings.HasSuffix(inner, `\`):
		return "", false
	case mark == "_" && (inWord(before) || inWord(after)):
		return "", false
	case mark[0] == '*' && strings.Contains(inner, "*") && strings.Contains(inner, "\n"):
		return "", false // Opened again on a later line, it could run into the asterisks there.
	}
	return inner, mark == "||" || strings.TrimSpace(inner) == inner
}

// hiddenSpoiler stands in for a spoiler where it can't be one.
const hiddenSpoiler = "▒▒▒"

// Unmark makes narration one plain line, for where it is shortened or shown as it
// is. Its emphasis is dropped, and so is the text of its spoilers.
func Unmark(text string) string {
	var b strings.Builder
	unmark(&b, text)
	return Clean(b.String())
}

func unmark(b *strings.Builder, text string) {
	for before := ' '; text != ""; {
		taken := unmarkPiece(b, text, before)
		before, _ = utf8.DecodeLastRuneInString(text[:taken])
		text = text[taken:]
	}
}

// unmarkPiece is to Unmark as writePiece is to Quote.
func unmarkPiece(b *strings.Builder, text string, before rune) (taken int) {
	for _, mark := range spans {
		inner, ok := span(text, mark, before)
		switch {
		case !ok:
			continue
		case mark == "||":
			b.WriteString(hiddenSpoiler)
		default:
			unmark(b, inner)
		}
		return len(inner) + 2*len(mark)
	}
	_, size := utf8.DecodeRuneInString(text)
	piece := cmp.Or(linkAt(text), codeAt(text), text[:size])
	b.WriteString(piece)
	return len(piece)
}
