package journal

import (
	"fmt"
	"reflect"

	"github.com/jehu/jehu/bot/internal/text/words"
)

// Shape is what the log knows of a type of event.
type Shape struct {
	// New returns an empty event to decode into.
	New    func() Event
	Weight Weight
}

// Weight is an event's part in the sentence that names an action for undo, such as
// "Dom's save and the reveal of round 3".
type Weight int

// The weights.
const (
	Cause      Weight = iota // the action is named after its first
	Incidental               // never named; an action with nothing else can't be undone
	Outcome                  // the first is named too, as what the action led to
)

// Shapes has every type of event that may be logged.
var Shapes = map[Type]Shape{
	TypeAnchor:     shape[Anchor](Incidental),
	TypeRound:      shape[Round](Cause),
	TypeResult:     shape[Result](Outcome),
	TypeCrash:      shape[Crash](Cause),
	TypeAdrenaline: shape[Adrenaline](Cause),
	TypeCall:       shape[Call](Cause),
	TypeSave:       shape[Save](Cause),
	TypeAttack:     shape[Attack](Cause),
	TypePush:       shape[Push](Cause),
	TypeTest:       shape[Test](Cause),
	TypeRoll:       shape[Roll](Incidental),
	TypeScreened:   shape[Screened](Cause),
	TypeSay:        shape[Say](Incidental),
	TypeNotebook:   shape[Posted](Cause),
	TypeCheck:      shape[Check](Cause),

	TypeScene:     shape[Note](Cause),
	TypeCharacter: shape[Note](Cause),
	TypePool:      shape[Note](Cause),
	TypeNoir:      shape[Note](Cause),
	TypeGM:        shape[Note](Cause),
	TypeClock:     shape[Note](Incidental),
	TypeTable:     shape[Note](Cause),
	TypeLapse:     shape[Note](Cause),
	TypeVeto:      shape[Note](Cause),
	TypeUndo:      shape[Note](Cause),
}

// RevealShape is that of every mode's reveals.
var RevealShape = shape[Reveal](Outcome)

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
	if !registered || reflect.TypeOf(s.New()) != reflect.TypeOf(e) {
		panic(fmt.Errorf("a %T is not registered as the type %q", e, t))
	}
}

func shape[T any, E interface {
	*T
	Event
}](weight Weight) Shape {
	return Shape{New: func() Event { return E(new(T)) }, Weight: weight}
}

// shapeOf takes a type that it doesn't know, as a later version may store, for a Note.
func shapeOf(t Type) Shape {
	if s, known := Shapes[t]; known {
		return s
	}
	return shape[Note](Cause)
}
