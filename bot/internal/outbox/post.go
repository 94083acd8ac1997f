package outbox

import (
	"context"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/store"
)

// lateAfter is half of the shortest round.
const lateAfter = 5 * time.Second

// post delivers a post or a repost to the key's channel.
func (d *delivery) post() error {
	var id chat.MessageID
	var err error
	if d.Kind == kindRepost {
		id, err = d.repost()
	} else {
		id, err = d.send(d.Channel, d.Message)
	}
	if failure := asFailure(err); failure != nil && parks(failure.Cause) {
		return d.park(failure)
	}
	if id == "" {
		return err
	}
	return d.posted(id)
}

// repost is send for a card's current look. It does without a new message if
// the card has been, or is about to be, replaced or closed.
func (d *delivery) repost() (chat.MessageID, error) {
	look, live, err := d.currentCard()
	if err != nil {
		if d.failures+1 < otherFailures {
			return "", err
		}
		live = false // A card that can't be shown must not hold up the channel.
	}
	current, err := d.cardMessage()
	if err != nil {
		return "", err
	}
	queue, err := d.cfg.Store.Lane(d.ctx, d.key, postLane)
	if err != nil {
		return "", err
	}
	superseded := slices.ContainsFunc(queue, func(p store.Pending) bool {
		later := unpack(p)
		return later.Card == d.Card && later.Kind != kindRepost
	})
	if live && current == d.Old && !superseded {
		look.Pings = nil
		return d.send(d.Channel, look)
	}
	if !d.state.Doubt.First.IsZero() {
		// An earlier attempt may have left a card whose buttons must come off.
		if err := d.awaitTurn(); err != nil {
			return "", err
		}
		if id, err := d.findInHistory(d.Channel); id != "" || err != nil {
			return id, err
		}
	}
	return "", d.finish(nil)
}

// dropSuperseded removes each waiting post of a card that a later one replaces,
// unless it has pings that would be lost. It runs while the first post is held
// up, which it leaves alone.
func (c *courier) dropSuperseded(ctx context.Context) error {
	queue, err := c.cfg.Store.Lane(ctx, c.key, postLane)
	if err != nil || len(queue) == 0 {
		return err
	}
	pings := map[string]bool{} // for each card with a later post, whether one of them pings
	for _, p := range slices.Backward(queue[1:]) {
		r := unpack(p)
		if r.Kind != kindPost || r.Card == "" {
			continue
		}
		laterPings, replaced := pings[r.Card]
		if !replaced || len(r.Message.Pings) > 0 && !laterPings {
			pings[r.Card] = len(r.Message.Pings) > 0
		} else if err := c.withdraw(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

// posted finishes a letter that has become the message id.
func (d *delivery) posted(id chat.MessageID) error {
	notes := map[string][]byte{}
	if id != gone {
		notes[d.lastPostNote()] = []byte(id)
	}
	d.noteName(notes, id)
	if d.Card == "" {
		return d.finish(notes)
	}
	old, err := d.cardMessage()
	if err != nil {
		return err
	}
	notes[cardNote+d.Card] = []byte(id)
	d.noteNews()
	var then []letter
	if old != "" && old != gone && old != id {
		then = append(then, letter{Kind: kindStrip, Channel: d.Channel, Card: d.Card, Old: old})
	}
	if by := d.state.Doubt.Last.Sub(d.At); by > lateAfter {
		then = append(then, letter{Kind: kindLate, Card: d.Card, By: by})
	}
	return d.finish(notes, then...)
}

// park leaves the letter to wait for a Retry, and returns the failure once that
// is saved.
func (d *delivery) park(failure *chat.Failure) error {
	cause := failure.Cause
	switch cause {
	case chat.Archived:
		cause = chat.Locked
	case chat.DMClosed:
		cause = chat.NoAccess
	}
	var then []letter
	if d.state.Parked != cause {
		then = append(then, letter{Kind: kindParked, Cause: cause})
	}
	d.state.Parked = cause
	d.state.Form = formWhole // What was left out was not the trouble.
	if err := d.save(then...); err != nil {
		return err
	}
	return failure
}
