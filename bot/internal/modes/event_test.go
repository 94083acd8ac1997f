package modes

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

func TestEveryEventDecodesRendersAndIsDescribedForUndo(t *testing.T) {
	for name, shape := range journal.Shapes {
		event := shape.New()
		event.Header().Type = name
		switch e := event.(type) {
		case *journal.Note:
			e.Says = words.Text("Something happens.")
		case *journal.Anchor:
			e.Link = "c0ffee"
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
		if view.Event(lang.English, read)[0].Content == "" {
			t.Errorf("%s is not told", name)
		}
		if !lang.English.Knows(read.Summary()) {
			t.Errorf("%s is not described for undo", name)
		}
	}
}
