package table

import (
	"encoding/json"
	"testing"

	"github.com/jehu/jehu/bot/internal/text/words"
)

func TestAStepIsEncodedAsJSONWouldDoIt(t *testing.T) {
	step := &Step{Version: Version, Game: json.RawMessage(`{"characters":null}`), Says: words.Text("null")}
	want, _ := json.Marshal(step)
	if got, err := step.Encode(); err != nil || string(got) != string(want) {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}
