package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/campaign"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/table/story"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/words"
)

// maxEntries is more than fit in a file: no entry made in play is under 56 bytes.
const maxEntries = MaxFile / 56

// fileBounds hold for all of a file, before any of it is decoded. Vetting then
// applies each part's exact limit.
var fileBounds = func() typed.Bounds {
	b := journal.Bounds()
	b.MoreItems["log"] = maxEntries
	b.MoreCharacters["abilities"] = typed.MaxBlock
	b.MoreItems["stories"], b.MoreItems["records"] = campaign.MaxScenes, campaign.MaxRecords
	b.MoreItems["beats"], b.MoreItems["after"] = story.MaxBeats, story.MaxBeats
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
	case valid: // Unmarshal decodes nothing of what isn't.
		if err := fileBounds.Check(text); err != nil {
			return explain(text, err)
		}
	}
	return explain(text, unmarshal(text, into))
}

// number is a whole number, which may be written as 24, 24.0 or "24".
type number int

func (n *number) String() string { return strconv.Itoa(int(*n)) }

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
		return refusal.Unreadable.Say("import.syntax", lineAt(text, at), column, e.Error())
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// The path has the Go names of embedded structs among its keys.
		keys := slices.DeleteFunc(strings.Split(e.Field, "."), func(key string) bool { return key != strings.ToLower(key) || key == "heading" })
		if path := strings.Join(keys, "."); path != "" {
			return refusal.Unreadable.Say("import.wrong_key_type", path, kindWords(e.Type), e.Value)
		}
		return refusal.Unreadable.Say("import.wrong_type", kindWords(e.Type), e.Value)
	}
	if err != nil && refusal.As(err) == nil {
		return refusal.Unreadable.Say("import.unreadable", err.Error())
	}
	return err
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

// Entry is one entry of a file's log. It is kept as text, which can be a
// hundredth of its size decoded.
type Entry struct {
	Seq  int64
	Body []byte
}

// maxSeq leaves room to count on, and fits a button's id.
const maxSeq = 1 << 30

// readLog uses up raw, which has been through decode.
func readLog(raw []json.RawMessage) ([]Entry, error) {
	log := make([]Entry, len(raw))
	for i, text := range raw {
		body, event, err := readEntry(text)
		if err != nil {
			return nil, refusal.At(words.Say("import.entry", i+1), err)
		}
		h := event.Header()
		if h.Seq < 1 || h.Seq > maxSeq || h.Type == "" {
			return nil, refusal.Unreadable.Say("import.entry_head", i+1)
		}
		log[i] = Entry{Seq: h.Seq, Body: body}
		raw[i] = nil
	}
	return log, nil
}

// readEntry returns an entry as it is stored, and decoded.
func readEntry(text json.RawMessage) ([]byte, journal.Event, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil {
		return nil, nil, explain(text, err)
	}
	body := compact.Bytes()
	if len(body) > journal.MaxEntry {
		return nil, nil, refusal.Limit.Say("import.entry_too_large", journal.MaxEntry>>10)
	}
	event, err := journal.DecodeBounded(body)
	if wantsWhole(err) {
		body, event, err = decodeLoosely(body)
	}
	if note, ok := event.(*journal.Note); ok && err == nil && (!note.Says.IsZero() || !note.Public.IsZero()) {
		note.Says, note.Public = words.Phrase{}, words.Phrase{} // no export has one, and it could belie the text
		body, err = json.Marshal(note)
	}
	return body, event, explain(body, err)
}

// decodeLoosely reads an entry that has numbers such as 20.0, and returns it without them.
func decodeLoosely(body []byte) ([]byte, journal.Event, error) {
	body = tighten(body, &journal.Head{})
	// The head tells the entry's shape, even if the rest doesn't yet fit it.
	if shape, _ := journal.DecodeBounded(body); shape != nil {
		body = tighten(body, shape)
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, body); err != nil {
		return body, nil, err
	}
	event, err := journal.DecodeBounded(compact.Bytes())
	return compact.Bytes(), event, err
}
