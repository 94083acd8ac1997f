package formula

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

type tokenKind int

const (
	endToken tokenKind = iota
	numberToken
	wordToken // a run of letters
	labelToken
	signToken
)

type token struct {
	kind tokenKind
	// text is a word in lower case, a sign as the grammar spells it, or a label without its brackets.
	text string
	// start is its offset in the whole text, and spaced says that a space is before it.
	start  int
	spaced bool
}

var (
	// tokenShape has a group for each kind, in their order. A Fate die's "dF" is parted from a modifier after it.
	tokenShape = regexp.MustCompile(`(\d+(?:\.\d+)?|\B\.\d+)|((?i:df)|\pL[\pL\pM]*)|\[([^\[\]]*)\]|(>=|<=|=>|=<|//|\S)`)
	// signs are the other spellings of the grammar's signs.
	signs = map[string]string{
		"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "{": "(", "}": ")",
		"≥": ">=", "⩾": ">=", "=>": ">=", "≤": "<=", "⩽": "<=", "=<": "<=",
	}
)

// cursor is a place among the tokens of a text.
type cursor struct {
	text   string
	tokens []token
	at     int
}

func tokenize(text string) cursor {
	c := cursor{text: text}
	end := 0
	for _, match := range tokenShape.FindAllStringSubmatchIndex(text, -1) {
		t := token{kind: numberToken, start: match[0], spaced: match[0] > end}
		for match[2*t.kind] < 0 {
			t.kind++
		}
		t.text = text[match[2*t.kind]:match[2*t.kind+1]]
		if sign, ok := signs[t.text]; ok && t.kind == signToken {
			t.text = sign
		} else if t.kind == wordToken {
			t.text = strings.ToLower(t.text)
		}
		c.tokens, end = append(c.tokens, t), match[1]
	}
	return c
}

// peek returns the token so many ahead of the next, without taking it.
func (c *cursor) peek(ahead int) token {
	if c.at+ahead >= len(c.tokens) {
		return token{kind: endToken, start: len(c.text), spaced: true}
	}
	return c.tokens[c.at+ahead]
}

func (c *cursor) take() token {
	t := c.peek(0)
	c.at++
	return t
}

// is reports whether the token is one of those signs or words.
func (t token) is(texts ...string) bool {
	return t.kind != labelToken && slices.Contains(texts, t.text)
}

func (t token) isWhole() bool { return t.kind == numberToken && !strings.Contains(t.text, ".") }

// int reads a whole number. One that is too long to read comes out past every limit.
func (t token) int() int {
	n, err := strconv.ParseInt(t.text, 10, 32)
	if err != nil {
		return math.MaxInt32 / 2
	}
	return int(n)
}

// keyword is what a word or a phrase means in dice, as the vocabulary files name it.
type keyword string

const (
	wordRoll         keyword = "roll"
	wordAdvantage    keyword = "advantage"
	wordDisadvantage keyword = "disadvantage"
	wordVersus       keyword = "versus"
	wordTotal        keyword = "total"
	wordAtMost       keyword = "at most"
	wordUnder        keyword = "under"
	wordOrMore       keyword = "or more"
	wordOrLess       keyword = "or less"
	wordKeep         keyword = "keep"
	wordDrop         keyword = "drop"
	wordHighest      keyword = "highest"
	wordLowest       keyword = "lowest"
)

// keyword finds the longest known phrase that begins so many tokens ahead, and its length in tokens.
func (c *cursor) keyword(ahead int) (meaning keyword, length int) {
	const mostWords = 3
	phrase := ""
	for n := 0; n < mostWords && c.peek(ahead+n).kind == wordToken; n++ {
		phrase += " " + c.peek(ahead+n).text
		if found := typed.DiceWord(phrase); found != "" {
			meaning, length = keyword(found), n+1
		}
	}
	return meaning, length
}

// unreadable refuses the text, quoting the whole word that the next token is in, or else the last word.
func (c *cursor) unreadable() error {
	at := c.peek(0).start
	start := strings.LastIndexFunc(c.text[:at], unicode.IsSpace) + 1
	word, _, _ := strings.Cut(c.text[start:], " ")
	return refusal.Unreadable.Say("roll.unknown_word", word)
}
