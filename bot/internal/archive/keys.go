package archive

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// checkKeys refuses what the JSON decoder would pass over in silence: a key
// that one object has twice and, unless open, a key that no sheet has.
func checkKeys(text json.RawMessage, open bool) error {
	known := []string{"format"}
	for field := range reflect.TypeFor[sheet.Character]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		known = append(known, key)
	}
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	return walkKeys(tokens, func(key string) bool { return open || slices.Contains(known, key) })
}

// walkKeys reads one value. Only its own keys are put to allowed.
func walkKeys(tokens *json.Decoder, allowed func(key string) bool) error {
	first, err := tokens.Token()
	if _, nests := first.(json.Delim); !nests {
		return err
	}
	seen := map[string]bool{}
	for tokens.More() {
		if first == json.Delim('{') {
			token, err := tokens.Token()
			if err != nil {
				return err
			}
			key, _ := token.(string)
			switch lower := strings.ToLower(key); {
			case seen[lower]:
				return refusal.Ambiguous.Say("import.key_twice", key)
			case allowed != nil && !allowed(lower):
				return refusal.Unknown.Say("import.unknown_key", key)
			default:
				seen[lower] = true
			}
		}
		if err := walkKeys(tokens, nil); err != nil {
			return err
		}
	}
	_, err = tokens.Token()
	return err
}
