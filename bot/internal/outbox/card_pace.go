package outbox

import "time"

// One rule keeps a busy round from using up Discord's rate limit: each of its cards
// is given news at most once in CardPace. The first goes at once, and whatever comes
// in the meantime goes as one edit. Whoever must act is told by a post, which never waits.

// pacedCardsKept is more cards than the rate limit lets be edited in one CardPace.
const pacedCardsKept = 4096

type cardOf struct{ key, card string }

// noteNews starts a card's pace, if the letter that it has just been given is Paced.
func (d *delivery) noteNews() {
	if d.Paced {
		d.courier.lastNews.Add(cardOf{d.key, d.Card}, time.Now())
	}
}

// endPace lets a card's waiting edit go, so that its closing edit is not held up behind it.
func (d *delivery) endPace() { d.courier.lastNews.Remove(cardOf{d.key, d.Card}) }

// pacedUntil is when a letter's card may next be given news, or the zero time.
func (c *courier) pacedUntil(l pendingLetter) time.Time {
	last, paced := c.lastNews.Peek(cardOf{c.key, l.Card})
	if !paced || !l.Paced || l.Kind != kindRefresh || c.draining.Load() > 0 {
		return time.Time{}
	}
	return last.Add(c.cfg.Timing.CardPace)
}
