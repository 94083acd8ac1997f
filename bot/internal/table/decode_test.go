package table

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// scribble writes n all through v, in place wherever it has memory already.
func scribble(v reflect.Value, n int) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			scribble(field, n)
		}
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		scribble(v.Elem(), n)
	case reflect.Slice:
		if v.Len() == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		scribble(v.Index(0), n)
	case reflect.Map:
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		scribble(key, n)
		scribble(value, n)
		v.SetMapIndex(key, value)
	case reflect.String:
		v.SetString(fmt.Sprint(n))
	case reflect.Bool:
		v.SetBool(n%2 == 1)
	default:
		v.SetInt(int64(n))
	}
}

// A field that Clone left shared would let a refused action change the next.
func TestADecoderHandsOutTablesThatShareNothing(t *testing.T) {
	var want Table
	scribble(reflect.ValueOf(&want.Cast).Elem(), 1)
	doc, _ := want.Encode()
	var d Decoder
	for range 3 {
		got, err := d.Decode(doc)
		if err != nil || !reflect.DeepEqual(got, &want) {
			t.Fatalf("decoded %+v, %v", got, err)
		}
		scribble(reflect.ValueOf(&got.Cast).Elem(), 2)
	}
}

func TestADecoderRemembersLittle(t *testing.T) {
	var d Decoder
	for i := range 2000 {
		doc, _ := (&Table{Open: Open{Game: Game{Cast: sheet.Cast{sheet.New(fmt.Sprint(i))}}}}).Encode()
		if _, err := d.Decode(doc); err != nil {
			t.Fatal(err)
		}
	}
	kept := 0
	for _, generation := range []map[string]sheet.Cast{d.young, d.old} {
		for data := range generation {
			kept += len(data)
		}
	}
	if kept == 0 || kept > 2*recentBytes {
		t.Errorf("it remembers %d bytes of characters", kept)
	}
}
