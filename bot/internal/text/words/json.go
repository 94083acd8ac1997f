package words

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// MarshalJSON writes a phrase as a list: its key, then its arguments. It leaves
// out users' ids.
func (p Phrase) MarshalJSON() ([]byte, error) {
	stored := []any{p.Key}
	for _, arg := range p.Args {
		switch arg.(type) {
		case string, int, Phrase:
			stored = append(stored, arg)
		case chat.UserID:
		default:
			return nil, fmt.Errorf("the phrase %s holds a %T, which can't be stored", p.Key, arg)
		}
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (p *Phrase) UnmarshalJSON(data []byte) (err error) {
	var stored []any
	err = json.Unmarshal(data, &stored)
	if err == nil {
		*p, err = fromList(stored)
	}
	return err
}

var errNoPhrase = errors.New("a phrase is a list of a key and its arguments")

func fromList(stored []any) (Phrase, error) {
	if len(stored) == 0 {
		return Phrase{}, errNoPhrase
	}
	key, ok := stored[0].(string)
	if !ok {
		return Phrase{}, errNoPhrase
	}
	p := Phrase{Key: Key(key)}
	for _, arg := range stored[1:] {
		switch arg := arg.(type) {
		case string:
			p.Args = append(p.Args, arg)
		case float64:
			p.Args = append(p.Args, int(arg))
		case []any:
			inner, err := fromList(arg)
			if err != nil {
				return Phrase{}, err
			}
			p.Args = append(p.Args, inner)
		default:
			return Phrase{}, errNoPhrase
		}
	}
	return p, nil
}
