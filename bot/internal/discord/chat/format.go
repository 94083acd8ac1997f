package chat

import (
	"regexp"
	"strings"
)

var markdown = regexp.MustCompile("\\\\(.)|\\*\\*|`")

// Unescape gives the plain text of markup.
func Unescape(m Markup) string { return Finish(markdown.ReplaceAllString(string(m), "$1")) }

// Verbatim makes users' words safe inside a code block, where nothing can be escaped.
func Verbatim(s string) Markup {
	return Markup(string(wordsStart) + strings.ReplaceAll(s, "`", "'") + string(wordsEnd))
}
