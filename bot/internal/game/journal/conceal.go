package journal

import (
	"reflect"
	"time"

	"github.com/jehu/jehu/bot/internal/text/words"
)

// Conceal leaves of an event only what players may read, and reports whether it
// had anything more.
//
// What they may read is an allow-list. A field is kept only if it is tagged
// `players:"read"`, at whatever depth it lies, so one that is added without the tag
// is hidden. An embedded struct needs no tag, since its fields have their own.
// A kept field may still be blanked by a Secrecy beside it, as a hidden NPC's pool is.
//
// A mode's own event with no tagged field is marked Closed. Dice from the chain are
// public, and an export verifies only if the fields that report them are tagged.
func Conceal(e Event) (concealed bool) {
	event := reflect.ValueOf(e).Elem()
	var c concealer
	event.Set(c.readable(event))
	if _, own := e.(OwnEvent); own && !opensAnything(event.Type()) {
		e.Header().Closed = true
		return true
	}
	return c.concealed
}

// withholder is a struct with a Secrecy, which hides fields that players otherwise read.
type withholder interface {
	// withhold blanks those fields if the Secrecy is set, and reports whether it is.
	withhold() bool
}

// concealer copies what players may read, and notes whether it left anything out.
type concealer struct{ concealed bool }

// readable returns the players' copy of a value. It never changes the value, whose
// slices may be the scene's own.
func (c *concealer) readable(v reflect.Value) reflect.Value {
	if v.IsZero() || isPlain(v.Type()) {
		return v
	}
	switch v.Kind() {
	case reflect.Struct:
		return c.readableFields(v)
	case reflect.Pointer:
		kept := reflect.New(v.Type().Elem())
		kept.Elem().Set(c.readable(v.Elem()))
		return kept
	case reflect.Slice:
		kept := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		for i := range v.Len() {
			kept.Index(i).Set(c.readable(v.Index(i)))
		}
		return kept
	}
	// Anything else, such as a map of structs, could hold a field that nobody has opened.
	c.concealed = true
	return reflect.Zero(v.Type())
}

func (c *concealer) readableFields(v reflect.Value) reflect.Value {
	whole := reflect.New(v.Type())
	whole.Elem().Set(v)
	if w, ok := whole.Interface().(withholder); ok {
		withheld := w.withhold()
		c.concealed = c.concealed || withheld
	}
	kept := reflect.New(v.Type()).Elem()
	for field, value := range whole.Elem().Fields() {
		if isOpen(field) {
			kept.FieldByIndex(field.Index).Set(c.readable(value))
		} else if !value.IsZero() {
			c.concealed = true
		}
	}
	return kept
}

func isOpen(f reflect.StructField) bool {
	embedded := f.Anonymous && f.Type.Kind() == reflect.Struct && !isPlain(f.Type)
	return f.IsExported() && (embedded || f.Tag.Get("players") == "read")
}

// isPlain reports whether a type is read whole or not at all, having no fields to choose among.
func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		return t == reflect.TypeFor[time.Time]() || t == reflect.TypeFor[words.Phrase]()
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return isPlain(t.Elem())
	}
	return t.Kind() != reflect.Interface
}

// opensAnything reports whether players may read more of an event than its Head.
func opensAnything(event reflect.Type) bool {
	for field := range event.Fields() {
		if isOpen(field) && field.Type != reflect.TypeFor[Head]() {
			return true
		}
	}
	return false
}
