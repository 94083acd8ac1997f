package archive

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// checkKeys refuses what the JSON decoder would pass over in silence: a key
// that one object has twice and, unless open, a key that no sheet has.
func checkKeys(text json.RawMessage, open bool) error {
	known := []string{"format", "portraits"}
	known = slices.AppendSeq(known, maps.Keys(jsonFields(reflect.TypeFor[sheet.Character]())))
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	return walkKeys(tokens, func(key string) bool { return open || slices.Contains(known, key) })
}

// walkKeys reads one value, and refuses a key that is repeated at any depth. Allowed judges the value's own keys, and may be nil.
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
