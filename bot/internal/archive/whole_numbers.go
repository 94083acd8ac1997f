package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// plainDigits rewrites a whole number as a script or a spreadsheet may write it, such as
// 20.0, 2e1 or "20". It reports false for any other value.
func plainDigits(written []byte) ([]byte, bool) {
	f, err := strconv.ParseFloat(strings.Trim(string(written), `" `), 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > 1<<53 {
		return nil, false
	}
	return strconv.AppendInt(nil, int64(f), 10), true
}

// unmarshal is json.Unmarshal, but takes 20.0 and "20" wherever a whole number belongs.
func unmarshal(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if wantsWhole(err) {
		err = json.Unmarshal(tighten(text, into), into)
	}
	return err
}

// wantsWhole reports whether decoding failed on a value where a whole number belongs.
func wantsWhole(err error) bool {
	e, ok := errors.AsType[*json.UnmarshalTypeError](err)
	return ok && isWhole(e.Type)
}

func isWhole(t reflect.Type) bool {
	return t != nil && t.Kind() >= reflect.Int && t.Kind() <= reflect.Uint64
}

// tighten returns valid JSON with plain digits wherever into has a whole number. All else keeps its offset.
func tighten(text []byte, into any) []byte {
	t := tightener{tokens: json.NewDecoder(bytes.NewReader(text)), text: bytes.Clone(text), fields: map[reflect.Type]map[string]reflect.Type{}}
	t.tokens.UseNumber()
	if t.value(reflect.TypeOf(into)) != nil {
		return text
	}
	return t.text
}

// tightener walks JSON beside the Go type that it is meant for. Fields remembers each struct's keys.
type tightener struct {
	tokens *json.Decoder
	text   []byte
	fields map[reflect.Type]map[string]reflect.Type
}

// value reads the next value, which is meant for a Go value of that type, or for none.
func (t *tightener) value(into reflect.Type) error {
	for into != nil && into.Kind() == reflect.Pointer {
		into = into.Elem()
	}
	if into == nil || reflect.PointerTo(into).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return t.tokens.Decode(new(json.RawMessage))
	}
	start := t.tokens.InputOffset()
	token, err := t.tokens.Token()
	if _, nests := token.(json.Delim); !nests {
		written := bytes.TrimLeft(t.text[start:t.tokens.InputOffset()], " \t\n:,")
		if digits, ok := plainDigits(written); ok && isWhole(into) && len(digits) <= len(written) {
			copy(written, append(digits, bytes.Repeat([]byte(" "), len(written))...))
		}
		return err
	}
	for err == nil && t.tokens.More() {
		var key json.Token
		if token == json.Delim('{') {
			key, err = t.tokens.Token()
		}
		name, _ := key.(string)
		err = cmp.Or(err, t.value(t.part(into, name)))
	}
	if err == nil {
		_, err = t.tokens.Token()
	}
	return err
}

// part returns the type of a list's items, or of what an object holds under key.
func (t *tightener) part(of reflect.Type, key string) reflect.Type {
	if kind := of.Kind(); kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map {
		return of.Elem()
	}
	if of.Kind() == reflect.Struct && t.fields[of] == nil {
		t.fields[of] = jsonFields(of)
	}
	return t.fields[of][strings.ToLower(key)]
}

// jsonFields lets a struct's own keys hide those of the structs that it embeds.
func jsonFields(of reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for field := range of.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner := field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if key != "" || !field.Anonymous || inner.Kind() != reflect.Struct {
			fields[strings.ToLower(cmp.Or(key, field.Name))] = field.Type
			continue
		}
		for key, kind := range jsonFields(inner) {
			if fields[key] == nil {
				fields[key] = kind
			}
		}
	}
	return fields
}
