package picture

import (
	"bytes"
	_ "embed"
	"strings"
	"sync"
	"unicode"

	shapable "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// fonts/subset.py makes these. Outlines are read from them in place, so the
// large one is never copied to the heap.
var (
	//go:embed fonts/cjk.otf
	cjkFont []byte
	//go:embed fonts/arabic.ttf
	arabicFont []byte
	//go:embed fonts/hebrew.ttf
	hebrewFont []byte
)

// script is a way of writing that the Go fonts lack. Its font is opened when
// first needed. One that fails to open is nil, and counts as having no glyphs.
type script struct {
	language.Script
	outlines func() *sfnt.Font
	// shapes are the rules for joining letters and placing marks. Chinese,
	// Japanese and Korean names need none.
	shapes func() *shapable.Font
}

var (
	cjk    = newScript(language.Han, cjkFont)
	arabic = newScript(language.Arabic, arabicFont)
	hebrew = newScript(language.Hebrew, hebrewFont)
)

func newScript(name language.Script, data []byte) *script {
	return &script{
		Script: name,
		outlines: sync.OnceValue(func() *sfnt.Font {
			f, _ := sfnt.Parse(data)
			return f
		}),
		shapes: sync.OnceValue(func() *shapable.Font {
			face, err := shapable.ParseTTF(bytes.NewReader(data))
			if err != nil {
				return nil
			}
			return face.Font
		}),
	}
}

// scriptOf is nil for what is left to the Go fonts.
func scriptOf(r rune) *script {
	switch {
	case r < 0x590:
		return nil
	case r < 0x600:
		return hebrew
	case r < 0x780, isJoiner(r):
		return arabic
	case r > 0x3000 && r < 0xa000, r >= 0xac00 && r < 0xd7a4, r >= 0xf900 && r < 0xfb00:
		return cjk
	}
	return nil
}

func isJoiner(r rune) bool { return r == '\u200c' || r == '\u200d' }

func needsScript(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return scriptOf(r) != nil })
}

func (s *studio) has(r rune) bool {
	f := s.upright
	if in := scriptOf(r); in != nil {
		f = in.outlines()
		if f == nil || in != cjk && in.shapes() == nil {
			return false
		}
	}
	glyph, err := f.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// CanDraw tells whether a picture shows this name. Otherwise it shows "Racer"
// and the racer's number. It is safe for concurrent use, and never waits for a
// picture.
func CanDraw(name string) bool {
	s, err := openStudio()
	return err == nil && s.legible(name, "") != ""
}

// legible returns text as the fonts can show it: without the emoji and accents
// that they lack. If a letter is missing, or nothing is left, it returns instead.
func (s *studio) legible(text, instead string) string {
	var shown []rune
	for _, r := range norm.NFC.String(chat.Cut(chat.Clean(text), 100)) {
		if isJoiner(r) && (len(shown) == 0 || scriptOf(shown[len(shown)-1]) != arabic) {
			continue // it joined emoji
		}
		if s.has(r) {
			shown = append(shown, r)
			continue
		}
		for _, part := range norm.NFKD.String(string(r)) {
			if s.has(part) {
				shown = append(shown, part)
			} else if unicode.IsLetter(part) {
				return instead
			}
		}
	}
	text = chat.Clean(norm.NFC.String(string(shown)))
	if text == "" {
		return instead
	}
	return text
}
