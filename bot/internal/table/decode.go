package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"sync"

	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// recentBytes is how much JSON each of a Decoder's two generations stands for:
// the characters of about 170 five-racer tables.
const recentBytes = 256 << 10

// Decoder reads what Encode wrote. Characters are most of a table and seldom
// change, so it remembers what recent ones decode to. The same bytes always
// give the same table. Its zero value is ready, and safe for concurrent use.
type Decoder struct {
	mu         sync.Mutex
	young, old map[string]sheet.Cast // by their JSON, and never changed
	youngBytes int
}

// Decode is a Decoder's, for a table that is read once.
func Decode(doc []byte) (*Table, error) { return new(Decoder).Decode(doc) }

// Decode returns a table that shares nothing with any other.
func (d *Decoder) Decode(doc []byte) (*Table, error) {
	t := &Table{}
	open, hidden, _ := bytes.Cut(doc, []byte("\n"))
	outer := struct {
		*Open
		Cast castReader `json:"characters"`
	}{&t.Open, castReader{d, &t.Cast}}
	if json.Unmarshal(open, &outer) != nil || json.Unmarshal(hidden, &t.secrets) != nil {
		// A JSON error can quote what it was reading, which may be an order.
		return nil, errors.New("the stored table is not valid JSON")
	}
	return t, nil
}

type castReader struct {
	decoder *Decoder
	into    *sheet.Cast
}

func (r castReader) UnmarshalJSON(data []byte) error {
	cast, young := r.decoder.recall(data)
	if cast == nil {
		if err := json.Unmarshal(data, &cast); err != nil || cast == nil {
			return err
		}
	}
	*r.into = make(sheet.Cast, len(cast))
	for i, c := range cast {
		if c == nil {
			return errors.New("a character is null")
		}
		(*r.into)[i] = c.Clone()
	}
	if !young {
		r.decoder.remember(data, cast)
	}
	return nil
}

func (d *Decoder) recall(data []byte) (cast sheet.Cast, young bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if cast, young = d.young[string(data)]; !young {
		cast = d.old[string(data)]
	}
	return cast, young
}

func (d *Decoder) remember(data []byte, cast sheet.Cast) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.youngBytes += len(data); d.young == nil || d.youngBytes > recentBytes {
		d.young, d.old, d.youngBytes = map[string]sheet.Cast{}, d.young, len(data)
	}
	d.young[string(data)] = cast
}
