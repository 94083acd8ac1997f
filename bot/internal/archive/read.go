package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// maxEntries is more than fit in a file: no entry made in play is under 56 bytes.
const maxEntries = MaxFile / 56

// fileBounds hold for all of a file, before any of it is decoded. Vetting then
// applies each part's exact limit.
var fileBounds = func() typed.Bounds {
	b := journal.Bounds()
	b.MoreItems["log"] = maxEntries
	b.MoreCharacters["abilities"] = typed.MaxBlock
	b.MoreCharacters["jpeg"] = longestPortrait
	b.MoreItems["stories"], b.MoreItems["records"] = campaign.MaxScenes, campaign.MaxRecords
	b.MoreItems["beats"], b.MoreItems["after"] = story.MaxBeats, story.MaxBeats
	for _, key := range []string{"entries", "clues", "revealed_here"} {
		b.MoreItems[key] = notebook.MaxStoredEntries
	}
	b.MoreItems["counters"] = notebook.MaxStoredCounters
	return b
}()

// decode reads a JSON object as an editor may have saved it. Its refusals name
// the line, or the key.
func decode(data []byte, into any) error {
	text, err := typed.File(data)
	if err != nil {
		return err
	}
	if len(text) > max(len(data), MaxFile) {
		return refusal.Limit.Say("import.too_large", MaxFile>>20)
	}
	valid := json.Valid(text)
	if !valid && bytes.ContainsRune(text, '{') {
		text = relax(text)
		valid = json.Valid(text)
	}
	switch trimmed := bytes.TrimSpace(text); {
	case len(trimmed) == 0:
		return refusal.Unreadable.Say("import.empty")
	case trimmed[0] != '{':
		return refusal.Unreadable.Say("import.not_json", lineAt(text, bytes.IndexByte(text, trimmed[0])))
	case valid: // Invalid JSON needs no bounds, since Unmarshal refuses it before decoding any.
		if err := fileBounds.Check(text); err != nil {
			return explain(text, err)
		}
	}
	return explain(text, unmarshal(text, into))
}

func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(max(offset, 0), len(text))], []byte("\n"))
}

// explain turns a JSON decoder's error into a refusal that names the place in text.
func explain(text []byte, err error) error {
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		at := max(int(e.Offset)-1, 0)
		column := 1 + utf8.RuneCount(text[bytes.LastIndexByte(text[:at], '\n')+1:at])
		return refusal.Unreadable.Say("import.syntax", lineAt(text, at), column, e.Error())
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// The path has the Go names of embedded structs among its keys.
		keys := slices.DeleteFunc(strings.Split(e.Field, "."), func(key string) bool { return key != strings.ToLower(key) || key == "heading" })
		if path := strings.Join(keys, "."); path != "" {
			return refusal.Unreadable.Say("import.wrong_key_type", path, kindWords(e.Type), valueAtFault(text, e))
		}
		return refusal.Unreadable.Say("import.wrong_type", kindWords(e.Type), valueAtFault(text, e))
	}
	if err != nil && refusal.As(err) == nil {
		return refusal.Unreadable.Say("import.unreadable", err.Error())
	}
	return err
}

// valueAtFault quotes the text that stands where a number belongs. Of any other value it gives the decoder's description.
func valueAtFault(text []byte, e *json.UnmarshalTypeError) string {
	if e.Value == "string" && e.Offset > 0 && int(e.Offset) <= len(text) {
		if start := bytes.LastIndexByte(text[:e.Offset-1], '"'); start >= 0 {
			return string(text[start:e.Offset])
		}
	}
	return strings.TrimPrefix(e.Value, "number ")
}

func kindWords(t reflect.Type) words.Key {
	switch t.Kind() {
	case reflect.String:
		return "import.type_text"
	case reflect.Bool:
		return "import.type_boolean"
	case reflect.Slice:
		return "import.type_list"
	case reflect.Struct, reflect.Map:
		return "import.type_object"
	}
	return "import.type_number"
}

func checkFormat(format int) error {
	if format > Format {
		return refusal.Unreadable.Say("import.newer", format, Format)
	}
	return nil
}
