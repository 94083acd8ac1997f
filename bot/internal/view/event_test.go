package view

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

func TestEveryEventDecodesRendersAndIsDescribedForUndo(t *testing.T) {
	for name, shape := range journal.Shapes {
		event := shape.Blank()
		event.Header().Type = name
		switch e := event.(type) {
		case *journal.Note:
			e.Says = words.Text("Something happens.")
		case *journal.Say:
			e.Narration = "Hello."
		case *journal.Adrenaline:
			e.Pools = []journal.Pool{{Name: "Dom"}}
		}
		stored, err := json.Marshal(event)
		if err != nil {
			t.Fatal(err)
		}
		read, err := journal.Decode(stored)
		if err != nil || !reflect.DeepEqual(read, event) {
			t.Errorf("%s decodes as %#v: %v", name, read, err)
		}
		p := page{lang: lang.English}
		p.event(read)
		if len(p.text) == 0 {
			t.Errorf("%s is not told", name)
		}
		if !lang.English.Knows(read.Summary()) {
			t.Errorf("%s is not described for undo", name)
		}
	}
}

func TestEveryModeHasALook(t *testing.T) {
	for _, mode := range scene.Modes {
		look := Looks[mode.Traits().Kind]
		_, orders := mode.(scene.OrderMode)
		if _, road := look.(roadLook); look == nil || road != orders {
			t.Errorf("the look of a %s is %T", mode.Traits().Kind, look)
		}
	}
}
