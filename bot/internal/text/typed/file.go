package typed

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// File turns a saved text file into UTF-8 with LF line ends. It takes UTF-8, and
// UTF-16 that has a byte order mark. Anything else is refused, with how to save it.
func File(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(text) || bytes.ContainsFunc(text, isBinary) {
		return nil, refusal.Unreadable.Say("file.not_utf8")
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// isBinary is true of the control characters that are not white space.
func isBinary(r rune) bool { return r < '\t' || r > '\r' && r < ' ' }
