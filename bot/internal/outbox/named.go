package outbox

import (
	"context"
	"encoding/json"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/store"
)

// A letter with a Name leaves two notes, which lead from the name to its message and back.
const (
	nameNote    = "name:"    // and the name; it holds a namedMessage
	messageNote = "message:" // and the message's id; it holds the name
)

// namedMessage is the message that a name stands for.
type namedMessage struct {
	ID chat.MessageID `json:"id"`
	// Wide is remembered because Discord lets a message become wide, and never go back.
	Wide bool `json:"wide,omitempty"`
}

// NameOf returns the Name of the letter that became a message, or "".
func (o *Outbox) NameOf(ctx context.Context, key string, id chat.MessageID) (string, error) {
	name, err := o.cfg.Store.Note(ctx, key, messageNote+string(id))
	return string(name), err
}

// noteName adds the notes of a letter that has become a message, if it has a Name.
func (d *delivery) noteName(notes map[string][]byte, id chat.MessageID) {
	if d.Name != "" && id != gone {
		notes[nameNote+d.Name] = encode(namedMessage{ID: id, Wide: d.Message.Wide})
		notes[messageNote+string(id)] = []byte(d.Name)
	}
}

// named has no ID if the letter's Name stands for no message.
func (d *delivery) named() (m namedMessage, _ error) {
	note, err := d.cfg.Store.Note(d.ctx, d.key, nameNote+d.Name)
	if err == nil && note != nil {
		err = json.Unmarshal(note, &m)
	}
	return m, err
}

// rewrite first finds its message, in its place among the posts. It then moves to
// a lane of its own for the edit, where a failure holds up nothing.
func (d *delivery) rewrite() error {
	if d.lane != postLane {
		if err := d.awaitTurn(); err != nil {
			return err
		}
		m := d.illustrate(d.Message)
		m.Wide = d.state.Wide
		return d.edited(m, d.edit(d.state.Target, m))
	}
	old, err := d.named()
	if err != nil {
		return err
	}
	if old.ID == "" {
		return d.post()
	}
	old.Wide = old.Wide || d.Message.Wide
	return d.record(store.Progress{
		State: encode(state{Target: old.ID, Wide: old.Wide}), Lane: cardLane + d.Name,
		Notes: map[string][]byte{nameNote + d.Name: encode(old)},
	}, nil)
}

// remove goes the same way as rewrite, and deletes the message.
func (d *delivery) remove() error {
	if d.lane != postLane {
		if err := d.awaitTurn(); err != nil {
			return err
		}
		return d.edited(chat.Message{}, d.call("delete", func(ctx context.Context) error {
			return d.cfg.Sender.Delete(ctx, d.Channel, d.state.Target)
		}))
	}
	old, err := d.named()
	if err != nil {
		return err
	}
	if old.ID == "" {
		return d.finish(nil)
	}
	return d.record(store.Progress{
		State: encode(state{Target: old.ID}), Lane: cardLane + d.Name,
		Notes: map[string][]byte{nameNote + d.Name: nil, messageNote + string(old.ID): nil},
	}, nil)
}
