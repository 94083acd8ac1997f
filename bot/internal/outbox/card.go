package outbox

import (
	"context"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/store"
)

// cardNote and a card's name is the note that holds its message's id.
const cardNote = "card:"

// cardMessage is "" for a card that is closed or was never posted.
func (d *delivery) cardMessage() (chat.MessageID, error) {
	id, err := d.cfg.Store.Note(d.ctx, d.key, cardNote+d.Card)
	return chat.MessageID(id), err
}

func (d *delivery) currentCard() (look chat.Message, live bool, err error) {
	err = d.guard(func() (err error) {
		look, live, err = d.cfg.Tables.Card(d.ctx, d.key, d.Card)
		if err != nil {
			return withoutContent("show a card", err)
		}
		return nil
	})
	return look, live, err
}

// refresh edits a card to its current look.
func (d *delivery) refresh() error {
	id, err := d.cardMessage()
	if err != nil {
		return err
	}
	if id == "" {
		return d.finish(nil)
	}
	if d.tried {
		queue, err := d.cfg.Store.Lane(d.ctx, d.key, d.lane)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(queue, func(p store.Pending) bool { return p.Merge && p.ID > d.id }) {
			return d.finish(nil)
		}
	}
	if err := d.awaitTurn(); err != nil {
		return err
	}
	// Once the letter has a state, a new refresh no longer merges into it. So
	// whatever this look misses has a letter of its own.
	if err := d.save(); err != nil {
		return err
	}
	look, live, err := d.currentCard()
	if err != nil {
		return err
	}
	if !live {
		return d.finish(nil)
	}
	if overtaken, err := d.overtaken(id); overtaken || err != nil {
		return err
	}
	if id != gone {
		err := d.edit(id, look)
		if err == nil {
			d.noteNews()
		}
		if !failedBy(err, chat.MessageGone, chat.Archived, chat.Locked, chat.ChannelGone) {
			return d.edited(look, err)
		}
	}
	// A new message also finds out whether the channel is lost.
	return d.finish(nil, letter{Kind: kindRepost, Channel: d.Channel, At: d.cfg.Now(), Card: d.Card, Old: id})
}

// overtaken reports whether a post has come between reading the card's id and
// its look. The look may then be the next round's, ahead of the reveal.
func (d *delivery) overtaken(id chat.MessageID) (bool, error) {
	posts, err := d.cfg.Store.Lane(d.ctx, d.key, postLane)
	if len(posts) > 0 || err != nil {
		return true, err
	}
	current, err := d.cardMessage()
	return current != id, err
}

// close first ends the card, in its place among the posts, and then moves to
// the card's lane to make the last edit.
func (d *delivery) close() error {
	if d.lane != postLane {
		if err := d.awaitTurn(); err != nil {
			return err
		}
		return d.edited(d.Message, d.edit(d.state.Target, d.Message))
	}
	id, err := d.cardMessage()
	if err != nil {
		return err
	}
	d.endPace()
	ended := map[string][]byte{cardNote + d.Card: nil}
	if id == "" || id == gone {
		return d.finish(ended)
	}
	return d.record(store.Progress{State: encode(state{Target: id}), Lane: cardLane + d.Card, Notes: ended}, nil)
}

func (d *delivery) strip() error {
	if err := d.awaitTurn(); err != nil {
		return err
	}
	return d.edited(chat.Message{}, d.call("strip", func(ctx context.Context) error {
		return d.cfg.Sender.RemoveRows(ctx, d.Channel, d.Old)
	}))
}

func (d *delivery) edit(id chat.MessageID, m chat.Message) error {
	return d.call("edit", func(ctx context.Context) error {
		return d.cfg.Sender.Edit(ctx, d.Channel, id, d.inCurrentForm(m))
	})
}

// edited acts on the result of an edit to m.
func (d *delivery) edited(m chat.Message, err error) error {
	if err == nil || failedBy(err, chat.MessageGone) {
		return d.finish(nil)
	}
	if mayPass(err) {
		return err
	}
	if next, ok := simplerForm(d.inCurrentForm(m)); ok && failedBy(err, chat.Rejected) {
		d.state.Form = next
		return d.save()
	}
	return d.drop(err)
}

// Strips returns the messages that take the buttons off some of a key's cards.
// They are for the change that purges the key, which forgets where its cards are.
func (o *Outbox) Strips(ctx context.Context, key string, channel chat.ChannelID, cards []string) (messages []store.Message, err error) {
	for _, card := range cards {
		note, err := o.cfg.Store.Note(ctx, key, cardNote+card)
		if err != nil {
			return nil, err
		}
		if id := chat.MessageID(note); id != "" && id != gone {
			messages = append(messages, letter{Kind: kindStrip, Channel: channel, Card: card, Old: id}.pack(key))
		}
	}
	return messages, nil
}
