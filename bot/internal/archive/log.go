package archive

import (
	"bytes"
	"encoding/json"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Entry is one entry of a file's log. It is kept as text, which can be a
// hundredth of its size decoded.
type Entry struct {
	Seq  int64
	Body []byte
}

// maxSeq leaves room to count on, and fits a button's id.
const maxSeq = 1 << 30

// readLog vets the entries of a file that decode has held to its bounds. It empties raw as it goes, to free its memory.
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
		note.Says, note.Public = words.Phrase{}, words.Phrase{} // No export has a phrase, and a forged one could say other than the text.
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
