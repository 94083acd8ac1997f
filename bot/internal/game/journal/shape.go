package journal

import (
	"fmt"
	"reflect"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Shape is what the log knows of a type of event.
type Shape struct {
	// Blank returns an empty event to decode into.
	Blank  func() Event
	Weight Weight
}

// Weight is how much an event counts when an action is summed up for undo.
type Weight int

// The weights.
const (
	Deed   Weight = iota // what an action may be named after
	Aside                // never named, and not enough to make an undo step
	Climax               // named too, if a deed led to it
)

// Shapes has every type of event that may be logged.
var Shapes = map[Type]Shape{
	TypeAnchor:     shape[Anchor](Aside),
	TypeRound:      shape[Round](Deed),
	TypeResult:     shape[Result](Climax),
	TypeCrash:      shape[Crash](Deed),
	TypeAdrenaline: shape[Adrenaline](Deed),
	TypeCall:       shape[Call](Deed),
	TypeSave:       shape[Save](Deed),
	TypeAttack:     shape[Attack](Deed),
	TypePush:       shape[Push](Deed),
	TypeTest:       shape[Test](Deed),
	TypeRoll:       shape[Roll](Aside),
	TypeScreened:   shape[Screened](Deed),
	TypeSay:        shape[Say](Aside),
	TypeCheck:      shape[Check](Deed),

	TypeScene:     shape[Note](Deed),
	TypeCharacter: shape[Note](Deed),
	TypePool:      shape[Note](Deed),
	TypeNoir:      shape[Note](Deed),
	TypeGM:        shape[Note](Deed),
	TypeClock:     shape[Note](Aside),
	TypeTable:     shape[Note](Deed),
	TypeLapse:     shape[Note](Deed),
	TypeVeto:      shape[Note](Deed),
	TypeUndo:      shape[Note](Deed),
}

// RevealShape is that of every mode's reveals.
var RevealShape = shape[Reveal](Climax)

// OwnEvent is an event that one mode logs. It words itself, since the view doesn't know it.
type OwnEvent interface {
	Event
	// Tell is called on the event as its reader may see it, with the hidden fields blank.
	Tell() words.Phrase
}

// OwnShape returns the shape of a mode's own event, whose struct is T.
func OwnShape[T any, E interface {
	*T
	OwnEvent
}](weight Weight) Shape {
	return shape[T, E](weight)
}

// Register adds a mode's type of event. It panics if the type is taken.
func Register(t Type, s Shape) {
	if _, taken := Shapes[t]; taken {
		panic(fmt.Errorf("the log already has events of the type %q", t))
	}
	Shapes[t] = s
}

// mustReadBack panics unless the log would read an entry of that type as that kind
// of event. Otherwise the event would be stored, and then read as an empty note.
func mustReadBack(t Type, e Event) {
	s, registered := Shapes[t]
	if !registered || reflect.TypeOf(s.Blank()) != reflect.TypeOf(e) {
		panic(fmt.Errorf("a %T is not registered as the type %q", e, t))
	}
}

func shape[T any, E interface {
	*T
	Event
}](weight Weight) Shape {
	return Shape{Blank: func() Event { return E(new(T)) }, Weight: weight}
}

// shapeOf takes a type that it doesn't know, as a later version may store, for a Note.
func shapeOf(t Type) Shape {
	if s, known := Shapes[t]; known {
		return s
	}
	return shape[Note](Deed)
}

// Summarise names what an action began with, and the reveal or ending that it
// led to. It is zero if only the clock has spoken, which undo leaves alone.
func Summarise(events []Event) words.Phrase {
	var first, climax words.Phrase
	silent := false
	for _, e := range events {
		switch weight := shapeOf(e.Header().Type).Weight; {
		case weight == Aside || !climax.IsZero():
		case weight == Climax:
			climax = summaryOf(e)
		case first.IsZero():
			note, _ := e.(*Note)
			first, silent = summaryOf(e), note != nil && note.Silent
		}
	}
	if silent && !climax.IsZero() {
		return climax
	}
	return words.And(first, climax)
}

func summaryOf(e Event) words.Phrase {
	if e.Header().Closed {
		return words.Say("undoes.secret")
	}
	return e.Summary()
}

func (*Anchor) Summary() words.Phrase     { return words.Say("undoes.other") }
func (*Say) Summary() words.Phrase        { return words.Say("undoes.other") }
func (*Roll) Summary() words.Phrase       { return words.Say("undoes.other") }
func (e *Screened) Summary() words.Phrase { return words.Say("undoes.screened", e.Name) }
func (*Crash) Summary() words.Phrase      { return words.Say("undoes.other") }
func (*Adrenaline) Summary() words.Phrase { return words.Say("undoes.other") }
func (e *Round) Summary() words.Phrase    { return words.Say("undoes.round", e.Round) }
func (e *Reveal) Summary() words.Phrase   { return words.Say("undoes.reveal", e.Round) }
func (e *Result) Summary() words.Phrase   { return words.Say("undoes.result", e.Scene) }
func (e *Save) Summary() words.Phrase     { return words.Say("undoes.save", e.Target) }
func (e *Attack) Summary() words.Phrase   { return words.Say("undoes.attack", e.Name, e.Target) }
func (e *Push) Summary() words.Phrase     { return words.Say("undoes.push", e.Name) }
func (e *Test) Summary() words.Phrase     { return words.Say("undoes.test", e.Name, e.Ability) }
func (e *Check) Summary() words.Phrase    { return words.Say("undoes.check", e.Name) }
func (e *Note) Summary() words.Phrase {
	if e.Blank() {
		return words.Say("undoes.secret")
	}
	return words.Say("undoes.note", words.Excerpt(e.Says, sheet.MaxText))
}

func (e *Call) Summary() words.Phrase {
	if e.Leap != "" {
		return words.Say("undoes.leap", e.Target)
	}
	return words.Say("undoes.call", e.Caller, e.Target)
}
