package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
)

// decode reads a JSON object as an editor may have saved it. Its refusals name
// the line, or the key.
func decode(data []byte, into any) error {
	text, err := typed.File(data)
	if err != nil {
		return err
	}
	if !json.Valid(text) && bytes.ContainsRune(text, '{') {
		text = relax(text)
	}
	switch trimmed := bytes.TrimSpace(text); {
	case len(trimmed) == 0:
		return refusal.Unreadable.Say("That file is empty.")
	case trimmed[0] != '{':
		return refusal.Unreadable.Say("That file isn't one of my exports: line %d should begin with `{`. Use the `.json` file, not the `.md`.", lineAt(text, bytes.IndexByte(text, trimmed[0])))
	}
	return explain(text, json.Unmarshal(text, into))
}

var (
	// Each pattern takes a whole string first, so that nothing inside one counts.
	remark      = regexp.MustCompile(quoted + "|//.*|(?s:/\\*.*?\\*/)|(?m:^[ \t]*(?:#|```).*)")
	danglingEnd = regexp.MustCompile(quoted + `|,\s*[}\]]`)
)

const quoted = `"(?:[^"\\\n]|\\.)*"`

// relax blanks out comments, a chat's code fences and trailing commas. All else
// keeps its line and column.
func relax(text []byte) []byte {
	text = remark.ReplaceAllFunc(text, func(found []byte) []byte {
		if found[0] == '"' {
			return found
		}
		return bytes.Map(func(r rune) rune {
			if r == '\n' {
				return r
			}
			return ' '
		}, found)
	})
	return danglingEnd.ReplaceAllFunc(text, func(found []byte) []byte {
		if found[0] == '"' {
			return found
		}
		return append([]byte{' '}, found[1:]...)
	})
}

// number is a whole number, which may be written as 24, 24.0 or "24".
type number int

func (n *number) UnmarshalJSON(text []byte) error {
	if absent(text) {
		return nil
	}
	f, err := strconv.ParseFloat(strings.Trim(string(text), `" `), 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > math.MaxInt32 {
		return &json.UnmarshalTypeError{Value: chat.Cut(string(text), sheet.MaxName), Type: reflect.TypeFor[int]()}
	}
	*n = number(f)
	return nil
}

func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(max(offset, 0), len(text))], []byte("\n"))
}

func explain(text []byte, err error) error {
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		at := max(int(e.Offset)-1, 0)
		column := 1 + utf8.RuneCount(text[bytes.LastIndexByte(text[:at], '\n')+1:at])
		return refusal.Unreadable.Say("That file isn't valid JSON, at line %d, column %d: %s.", lineAt(text, at), column, e.Error())
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// The path has the Go names of embedded structs among its keys.
		keys := slices.DeleteFunc(strings.Split(e.Field, "."), func(key string) bool { return key != strings.ToLower(key) || key == "heading" })
		if path := strings.Join(keys, "."); path != "" {
			return refusal.Unreadable.Say("The key %s should hold %s, and holds %s.", path, kindWords(e.Type), e.Value)
		}
		return refusal.Unreadable.Say("It should hold %s, and holds %s.", kindWords(e.Type), e.Value)
	}
	if err != nil && refusal.As(err) == nil {
		return refusal.Unreadable.Say("That file can't be read: %s.", err.Error())
	}
	return err
}

func kindWords(t reflect.Type) chat.Markup {
	switch t.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	}
	return "a whole number"
}

func checkFormat(format int) error {
	if format > Format {
		return refusal.Unreadable.Say("That file is in format %d, from a newer version of me. I read format %d, so whoever hosts me needs to upgrade.", format, Format)
	}
	return nil
}

// Entry is one entry of a file's log.
type Entry struct {
	Seq   int64
	Body  []byte
	Event journal.Event
}

// maxSeq leaves room to count on, and fits a button's id.
const maxSeq = 1 << 30

func readLog(raw []json.RawMessage) ([]Entry, error) {
	log := make([]Entry, len(raw))
	for i, text := range raw {
		var body bytes.Buffer
		event, err := journal.Decode(text)
		if err := cmp.Or(explain(text, err), json.Compact(&body, text)); err != nil {
			return nil, refusal.At(chat.Format("`log`, item %d", i+1), err)
		}
		h := event.Header()
		if h.Seq < 1 || h.Seq > maxSeq || h.Type == "" {
			return nil, refusal.Unreadable.Say("`log`, item %d › Every entry needs a `type`, and a `seq` from 1 up.", i+1)
		}
		log[i] = Entry{Seq: h.Seq, Body: body.Bytes(), Event: event}
	}
	return log, nil
}
