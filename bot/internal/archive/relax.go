package archive

import (
	"bytes"
	"unicode/utf8"
)

// relax blanks out comments, a chat's code fences and trailing commas, in one
// pass. All else keeps its line and column.
func relax(text []byte) []byte {
	out := make([]byte, 0, len(text))
	comma, lineStart := -1, true // comma is the offset of one that only blanks have followed, or −1
	for len(text) > 0 {
		if n := remarkLength(text, lineStart); n > 0 {
			out, text, lineStart = appendBlanked(out, text[:n]), text[n:], false
			continue
		}
		n, c := 1, text[0]
		switch c {
		case ' ', '\t', '\n':
		case ',':
			comma = len(out)
		case '}', ']':
			if comma >= 0 {
				out[comma] = ' '
			}
			comma = -1
		case '"':
			n, comma = quotedLength(text), -1
		case '/':
			comma = -1
			if bytes.HasPrefix(text, []byte("/*")) {
				n = len(text) // never closed, which the decoder will point out
			}
		default:
			comma = -1
		}
		lineStart = c == '\n' || lineStart && (c == ' ' || c == '\t')
		out, text = append(out, text[:n]...), text[n:]
	}
	return out
}

// remarkLength measures the comment or fence that text begins with, or is 0.
func remarkLength(text []byte, lineStart bool) int {
	switch {
	case bytes.HasPrefix(text, []byte("/*")):
		if inside, _, closed := bytes.Cut(text[2:], []byte("*/")); closed {
			return len(inside) + len("/**/")
		}
	case bytes.HasPrefix(text, []byte("//")), lineStart && (text[0] == '#' || bytes.HasPrefix(text, []byte("```"))):
		line, _, _ := bytes.Cut(text, []byte("\n"))
		return len(line)
	}
	return 0
}

// quotedLength measures the string that text begins with, up to its line's end.
func quotedLength(text []byte) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		case '\n':
			return i
		}
	}
	return len(text)
}

func appendBlanked(out, remark []byte) []byte {
	for _, c := range remark {
		if c == '\n' {
			out = append(out, c)
		} else if utf8.RuneStart(c) {
			out = append(out, ' ')
		}
	}
	return out
}
