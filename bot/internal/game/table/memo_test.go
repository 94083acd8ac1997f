package table

import (
	"cmp"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// scribble writes n all through v, in place wherever it has memory already.
func scribble(v reflect.Value, n int) {
	switch v.Kind() {
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() {
			v.Set(reflect.ValueOf(time.Unix(int64(n), 0).UTC()))
			return
		}
		for _, field := range v.Fields() {
			if field.CanSet() {
				scribble(field, n)
			}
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
		if v.IsNil() || v.Type() == reflect.TypeOf(sheet.Character{}.Abilities) { // which is never changed in place
			v.Set(reflect.MakeMap(v.Type()))
		}
		for _, value := range v.Seq2() {
			if value.Kind() == reflect.Pointer {
				scribble(value, n)
			}
		}
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		scribble(key, n)
		scribble(value, n)
		v.SetMapIndex(key, value)
	case reflect.String:
		v.SetString(fmt.Sprint(n))
	case reflect.Bool:
		v.SetBool(n%2 == 1)
	case reflect.Uint64:
		v.SetUint(uint64(n))
	default:
		v.SetInt(int64(n))
	}
}

func scribbleTable(t *Table, n int) {
	scribble(reflect.ValueOf(&t.Open).Elem(), n)
	t.Cast[0].Offstage = false
	t.Scene.Kind = scene.Modes[n%len(scene.Modes)].Traits().Kind
	scribble(reflect.ValueOf(&t.secrets).Elem(), n)
}

// A field that clone left shared would let a refused action change the next, and
// one that JSON leaves out would last until a restart and no longer.
func TestAMemoGivesWhatDecodingWouldAndSharesNothing(t *testing.T) {
	var m Memo
	got := new(Table)
	scribbleTable(got, 1)
	doc, encodeErr := m.Encode(got)
	want, err := Decode(doc)
	if err := cmp.Or(encodeErr, err); err != nil {
		t.Fatal(err)
	}
	for range 3 {
		if got, err = m.Decode(want.Channel, doc); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v (%v), want %+v", got, err, want)
		}
		scribbleTable(got, 2)
	}
}

func TestAMemoEncodesEveryChangeToASheet(t *testing.T) {
	for field := range reflect.TypeFor[sheet.Character]().Fields() {
		var m Memo
		table := New("1", Setup{})
		table.Cast = sheet.Cast{sheet.New("Dom"), sheet.New("Letty")}
		_, err := m.Encode(table.Clone())
		scribble(reflect.ValueOf(table.Cast[1]).Elem().FieldByIndex(field.Index), 1)
		want, _ := table.Encode()
		for range 2 {
			if got, again := m.Encode(table.Clone()); string(got) != string(want) || cmp.Or(err, again) != nil {
				t.Errorf("after a change to %s it wrote %s (%v), want %s", field.Name, got, cmp.Or(err, again), want)
			}
		}
	}
}

func TestAMemoAnswersOnlyForTheBytesThatItSaw(t *testing.T) {
	var m Memo
	stored, _ := New("1", Setup{}).Encode()
	if _, err := m.Encode(New("1", Setup{GMs: []chat.UserID{"never committed"}})); err != nil {
		t.Fatal(err)
	}
	if got, err := m.Decode("1", stored); err != nil || len(got.GMs) > 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAMemoRemembersLittle(t *testing.T) {
	var m Memo
	for i := range 5000 {
		table := New(chat.ChannelID(fmt.Sprint(i)), Setup{})
		table.Cast = sheet.Cast{sheet.New("Dom")}
		if _, err := m.Encode(table); err != nil {
			t.Fatal(err)
		}
	}
	kept := 0
	for i := range 5000 {
		one, _ := m.kept.Get(chat.ChannelID(fmt.Sprint(i)))
		kept += len(one.doc)
	}
	if kept == 0 || kept > memoBytes {
		t.Errorf("it remembers %d bytes", kept)
	}
}

func TestAStoredSceneOfAnUnknownKindIsRefused(t *testing.T) {
	for kind, refused := range map[string]bool{"race": false, "joust": true} {
		if _, err := Decode([]byte(`{"scene":{"kind":"` + kind + `"}}` + "\n{}\n")); (err != nil) != refused {
			t.Errorf("a %s gives %v", kind, err)
		}
	}
}

func TestWhatIsSeenSharesNothingWithTheTable(t *testing.T) {
	table := new(Table)
	scribbleTable(table, 1)
	before, _ := table.Encode()
	seen := table.SeenBy(chat.User{ID: "1"})
	scribble(reflect.ValueOf(&seen).Elem(), 2)
	if after, err := table.Encode(); err != nil || string(after) != string(before) {
		t.Errorf("changing what was seen changed the table: %v", err)
	}
}
