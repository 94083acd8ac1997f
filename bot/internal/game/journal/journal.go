// Package journal is what happened at a table: the events, and the hash chain that
// their dice come from. An event's JSON is both stored and exported, so keys may
// be added and never changed. It holds no user's id, and no order before its
// reveal. Players may read only the fields that are tagged `players:"read"`:
// Conceal blanks the rest.
package journal

import (
	"encoding/json"
	"time"

	"github.com/jehu/jehu/bot/internal/text/words"
)

// Type is an entry's type in the log.
type Type string

// The types that have a struct of their own. Those of a Note are listed with it,
// and a mode names its own.
const (
	TypeAnchor     Type = "anchor"
	TypeRound      Type = "round"
	TypeResult     Type = "result"
	TypeCrash      Type = "crash"
	TypeAdrenaline Type = "adrenaline"
	TypeCall       Type = "call"
	TypeSave       Type = "save"
	TypeAttack     Type = "attack"
	TypePush       Type = "push"
	TypeTest       Type = "test"
	TypeRoll       Type = "roll"
	TypeScreened   Type = "screened"
	TypeSay        Type = "say"
	TypeNotebook   Type = "notebook"
	TypeCheck      Type = "check"
)

// Die is one rolled die.
type Die struct {
	Sides int `json:"sides" players:"read"`
	Face  int `json:"face" players:"read"`
}

// Head is what every entry has. Link and Rolled are there if it rolled open dice.
type Head struct {
	Seq    int64     `json:"seq" players:"read"`
	At     time.Time `json:"at" players:"read"`
	Type   Type      `json:"type" players:"read"`
	Link   string    `json:"link,omitempty" players:"read"`
	Rolled []Die     `json:"rolled,omitempty" players:"read"`
	Undone bool      `json:"undone,omitempty" players:"read"`
	// Closed says that the reader may know only that the event happened.
	Closed bool `json:"closed,omitempty" players:"read"`
}

// Event is one entry.
type Event interface {
	Header() *Head
	// Dice returns the chain's dice as the entry's own keys report them, in the
	// order drawn. In a sound entry they equal Rolled.
	Dice() []Die
	// Summary names the event for someone who is about to undo it.
	Summary() words.Phrase
}

// Header returns h, for the events that embed it.
func (h *Head) Header() *Head { return h }

// Dice is none, unless an event says otherwise.
func (h *Head) Dice() []Die { return nil }

func sided(sides int, faces ...int) []Die {
	rolled := make([]Die, len(faces))
	for i, face := range faces {
		rolled[i] = Die{Sides: sides, Face: face}
	}
	return rolled
}

func d6(faces ...int) []Die { return sided(6, faces...) }

// Decode reads a stored or exported entry. One that is past Bounds becomes a note that says so.
func Decode(entry []byte) (Event, error) {
	entry, err := bounded(entry)
	if err != nil {
		return nil, err
	}
	return DecodeBounded(entry)
}

// DecodeBounded is Decode for an entry that is known to be within Bounds.
func DecodeBounded(entry []byte) (Event, error) {
	var head Head
	if err := json.Unmarshal(entry, &head); err != nil {
		return nil, err
	}
	e := shapeOf(head.Type).New()
	return e, json.Unmarshal(entry, e)
}
