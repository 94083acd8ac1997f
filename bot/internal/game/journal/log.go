package journal

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/rules/dice"
)

// Anchor publishes the end of a hash chain, in Link.
type Anchor struct{ Head }

// Log gathers the events of one action.
type Log struct {
	Events []Event
	// Private holds the rolls that only the actor sees, which are not logged.
	Private []Event
	Now     time.Time
	// Seq is the table's count of entries.
	Seq *int64
	// Chain fetches the table's chain, which the Log then advances in place.
	Chain func() *Chain
	// Rand gives the dice that are not the chain's.
	Rand *mathrand.Rand
	// LoadedDice, if set, may replace each die. It is for tests.
	LoadedDice func(sides int) (face int, ok bool)

	narrators map[string]chat.UserID
}

// Add records an event, whose type and struct must be in Shapes.
func (l *Log) Add(t Type, e Event) {
	mustReadBack(t, e)
	*l.Seq++
	h := e.Header()
	h.Seq, h.At, h.Type = *l.Seq, l.Now.UTC().Truncate(time.Second), t
	l.Events = append(l.Events, e)
}

// Anchor makes sure that the coming dice are fixed, by logging their chain's Anchor
// if that has yet to be done. The next chain is anchored when this one is half used.
// No action uses half a chain, so an anchor is always posted before its dice.
func (l *Log) Anchor() {
	chain := l.Chain()
	switch {
	case chain.Secret == dice.Link{}:
		*chain = l.newChain()
	case chain.Used >= dice.ChainLength/2 && chain.Next == dice.Link{}:
		chain.Next = l.newChain().Secret
	case chain.Used == dice.ChainLength:
		*chain = Chain{Secret: chain.Next}
	}
}

func (l *Log) newChain() (chain Chain) {
	rand.Read(chain.Secret[:])
	l.Add(TypeAnchor, &Anchor{Head{Link: chain.link(0).String()}})
	return chain
}

// Roll records an event that rolls open dice, and returns those dice: the next
// link's, each noted in the event as it is drawn.
func (l *Log) Roll(t Type, e Event) dice.Roller {
	l.Anchor()
	link := l.Chain().use()
	l.Add(t, e)
	h, roll := e.Header(), link.Roller()
	h.Link = link.String()
	return func(sides int) int {
		face := l.draw(roll, sides)
		h.Rolled = append(h.Rolled, Die{Sides: sides, Face: face})
		return face
	}
}

// RollFor is Roll for any audience. Only a roll for the whole table uses the chain.
// Of a roll to the GM the table learns who rolled, and of a private one nothing.
func (l *Log) RollFor(to Audience, actor string, t Type, e Event) dice.Roller {
	if to == ToTable {
		return l.Roll(t, e)
	}
	e.Header().Type = t
	if to == ToSelf {
		l.Private = append(l.Private, e)
	} else {
		screened := &Screened{Name: actor}
		screened.Test, _ = e.(*Test)
		screened.Check, _ = e.(*Check)
		screened.Roll, _ = e.(*Roll)
		l.Add(TypeScreened, screened)
	}
	return l.unchained
}

// unchained rolls a die that someone must not learn. Anyone can work out all the
// dice of a link, however few of them are shown.
func (l *Log) unchained(sides int) int {
	return l.draw(func(sides int) int { return l.Rand.IntN(sides) + 1 }, sides)
}

// draw rolls one die, unless a test has loaded it.
func (l *Log) draw(roll dice.Roller, sides int) int {
	if l.LoadedDice != nil {
		if face, ok := l.LoadedDice(sides); ok {
			return face
		}
	}
	return roll(sides)
}
