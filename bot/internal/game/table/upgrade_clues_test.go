package table

import (
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/notebook"
)

func TestStoredCluesBecomeEntriesThatUndoStepsBackThrough(t *testing.T) {
	long := strings.TrimSpace(strings.Repeat("a very long clue ", 17))
	// Ash was written, then the long one, then a tag, and then Ash was removed.
	lists := [][]string{nil, {"Ash"}, {"Ash", long}, {"Ash", long}}
	var stored [][]byte
	for _, clues := range lists {
		list := "[]"
		if clues != nil {
			list = `["` + strings.Join(clues, `","`) + `"]`
		}
		stored = append(stored, []byte(`{"version":1,"seqs":[1],"game":{"characters":[],"clues":`+list+`}}`))
	}
	upgraded, steps, err := Upgrade([]byte(`{"characters":[],"channel":"1","clues":["`+long+`"]}`+"\n{}\n"), stored, nil)
	if err != nil || len(steps) != len(lists) {
		t.Fatalf("got %d steps and %v", len(steps), err)
	}
	book := upgraded.Book
	if len(book.Entries) != 1 || book.Entries[0].Secret || book.Entries[0].Text != long || len(book.Entries[0].Name) > notebook.MaxName+len("…") {
		t.Fatalf("the notebook is %+v", book)
	}
	for i, step := range slices.Backward(steps) {
		book.TakeBack(step.Own)
		if got := book.Clues(); !slices.Equal(got, lists[i]) {
			t.Errorf("undoing step %d leaves %q, want %q", i, got, lists[i])
		}
	}
}
