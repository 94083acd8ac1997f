package chat

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// room is what a message can still take: characters as Length counts them, and bytes.
type room struct{ length, bytes int }

var (
	plainRoom = room{length: MaxContent, bytes: 8 * MaxContent} // Its bytes never run out first.
	wideRoom  = room{length: MaxWideContent, bytes: maxWideBytes}
)

// after returns the room that text leaves, and whether it fits. It reads no more
// of a long text than could fit.
func (r room) after(text string) (left room, fits bool) {
	if len(text) > r.bytes {
		return r, false
	}
	left = room{length: r.length - Length(text), bytes: r.bytes - len(text)}
	return left, left.length >= 0
}

// split cuts text into parts that each fit, at the first separator where it can,
// then at the next, and at last within a line.
func (r room) split(text string, separators ...string) []string {
	if _, fits := r.after(text); fits {
		return []string{text}
	}
	if len(separators) == 0 {
		return r.splitLine(text)
	}
	var parts, last []string // last holds the pieces of the part being filled
	left := r
	for piece := range strings.SplitSeq(text, separators[0]) {
		if less, fits := left.after(separators[0] + piece); fits && last != nil {
			last, left = append(last, piece), less
			continue
		}
		if strings.TrimSpace(piece) == "" || piece == QuoteMark {
			left = room{} // The break falls on this blank line.
			continue
		}
		if last != nil {
			parts = append(parts, strings.Join(last, separators[0]))
		}
		smaller := r.split(piece, separators[1:]...)
		parts, last = append(parts, smaller[:len(smaller)-1]...), []string{smaller[len(smaller)-1]}
		left, _ = r.after(last[0])
	}
	return append(parts, strings.Join(last, separators[0]))
}

// lineBreak is a place where a line could be broken, and what is open there.
type lineBreak struct {
	at      int
	inWords bool
	// open holds the marks of the spans that have begun and not ended, outermost first.
	open []string
}

// spareForMarks is room for what closes the spans at a break, and for what opens them again.
const spareForMarks = 32

// splitLine breaks an overlong line. A quote goes on as a quote, and a span is
// closed before the break and opened again after it.
func (r room) splitLine(line string) (parts []string) {
	quoted := strings.HasPrefix(line, QuoteMark)
	r.length, r.bytes = r.length-spareForMarks, r.bytes-spareForMarks
	reopening, from := "", lineBreak{}
	for {
		if _, fits := r.after(line); fits {
			return append(parts, reopening+line)
		}
		from = r.findBreak(line, from, quoted)
		closing := slices.Clone(from.open)
		slices.Reverse(closing)
		parts = append(parts, reopening+line[:from.at]+strings.Join(closing, ""))
		line = strings.TrimPrefix(line[from.at:], " ")
		reopening = strings.Join(from.open, "")
		if from.inWords {
			reopening = string(wordsStart) + reopening
		}
		if quoted {
			reopening = QuoteMark + reopening
		}
	}
}

// findBreak chooses where to break a line that begins in the given state. It takes
// the last space outside users' words and spans, or else the last space, or else
// the last place that is not beside a mark.
func (r room) findBreak(line string, start lineBreak, quoted bool) lineBreak {
	var outside, space, anywhere, last lineBreak
	here, afterMark := lineBreak{inWords: start.inWords, open: start.open}, true
	for {
		token := leadingToken(line[here.at:], here.inWords && !quoted)
		isMark := slices.Contains(spans, token) && (quoted || !here.inWords && token == "**")
		last = here
		switch {
		case afterMark || isMark || here.at <= len(QuoteMark):
		case token != " ":
			anywhere = here
		case here.inWords || len(here.open) > 0:
			space = here
		default:
			outside = here
		}
		left, fits := r.after(token)
		if !fits {
			break
		}
		r, afterMark = left, isMark
		here.at += len(token)
		switch {
		case token == string(wordsStart), token == string(wordsEnd):
			here.inWords = token == string(wordsStart)
		case isMark && len(here.open) > 0 && here.open[len(here.open)-1] == token:
			here.open = slices.Clip(here.open[:len(here.open)-1])
		case isMark && len(here.open) < len(spans):
			here.open = append(slices.Clip(here.open), token)
		}
	}
	// A break near the start would leave a scrap of a message.
	for _, b := range []lineBreak{outside, space, anywhere} {
		if b.at > last.at/2 {
			return b
		}
	}
	return last
}

// leadingToken returns what text begins with, if that must not be parted: an escape,
// a span's mark, or a link, emoji or mention in angle brackets. Otherwise it is one
// character. In bare words only an escape counts.
func leadingToken(text string, bare bool) string {
	_, size := utf8.DecodeRuneInString(text)
	switch {
	case strings.HasPrefix(text, `\`) && len(text) > 1:
		_, escaped := utf8.DecodeRuneInString(text[1:])
		return text[:1+escaped]
	case bare:
	case strings.HasPrefix(text, "<"):
		if end := strings.IndexByte(text[:min(len(text), longestLink+2)], '>'); end >= 0 {
			return text[:end+1]
		}
	default:
		for _, mark := range spans {
			if strings.HasPrefix(text, mark) {
				return mark
			}
		}
	}
	return text[:size]
}
