package typed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// deepest is how far lists and objects may nest, which is more than any stored note needs.
const deepest = 24

// Bounds limits every part of a JSON value, under any key, known or not.
type Bounds struct {
	// Items is the most in a list or an object, and Characters the most in a
	// text, a key or a number.
	Items, Characters int
	// MoreItems and MoreCharacters name, in lower case, the keys that may hold more.
	MoreItems, MoreCharacters map[string]int
}

// Check refuses JSON that is out of bounds, and names the place. It holds one
// token at a time, so it is safe on what would be ruinous to decode. Any other
// error means that the text isn't JSON.
func (b Bounds) Check(text []byte) error {
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	return b.value(tokens, "", 0)
}

func (b Bounds) value(tokens *json.Decoder, key string, depth int) error {
	token, err := tokens.Token()
	switch token := token.(type) {
	case string:
		return checkLength("bounds.text", token, cmp.Or(b.MoreCharacters[key], b.Characters))
	case json.Number:
		return checkLength("bounds.number", string(token), b.Characters)
	case json.Delim:
		if depth == deepest {
			return refusal.Limit.Say("bounds.too_deep", deepest)
		}
		if token == '[' {
			err = b.list(tokens, cmp.Or(b.MoreItems[key], b.Items), depth+1)
		} else {
			err = b.object(tokens, depth+1)
		}
		if err == nil {
			_, err = tokens.Token()
		}
	}
	return err
}

func (b Bounds) list(tokens *json.Decoder, most, depth int) error {
	for n := 1; tokens.More(); n++ {
		if n > most {
			return refusal.Limit.Say("bounds.too_many_items", most)
		}
		if err := b.value(tokens, "", depth); err != nil {
			return refusal.At(words.Say("bounds.item", n), err)
		}
	}
	return nil
}

func (b Bounds) object(tokens *json.Decoder, depth int) error {
	for n := 1; tokens.More(); n++ {
		if n > b.Items {
			return refusal.Limit.Say("bounds.too_many_keys", b.Items)
		}
		token, err := tokens.Token()
		key, _ := token.(string)
		if err := cmp.Or(err, checkLength("bounds.key", key, b.Characters)); err != nil {
			return err
		}
		if err := b.value(tokens, strings.ToLower(key), depth); err != nil {
			return refusal.At(words.Code(chat.Cut(chat.Clean(key), MaxName)), err)
		}
	}
	return nil
}

func checkLength(what words.Key, text string, most int) error {
	if utf8.RuneCountInString(text) > most {
		return refusal.Limit.Say("bounds.too_long", what, most)
	}
	return nil
}
